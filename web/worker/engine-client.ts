import type { PackedDataset } from "../data/packed.ts";
import type { WholeRun } from "../engine/result.ts";
import { assets, startWorker } from "../site.ts";
import { type Pool, webWorkers } from "../sweep/pool.ts";
import type { AskFormula } from "./formula-questions.ts";
import type { Command, Reply, Request, Snapshot, View } from "./protocol.ts";

const pingIntervalMs = 1000;
const mostUnansweredPings = 20;

export interface EngineListener {
  snapshot(snapshot: Snapshot): void;
  message(text: string): void;
  /** The worker hung or died. A new one holds the data, and waits for a lab to be opened. */
  replaced(reason: string): void;
}

/** The page's end of the engine worker. */
export class EngineClient {
  listener: EngineListener | undefined;
  #engine: WebAssembly.Module;
  #worker: Worker;
  #dataset: PackedDataset | undefined;
  #view: View = { resting: false };
  #awaitingWhole: ((run: WholeRun | undefined) => void)[] = [];
  #serial = 0;
  #openedAt = 0;
  #unansweredPings = 0;
  #replacing: ReturnType<typeof setTimeout> | undefined;

  constructor(engine: WebAssembly.Module) {
    this.#engine = engine;
    this.#worker = this.#spawn();
    // Counting pings, not seconds, spares a worker whose whole machine was asleep.
    setInterval(() => {
      if (!this.listener || this.#view.resting) return;
      if (++this.#unansweredPings > mostUnansweredPings) this.#replace("it stopped answering");
      else this.#post({ type: "ping" });
    }, pingIntervalMs);
  }

  /** For a lab that another engine holds. The data stays. */
  use(engine: WebAssembly.Module): void {
    if (engine === this.#engine) return;
    this.#engine = engine;
    this.#end();
    this.#begin();
  }

  /** Returns the serial that snapshots carry once the command has been obeyed. */
  send(command: Command): number {
    this.#serial++;
    if (command.type === "open") this.#openedAt = this.#serial;
    if (command.type === "data") this.#dataset = command.dataset;
    this.#post({ type: "command", serial: this.#serial, command });
    if (command.type === "open") this.want();
    return this.#serial;
  }

  setView(view: View): void {
    this.#view = view;
    this.#post({ type: "view", view });
  }

  wholeRun(): Promise<WholeRun | undefined> {
    this.send({ type: "whole" });
    return new Promise((resolve) => this.#awaitingWhole.push(resolve));
  }

  /** Workers for a sweep, so that the run on screen goes on. */
  sweepPool(onOwnData: boolean): Pool {
    return {
      start: webWorkers(() => startWorker("sweep")),
      setup: { engine: this.#engine, assets, dataset: onOwnData ? this.#dataset : undefined },
      size: navigator.hardwareConcurrency,
    };
  }

  want(): void {
    this.#post({ type: "want" });
  }

  /** A worker that is replaced meanwhile never answers. */
  readonly askFormula: AskFormula = (question) =>
    new Promise((resolve) => {
      const { port1, port2: port } = new MessageChannel();
      port1.onmessage = ({ data }) => {
        port1.close();
        resolve(data);
      };
      this.#worker.postMessage({ type: "formula", question, port } satisfies Request, [port]);
    });

  #post(request: Request): void {
    this.#worker.postMessage(request);
  }

  #spawn(): Worker {
    const worker = startWorker("engine");
    worker.onmessage = ({ data }: MessageEvent<Reply>) => this.#receive(data);
    worker.onerror = (event) => this.#replace(event.message ?? "it could not be loaded");
    worker.postMessage({ type: "start", engine: this.#engine, assets });
    return worker;
  }

  #receive(reply: Reply): void {
    this.#unansweredPings = 0;
    if (reply.type === "message") this.listener?.message(reply.text);
    if (reply.type === "whole") this.#awaitingWhole.shift()?.(reply.run);
    if (reply.type === "fault") this.#replace(reply.text);
    if (reply.type === "snapshot" && reply.snapshot.serial >= this.#openedAt) {
      this.listener?.snapshot(reply.snapshot);
    }
  }

  #end(): void {
    clearTimeout(this.#replacing);
    this.#worker.terminate();
    for (const resolve of this.#awaitingWhole.splice(0)) resolve(undefined);
    this.#unansweredPings = 0;
  }

  #begin(): void {
    this.#worker = this.#spawn();
    this.setView(this.#view);
    if (this.#dataset) this.send({ type: "data", dataset: this.#dataset });
  }

  #replace(reason: string): void {
    this.#end();
    // The pause keeps a worker that dies at birth from being replaced in a tight loop.
    this.#replacing = setTimeout(() => {
      this.#begin();
      this.listener?.replaced(reason);
    }, 500);
  }
}

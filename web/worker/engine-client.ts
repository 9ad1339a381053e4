import type { PackedDataset } from "../data/packed.ts";
import type { WholeRun } from "../engine/result.ts";
import { assets, startWorker } from "../site.ts";
import { type Pool, webWorkers } from "../sweep/pool.ts";
import type { AskFormula } from "./formula-questions.ts";
import { Journal } from "./journal.ts";
import type { Command, Reply, Request, Snapshot, View } from "./protocol.ts";
import { remedyFor } from "./remedies.ts";

const pingIntervalMs = 1000;
const mostUnansweredPings = 20;
/** Time for the browser to take back the memory of the worker before. */
const replacementDelayMs = 500;
/** A failure after so long a sound run has nothing to do with the one before. */
const forgivenAfterMs = 60_000;

export interface EngineListener {
  snapshot(snapshot: Snapshot): void;
  message(text: string): void;
}

/** The page's end of the engine worker. It replaces one that hangs or dies. */
export class EngineClient {
  listener: EngineListener | undefined;
  #engine: WebAssembly.Module;
  #worker: Worker | undefined;
  readonly #journal = new Journal();
  #dataset: PackedDataset | undefined;
  #view: View = { resting: false };
  #awaitingWhole: ((run: WholeRun | undefined) => void)[] = [];
  #serial = 0;
  #openedAt = 0;
  #unansweredPings = 0;
  /** Since the student last asked for anything. */
  #failures = 0;
  #soundSince: number | undefined;
  /** Told once the new worker has shown that it works. */
  #remedyMessage: string | undefined;
  #replacing: ReturnType<typeof setTimeout> | undefined;

  constructor(engine: WebAssembly.Module) {
    this.#engine = engine;
    this.#begin([]);
    // Counting pings, not seconds, spares a worker whose whole machine was asleep.
    setInterval(() => {
      if (!this.#worker || !this.listener || this.#view.resting) return;
      if (++this.#unansweredPings > mostUnansweredPings) this.#replace("it stopped answering");
      else this.#post({ type: "ping" });
    }, pingIntervalMs);
  }

  /** For a lab that another engine holds. The data stays. */
  use(engine: WebAssembly.Module): void {
    if (engine === this.#engine) return;
    this.#engine = engine;
    this.#end();
    this.#begin([]);
  }

  /** Returns the serial that snapshots carry once the command has been obeyed. */
  send(command: Command): number {
    if (command.type === "data") this.#dataset = command.dataset;
    this.#issue(command);
    this.#journal.note(this.#serial, command);
    this.#failures = 0;
    if (!this.#worker && this.#replacing === undefined) this.#begin(this.#journal.everything());
    return this.#serial;
  }

  setView(view: View): void {
    this.#view = view;
    this.#post({ type: "view", view });
  }

  wholeRun(): Promise<WholeRun | undefined> {
    if (!this.#worker) return Promise.resolve(undefined);
    this.#issue({ type: "whole" });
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
      this.#worker?.postMessage({ type: "formula", question, port } satisfies Request, [port]);
    });

  #post(request: Request): void {
    this.#worker?.postMessage(request);
  }

  #issue(command: Command): void {
    this.#serial++;
    if (command.type === "open") this.#openedAt = this.#serial;
    this.#post({ type: "command", serial: this.#serial, command });
    if (command.type === "open") this.want();
  }

  #receive(reply: Reply): void {
    this.#unansweredPings = 0;
    if (reply.type === "message") this.listener?.message(reply.text);
    if (reply.type === "whole") this.#awaitingWhole.shift()?.(reply.run);
    if (reply.type === "fault") this.#replace(reply.text);
    if (reply.type === "snapshot" && reply.snapshot.serial >= this.#openedAt) {
      const { snapshot } = reply;
      if (snapshot.run && snapshot.seeking === undefined) this.#soundSince ??= performance.now();
      this.#journal.confirm(snapshot);
      this.#tellRemedy();
      this.listener?.snapshot(snapshot);
    }
  }

  #end(): void {
    clearTimeout(this.#replacing);
    this.#replacing = undefined;
    if (this.#worker) Object.assign(this.#worker, { onmessage: null, onerror: null }).terminate();
    this.#worker = undefined;
    for (const resolve of this.#awaitingWhole.splice(0)) resolve(undefined);
    this.#unansweredPings = 0;
    this.#soundSince = undefined;
    this.#remedyMessage = undefined;
  }

  #begin(commands: Command[], withData = true): void {
    this.#worker = startWorker("engine");
    this.#worker.onmessage = ({ data }: MessageEvent<Reply>) => this.#receive(data);
    this.#worker.onerror = (event) => this.#replace(event.message ?? "it could not be loaded");
    this.#post({ type: "start", engine: this.#engine, assets });
    this.setView(this.#view);
    if (this.#dataset && withData) this.#issue({ type: "data", dataset: this.#dataset });
    for (const command of commands) this.#issue(command);
  }

  #replace(reason: string): void {
    if (performance.now() > (this.#soundSince ?? Infinity) + forgivenAfterMs) this.#failures = 0;
    this.#failures++;
    this.#end();
    this.#replacing = setTimeout(() => {
      this.#replacing = undefined;
      const remedy = remedyFor(this.#failures, reason, this.#journal, this.#dataset !== undefined);
      this.#remedyMessage = remedy.message;
      if (remedy.commands) this.#begin(remedy.commands, remedy.withData);
      else this.#tellRemedy();
    }, replacementDelayMs);
  }

  #tellRemedy(): void {
    if (this.#remedyMessage) this.listener?.message(this.#remedyMessage);
    this.#remedyMessage = undefined;
  }
}

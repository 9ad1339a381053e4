import { assets, startWorker } from "../../../site.ts";
import type { ListedFile } from "../../../sql/listing.ts";
import type { DataSource } from "../source.ts";
import { cancelled, type Failure, type Jobs, type SqlReply, type SqlRequest } from "./protocol.ts";

/** SQLite in a worker, which holds nothing that cannot be made again from the sources. */
export class SqlClient {
  readonly sources: DataSource[];
  readonly #listed: (files: ListedFile[]) => void;
  #worker: Worker | undefined;
  #opened: Promise<void> | undefined;
  #fail: ((failure: Failure) => void) | undefined;

  constructor(sources: DataSource[], listed: (files: ListedFile[]) => void) {
    this.#listed = listed;
    this.sources = sources;
  }

  /** This and `ask` reject with a Failure. */
  open(): Promise<void> {
    this.#opened ??= this.#post("open", this.sources, assets).then(this.#listed, (failure) => {
      if (failure !== cancelled) this.stop();
      throw failure;
    });
    return this.#opened;
  }

  /** One job at a time. */
  async ask<Job extends Exclude<keyof Jobs, "open">>(job: Job, ...args: Parameters<Jobs[Job]>) {
    await this.open();
    return this.#post(job, ...args);
  }

  /** Ends the job in hand and frees the memory. The next job starts another worker. */
  stop(failure = cancelled): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#opened = undefined;
    this.#fail?.(failure);
  }

  #post<Job extends keyof Jobs>(job: Job, ...args: Parameters<Jobs[Job]>) {
    this.#worker ??= startWorker("sql");
    const worker = this.#worker;
    return new Promise<ReturnType<Jobs[Job]>>((resolve, reject) => {
      this.#fail = reject;
      worker.onmessage = ({ data }: MessageEvent<SqlReply>) =>
        "failure" in data ? reject(data.failure) : resolve(data.done as ReturnType<Jobs[Job]>);
      worker.onerror = ({ message = "it could not be fetched" }) =>
        this.stop({ message: `SQLite stopped: ${message}.` });
      worker.postMessage({ job, args } satisfies SqlRequest<Job>);
    });
  }
}

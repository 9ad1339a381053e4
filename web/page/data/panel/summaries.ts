import type { NumberColumn } from "../../../data/dataset.ts";
import type { PackedColumn } from "../../../data/packed.ts";
import type { Correlation, NumberSummary } from "../../../engine/statistics.ts";
import { loadEngine, startWorker } from "../../../site.ts";
import type { TextSummary } from "./level-counts.ts";
import type { Job, JobReply, JobRequest, JobResults } from "./summary-worker.ts";

export type Summary = NumberSummary | TextSummary;

interface Task {
  job: Job;
  /** Writes to the store that was current when the task began, which may since have been dropped. */
  keep(result: JobResults[Job["type"]]): void;
}

/** Has a worker describe the columns in view, one at a time, and remembers the answers. */
export class Summaries {
  readonly #changed: () => void;
  readonly #failed: (message: string) => void;
  #worker: Worker | undefined;
  #busy = false;
  #excluded: number[] = [];
  #known = new WeakMap<PackedColumn, Summary>();
  #wanted: PackedColumn[] = [];
  #matrix = { columns: [] as NumberColumn[], rows: [] as Correlation[][] };

  constructor(changed: () => void, failed: (message: string) => void) {
    this.#changed = changed;
    this.#failed = failed;
  }

  exclude(rows: number[]): void {
    const before = this.#excluded;
    this.#excluded = rows;
    if (rows === before || rows.join() === before.join()) return;
    this.#known = new WeakMap();
    this.#matrix = { columns: [], rows: [] };
  }

  /** Undefined for those that are still to come. Columns asked for earlier no longer wait. */
  of(columns: PackedColumn[]): (Summary | undefined)[] {
    this.#wanted = columns;
    this.#proceed();
    return columns.map((column) => this.#known.get(column));
  }

  /** The rows of the lower triangle that have arrived. */
  correlations(columns: NumberColumn[]): Correlation[][] {
    const held = this.#matrix.columns;
    if (columns.length !== held.length || columns.some((column, at) => column !== held[at])) {
      this.#matrix = { columns, rows: [] };
    }
    this.#proceed();
    return this.#matrix.rows;
  }

  /** Frees the worker's memory, and lets go of the data. */
  stop(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#busy = false;
    this.#wanted = [];
    this.#matrix = { columns: [], rows: [] };
  }

  #nextTask(): Task | undefined {
    const known = this.#known;
    const column = this.#wanted.find((wanted) => !known.has(wanted));
    if (column) {
      const job: Job =
        column.type === "text"
          ? { type: "text", cells: column.codes.slice(), levelCount: column.bounds.length - 1 }
          : { type: "numbers", cells: column.values.slice() };
      return { job, keep: (summary: Summary) => known.set(column, summary) };
    }
    const { columns, rows } = this.#matrix;
    const cells = columns[rows.length]?.values.slice();
    const keep = (row: Correlation[]) => rows.push(row);
    return cells && { job: { type: "correlations", cells, first: rows.length === 0 }, keep };
  }

  #proceed(): void {
    const task = this.#busy ? undefined : this.#nextTask();
    if (!task) return;
    this.#busy = true;
    const fail = (cause: string) => this.#failed(`The columns could not be summarised: ${cause}.`);
    if (!this.#worker) {
      const worker = startWorker("summary");
      loadEngine().then(
        (engine) => worker.postMessage(engine),
        () => fail("the engine could not be fetched"),
      );
      this.#worker = worker;
    }
    this.#worker.onerror = ({ message = "the worker could not be fetched" }) => fail(message);
    this.#worker.onmessage = ({ data }: MessageEvent<JobReply>) => {
      if ("failure" in data) return fail(data.failure);
      task.keep(data.result);
      this.#busy = false;
      this.#changed();
      this.#proceed();
    };
    const request: JobRequest = { ...task.job, excluded: this.#excluded };
    this.#worker.postMessage(request, [request.cells.buffer]);
  }
}

import type { Run } from "#engine";
import { unwrap } from "./outcome.ts";
import type { Report, ResultTable, Status, Values } from "./types.ts";

/** A typed view of one run inside the engine. See src/lab/run.h. */
export class EngineRun {
  readonly #run: Run;

  constructor(run: Run) {
    this.#run = run;
  }

  get ready(): boolean {
    return this.#run.isReady();
  }

  get step(): number {
    return this.#run.step();
  }

  get status(): Status {
    return this.#run.status() as Status;
  }

  get pace(): number {
    return this.#run.pace();
  }

  prepare(): number {
    return unwrap(this.#run.prepare());
  }

  advance(steps: number): number {
    return unwrap(this.#run.advance(Math.min(steps, Number.MAX_SAFE_INTEGER)));
  }

  /** Returns whether the run started again. */
  change(values: Values): boolean {
    return unwrap(this.#run.change(values));
  }

  act(name: string, args: number[]): Values {
    return unwrap(this.#run.act(name, args));
  }

  report(): Report {
    return unwrap(this.#run.report());
  }

  tables(maxRows = 2 ** 31): ResultTable[] {
    return unwrap(this.#run.tables(maxRows));
  }

  /** The layers that changed since the last call, or all of them, encoded for the UI module. */
  figures(all: boolean): Uint8Array<ArrayBuffer> {
    if (all) this.#run.forgetFigures();
    return unwrap(this.#run.figures());
  }

  dispose(): void {
    this.#run.delete();
  }
}

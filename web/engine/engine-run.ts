import type { Run } from "#engine";
import { unwrap } from "./outcome.ts";
import type { Change, Report, ResultTable, Status, Values } from "./types.ts";

/** A typed view of one run inside the engine. See src/lab/timeline.h. */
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

  get furthestStep(): number {
    return this.#run.furthestStep();
  }

  /** As they are at the present step. */
  get values(): Values {
    return this.#run.values();
  }

  /** What it takes to run the same again. */
  record(): { values: Values; changes: Change[] } {
    return { values: this.#run.firstValues(), changes: this.#run.changes() };
  }

  /** Jumps to the nearest known state at or before the step. */
  rewind(step: number): void {
    unwrap(this.#run.rewind(step));
  }

  copy(): EngineRun {
    return new EngineRun(unwrap(this.#run.copy()));
  }

  prepare(): number {
    return unwrap(this.#run.prepare());
  }

  /** A slice of a long step, ahead of time. Returns whether the rest of it is short. */
  anticipate(): boolean {
    return unwrap(this.#run.anticipate());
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
  figures(
    all: boolean,
    pinned?: { run: EngineRun; name: string },
    only?: string[],
  ): Uint8Array<ArrayBuffer> {
    if (all) this.#run.forgetFigures();
    return unwrap(
      this.#run.figures(pinned ? pinned.run.#run : undefined, pinned?.name ?? "", only),
    );
  }

  /** Rough figures, if the lab has any to show while it prepares. */
  sketch(): Uint8Array<ArrayBuffer> | undefined {
    return unwrap(this.#run.sketch());
  }

  dispose(): void {
    this.#run.delete();
  }
}

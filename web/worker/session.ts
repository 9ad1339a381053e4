import type { Engine } from "../engine/engine.ts";
import type { EngineRun } from "../engine/engine-run.ts";
import type { WholeRun } from "../engine/result.ts";
import { mostShown, withShownColumns } from "../engine/shown-table.ts";
import { type Change, ownData, type Scene, type Values } from "../engine/types.ts";
import { InputError } from "../input-error.ts";
import { legendOf, PinnedRun } from "./pinned-run.ts";
import type { Snapshot } from "./protocol.ts";
import type { HeldTable, Tables } from "./tables.ts";

const sketchIntervalMs = 200;

/**
 * One lab on the page. Settings that it cannot run with are kept, beside the reason, so that the
 * student can mend them.
 */
export class Session {
  readonly #engine: Engine;
  readonly #tables: Tables;
  readonly #presetValues: Values;
  #asked: Scene;
  #target: number | undefined;
  #data: HeldTable | undefined;
  #run: EngineRun | undefined;
  #problem: string | undefined;
  #prepared = 0;
  #pageHasFigures = false;
  #sketch: Snapshot["sketch"];
  #nextSketchTime = 0;

  constructor(engine: Engine, tables: Tables, scene: Scene, presetValues: Values) {
    this.#engine = engine;
    this.#tables = tables;
    this.#asked = scene;
    this.#presetValues = presetValues;
  }

  get failed(): boolean {
    return this.#problem !== undefined;
  }

  get preparing(): boolean {
    return this.#run?.ready === false;
  }

  get running(): boolean {
    return this.#run?.ready === true && this.#run.status === "running";
  }

  get pace(): number {
    return this.#run?.pace ?? 1;
  }

  get seeking(): boolean {
    return this.#target !== undefined;
  }

  get busy(): boolean {
    return this.preparing || this.seeking;
  }

  /** Changes that were logged make the run's values differ from step to step. */
  get #scene(): Scene {
    return { ...this.#asked, values: this.#run?.values ?? this.#asked.values };
  }

  async restart(seed = this.#asked.seed, changes: Change[] = []): Promise<void> {
    this.#asked = { ...this.#scene, seed };
    this.dispose();
    this.#problem = undefined;
    this.#prepared = 0;
    this.#nextSketchTime = 0;
    try {
      this.#data = await this.#tables.get(this.#neededData(this.#asked.values));
      this.#run = this.#engine.start({ ...this.#asked, changes }, this.#data?.table);
    } catch (error) {
      this.#fail(error);
    }
  }

  /** Throws an InputError, and changes nothing, if a value is not allowed. */
  async change(changes: Values): Promise<void> {
    const scene = this.#scene;
    const values = this.#engine.changedValues(scene.lab, scene.values, changes);
    const needed = this.#neededData(values);
    if (needed === ownData && !this.#tables.hasOwn) throw new InputError("Load a file first.");
    this.#asked = { ...scene, values };
    this.#target = undefined;
    if (needed !== this.#neededData(scene.values)) this.dispose();
    if (!this.#run) return this.restart();
    if (this.#guard((run) => run.change(values))) this.#nextSketchTime = 0;
  }

  /**
   * A run that has ended may have nothing more to do after a change, as when the learning rate
   * moves once the minimum is found. It is then run again, so that the change can be seen.
   */
  async changeAndShow(changes: Values): Promise<void> {
    const { lab, values: before } = this.#scene;
    await this.change(changes);
    const { values } = this.#scene;
    const turned = this.#engine
      .lab(lab)
      .params.some(
        ({ key, type, effect }) =>
          type === "real" && effect === "live" && values[key] !== before[key],
      );
    if (!turned || !this.#run?.ready || this.running) return;
    // Unlike a restart, this spares large data a second preparation.
    this.#guard((run) => {
      run.rewind(0);
      run.change(values);
    });
  }

  async act(name: string, args: number[]): Promise<void> {
    if (this.#run?.ready) await this.change(this.#run.act(name, args));
  }

  /** Whether there is a picture to show before the preparation ends. */
  get sketched(): boolean {
    return this.preparing && this.#sketch !== undefined;
  }

  prepare(): void {
    if (performance.now() >= this.#nextSketchTime) {
      this.#sketch = this.#guard((run) => run.sketch());
      this.#nextSketchTime = performance.now() + sketchIntervalMs;
    }
    this.#prepared = this.#guard((run) => run.prepare()) ?? 0;
  }

  /** `advance` then goes no further than the step. Without one, the run stays where it is. */
  seek(step: number | undefined): void {
    this.#target = this.#run && step;
    if (step !== undefined) this.#guard((run) => run.rewind(step));
  }

  /** Works towards a long step, for one slice. Returns whether the step can be taken. */
  anticipate(): boolean {
    return this.#guard((run) => run.anticipate()) ?? true;
  }

  advance(steps: number): void {
    const left = (this.#target ?? Infinity) - (this.#run?.step ?? 0);
    const taken = this.#guard((run) => run.advance(Math.min(steps, left))) ?? 0;
    if (taken >= left || !this.running) this.#target = undefined;
  }

  pin(): PinnedRun | undefined {
    if (!this.#run?.ready) return undefined;
    const scene = this.#scene;
    const shown = this.#engine.shownKeys(scene.lab, scene.values);
    return new PinnedRun(this.#engine.lab(scene.lab), this.#run, scene, shown);
  }

  whole(): WholeRun | undefined {
    const run = this.#run?.ready ? this.#run : undefined;
    return (
      run && { step: run.step, status: run.status, report: run.report(), tables: run.tables() }
    );
  }

  snapshot(
    withTables: boolean,
    pinnedRun: PinnedRun | undefined,
    figures: string[] | undefined,
  ): Omit<Snapshot, "serial"> {
    const scene = this.#scene;
    const { lab, values } = scene;
    const shown = this.#engine.shownKeys(lab, values);
    const pinned = pinnedRun?.against(scene, shown);
    const overlay = pinnedRun && pinned && { run: pinnedRun.run, name: legendOf(pinned) };
    const resendFigures = !this.#pageHasFigures;
    const describe = (run: EngineRun) => ({
      step: run.step,
      furthestStep: run.furthestStep,
      status: run.status,
      pace: run.pace,
      report: run.report(),
      tables:
        withTables || resendFigures ? run.tables(mostShown.rows).map(withShownColumns) : undefined,
      figures: run.figures(resendFigures, overlay, figures),
    });
    // The memory may run out here as well as in a step.
    const run = this.#run?.ready ? this.#guard(describe) : undefined;
    this.#pageHasFigures = run !== undefined;
    return {
      scene,
      record: { ...scene, ...this.#run?.record() },
      pinned,
      seeking: this.#target,
      shown,
      nearPreset: this.#engine
        .lab(lab)
        .params.filter(
          ({ type, effect }) => ["choice", "formula"].includes(type) && effect !== "view",
        )
        .every(({ key }) => values[key] === this.#presetValues[key]),
      columns:
        this.#data?.columns.concat(
          this.#engine.formulas.computedColumns(values, this.#data.table),
        ) ?? [],
      problem: this.#problem,
      preparing: this.preparing ? this.#prepared : undefined,
      sketch: this.preparing ? this.#sketch : undefined,
      run,
    };
  }

  stop(problem: string): void {
    this.dispose();
    this.#problem = problem;
  }

  dispose(): void {
    this.#run?.dispose();
    this.#run = undefined;
    this.#target = undefined;
  }

  #neededData(values: Values): string | undefined {
    return this.#engine.neededData(this.#asked.lab, values);
  }

  #guard<T>(work: (run: EngineRun) => T): T | undefined {
    try {
      return this.#run && work(this.#run);
    } catch (error) {
      this.#fail(error);
      return undefined;
    }
  }

  #fail(error: unknown): void {
    if (!(error instanceof InputError)) throw error;
    this.stop(error.message);
  }
}

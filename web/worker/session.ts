import type { Engine } from "../engine/engine.ts";
import type { EngineRun } from "../engine/engine-run.ts";
import { ownData, type Scene, type Values } from "../engine/types.ts";
import { InputError } from "../input-error.ts";
import type { Snapshot } from "./protocol.ts";
import type { HeldTable, Tables } from "./tables.ts";

const shownTableRows = 100;

/**
 * One lab on the page. Settings that it cannot run with are kept, beside the reason, so that the
 * student can mend them.
 */
export class Session {
  readonly #engine: Engine;
  readonly #tables: Tables;
  readonly #presetValues: Values;
  #scene: Scene;
  #data: HeldTable | undefined;
  #run: EngineRun | undefined;
  #problem: string | undefined;
  #prepared = 0;
  #pageHasFigures = false;

  constructor(engine: Engine, tables: Tables, scene: Scene, presetValues: Values) {
    this.#engine = engine;
    this.#tables = tables;
    this.#scene = scene;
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

  async restart(seed = this.#scene.seed): Promise<void> {
    this.dispose();
    this.#scene = { ...this.#scene, seed };
    this.#problem = undefined;
    this.#prepared = 0;
    try {
      this.#data = await this.#tables.get(this.#neededData(this.#scene.values));
      this.#run = this.#engine.start(this.#scene, this.#data?.table);
    } catch (error) {
      this.#fail(error);
    }
  }

  /** Throws an InputError, and changes nothing, if a value is not allowed. */
  async change(changes: Values): Promise<void> {
    const values = this.#engine.changedValues(this.#scene.lab, this.#scene.values, changes);
    const needed = this.#neededData(values);
    if (needed === ownData && !this.#tables.hasOwn) throw new InputError("Load a file first.");
    const sameData = needed === this.#neededData(this.#scene.values);
    this.#scene = { ...this.#scene, values };
    if (this.#run && sameData) this.#guard((run) => run.change(values));
    else await this.restart();
  }

  async act(name: string, args: number[]): Promise<void> {
    if (this.#run?.ready) await this.change(this.#run.act(name, args));
  }

  prepare(): void {
    this.#prepared = this.#guard((run) => run.prepare()) ?? 0;
  }

  advance(steps: number): void {
    this.#guard((run) => run.advance(steps));
  }

  snapshot(withTables: boolean): Omit<Snapshot, "serial"> {
    const { lab, values } = this.#scene;
    const run = this.#run?.ready ? this.#run : undefined;
    const resendFigures = !this.#pageHasFigures;
    this.#pageHasFigures = run !== undefined;
    return {
      scene: this.#scene,
      shown: this.#engine.shownKeys(lab, values),
      nearPreset: this.#engine
        .lab(lab)
        .params.filter(({ type, effect }) => type === "choice" && effect !== "view")
        .every(({ key }) => values[key] === this.#presetValues[key]),
      columns: this.#data?.columns ?? [],
      problem: this.#problem,
      preparing: this.preparing ? this.#prepared : undefined,
      run: run && {
        step: run.step,
        status: run.status,
        pace: run.pace,
        report: run.report(),
        tables: withTables || resendFigures ? run.tables(shownTableRows) : undefined,
        figures: run.figures(resendFigures),
      },
    };
  }

  dispose(): void {
    this.#run?.dispose();
    this.#run = undefined;
  }

  #neededData(values: Values): string | undefined {
    return this.#engine.neededData(this.#scene.lab, values);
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
    this.dispose();
    this.#problem = error.message;
  }
}

import createModule, { type MainModule, type Table } from "#engine";
import { isBundled } from "../data/bundled.ts";
import type { Dataset } from "../data/dataset.ts";
import { InputError } from "../input-error.ts";
import { instantiate } from "../instantiate.ts";
import { EngineRun } from "./engine-run.ts";
import { Formulas } from "./formulas.ts";
import { unwrap } from "./outcome.ts";
import { Statistics } from "./statistics.ts";
import { datasetKey, type LabInfo, ownData, type Scene, type Values } from "./types.ts";
import { checkedSeed } from "./value-text.ts";

export type { Table };

/** A typed view of the engine module, the same in a worker and under Node. */
export class Engine {
  readonly #module: MainModule;
  readonly formulas: Formulas;
  readonly labs: LabInfo[];
  readonly statistics: Statistics;

  private constructor(module: MainModule) {
    this.#module = module;
    this.formulas = new Formulas(module);
    this.labs = module.listLabs();
    this.statistics = new Statistics(module);
  }

  static async create(compiled: WebAssembly.Module): Promise<Engine> {
    return new Engine(await instantiate(createModule, compiled));
  }

  get simd(): string {
    return this.#module.simd();
  }

  lab(id: string): LabInfo {
    const lab = this.labs.find((candidate) => candidate.id === id);
    if (lab) return lab;
    const ids = this.labs.map((known) => known.id).join(", ");
    throw new InputError(`There is no lab “${id}”. The labs are ${ids}.`);
  }

  presetValues(lab: string, preset = this.lab(lab).presets[0].id): Values {
    return unwrap(this.#module.presetValues(lab, preset));
  }

  changedValues(lab: string, values: Values, changes: Values): Values {
    return unwrap(this.#module.changedValues(lab, values, changes));
  }

  ownDataValues(lab: string, values: Values): Values {
    return unwrap(this.#module.ownDataValues(lab, values));
  }

  shownKeys(lab: string, values: Values): string[] {
    return unwrap(this.#module.shownKeys(lab, values));
  }

  /** The id of the bundled data, or of the student's own, that these values call for. */
  neededData(lab: string, values: Values): string | undefined {
    if (!this.shownKeys(lab, values).includes(datasetKey)) return undefined;
    const id = String(values[datasetKey]);
    return id === ownData || isBundled(id) ? id : undefined;
  }

  /** The caller deletes the table; runs that use it keep it alive. */
  makeTable(dataset: Dataset): Table {
    return unwrap(this.#module.makeTable(dataset));
  }

  start({ lab, values, seed, changes = [] }: Scene, table: Table | undefined): EngineRun {
    if (!table && this.neededData(lab, values)) {
      throw new InputError("This scene uses a file of your own, and none is loaded.");
    }
    return new EngineRun(
      unwrap(this.#module.startRun(lab, values, table, checkedSeed(seed), changes)),
    );
  }
}

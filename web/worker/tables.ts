import type { LoadAsset } from "../assets.ts";
import { isBundled } from "../data/bundled.ts";
import type { Dataset } from "../data/dataset.ts";
import type { Engine, Table } from "../engine/engine.ts";
import { ownData } from "../engine/types.ts";
import { loadBundled } from "../import/load-bundled.ts";
import { InputError } from "../input-error.ts";
import type { Snapshot } from "./protocol.ts";

export interface HeldTable {
  table: Table;
  columns: Snapshot["columns"];
}

/** The data that the engine holds: bundled sets once they are needed, and the student's own. */
export class Tables {
  readonly #engine: Engine;
  readonly #loadAsset: LoadAsset;
  readonly #held = new Map<string, HeldTable>();
  /** Why the student's data could not be taken. */
  #refusal: InputError | undefined;

  constructor(engine: Engine, loadAsset: LoadAsset) {
    this.#engine = engine;
    this.#loadAsset = loadAsset;
  }

  get hasOwn(): boolean {
    return this.#held.has(ownData) || this.#refusal !== undefined;
  }

  setOwn(dataset: Dataset | undefined): void {
    this.#held.get(ownData)?.table.delete();
    this.#held.delete(ownData);
    this.#refusal = undefined;
    try {
      if (dataset) this.#hold(ownData, dataset);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.#refusal = error;
    }
  }

  async get(id: string | undefined): Promise<HeldTable | undefined> {
    if (id === undefined) return undefined;
    if (id === ownData && this.#refusal) throw this.#refusal;
    if (isBundled(id) && !this.#held.has(id)) {
      const dataset = await loadBundled(id, this.#loadAsset).catch((error: Error) => {
        throw new InputError(`The data could not be fetched: ${error.message}`);
      });
      this.#hold(id, dataset);
    }
    return this.#held.get(id);
  }

  #hold(id: string, dataset: Dataset): void {
    const columns = dataset.columns.map(({ name, type }) => ({ name, type }));
    this.#held.set(id, { table: this.#engine.makeTable(dataset), columns });
  }
}

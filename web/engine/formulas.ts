import type { MainModule, Table } from "#engine";
import { unwrap } from "./outcome.ts";
import { computedKey, type Scene, type Values } from "./types.ts";

export interface FormulaError {
  message: string;
  /** Indices into the text; equal where no part of it is to blame. */
  begin: number;
  end: number;
}

export interface FormulaReview {
  /** A line for each definition. Empty if the text cannot be parsed. */
  latex: string[];
  remarks: string[];
  error?: FormulaError;
}

/** What the computed columns and the filter make of the data, as far as they can be applied. */
export interface FormulaEffect {
  columns: { name: string; values: Float64Array }[];
  /** For each row, 1 if the filter keeps it. Absent without a filter. */
  kept?: Uint8Array;
}

export type FormulaScene = Pick<Scene, "lab" | "values">;

/** Looks at formulas without starting a run. See src/lab/formulas.h. */
export class Formulas {
  readonly #module: MainModule;

  constructor(module: MainModule) {
    this.#module = module;
  }

  /** Tries the text in place of a parameter's value. */
  review({ lab, values }: FormulaScene, key: string, text: string, table?: Table): FormulaReview {
    return unwrap(this.#module.formulaReview(lab, values, key, text.toWellFormed(), table));
  }

  effect({ lab, values }: FormulaScene, table: Table): FormulaEffect {
    return unwrap(this.#module.formulaEffect(lab, values, table));
  }

  computedColumns(values: Values, table: Table): { name: string; type: "number" }[] {
    const text = String(values[computedKey] ?? "");
    const names: string[] = text ? unwrap(this.#module.computedNames(text, table)) : [];
    return names.map((name) => ({ name, type: "number" }));
  }
}

import type { PackedDataset } from "../../../data/packed.ts";
import { element } from "../../../dom.ts";
import type { FormulaEffect } from "../../../engine/formulas.ts";
import { computedKey, filterKey, type Parameter } from "../../../engine/types.ts";
import { findParameter } from "../../../engine/value-text.ts";
import { formulaUse } from "../../formula/formula-controls.ts";
import { FormulaField } from "../../formula/formula-field.ts";
import type { OpenLab } from "../lab-data.ts";

/** The data as a lab sees it. */
export interface Worked {
  /** With the computed columns last. */
  dataset: PackedDataset;
  /** For each row, 1 if the filter keeps it. */
  kept?: Uint8Array;
  /** Excluded or filtered out, counted from 1. */
  unused: number[];
}

/** The panel's fields for computed columns and the filter, and what they make of the data. */
export class FormulaView {
  readonly element = element("div", { class: "data-formulas" });
  readonly #fields = new Map<string, FormulaField>();
  readonly #redraw: () => void;
  #asked: { dataset: PackedDataset; texts: string; worked: Worked; excluded?: string } | undefined;

  constructor(redraw: () => void) {
    this.#redraw = redraw;
  }

  /** Lets go of the data. What was typed stays. */
  clear(): void {
    this.#asked = undefined;
  }

  /** `user` is the lab, if it works on this data. */
  show(dataset: PackedDataset, user: OpenLab | undefined, excluded: number[]): Worked {
    this.element.hidden = !user;
    if (!user) return { dataset, unused: excluded };
    const scene = { lab: user.lab.id, values: user.values() };
    for (const key of [computedKey, filterKey]) {
      const field = this.#fields.get(key) ?? this.#addField(findParameter(user.lab, key));
      const set = (text: string) => user.change({ [key]: text });
      field.show(formulaUse(user.askFormula, scene, key, dataset, set));
    }

    const texts = JSON.stringify([scene.values[computedKey], scene.values[filterKey]]);
    if (this.#asked?.dataset !== dataset || this.#asked.texts !== texts) {
      // The last answer stays up until the next arrives.
      const worked =
        this.#asked?.dataset === dataset ? this.#asked.worked : { dataset, unused: [] };
      const asked = { dataset, texts, worked };
      this.#asked = asked;
      user.askFormula({ about: "effect", scene }).then((effect) => {
        if (this.#asked !== asked) return;
        this.#asked = { dataset, texts, worked: workedBy(effect, dataset) };
        this.#redraw();
      });
    }
    const asked = this.#asked;
    if (asked.excluded !== excluded.join())
      asked.worked.unused = unusedRows(asked.worked, excluded);
    asked.excluded = excluded.join();
    return asked.worked;
  }

  #addField(parameter: Parameter): FormulaField {
    const field = new FormulaField(parameter);
    const advice = parameter.key === computedKey ? "; for errors, write (x +/- dx)^2" : "";
    const label = element("span", { "aria-hidden": "true" }, parameter.label + advice);
    this.element.append(element("div", {}, label, field.element));
    this.#fields.set(parameter.key, field);
    return field;
  }
}

function workedBy({ columns, kept }: FormulaEffect, dataset: PackedDataset): Worked {
  const computed = columns.map((column) => ({ ...column, unit: "", type: "number" as const }));
  return { dataset: { ...dataset, columns: [...dataset.columns, ...computed] }, kept, unused: [] };
}

function unusedRows({ kept }: Worked, excluded: number[]): number[] {
  if (!kept) return excluded;
  const unticked = new Set(excluded);
  const rows: number[] = [];
  kept.forEach((isKept, index) => {
    if (!isKept || unticked.has(index + 1)) rows.push(index + 1);
  });
  return rows;
}

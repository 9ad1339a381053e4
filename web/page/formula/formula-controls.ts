import type { FormulaScene } from "../../engine/formulas.ts";
import { computedKey, datasetKey, type Parameter } from "../../engine/types.ts";
import { type HtmlContent, htmlContent } from "../../stage/controls.ts";
import type { AskFormula } from "../../worker/formula-questions.ts";
import { FormulaField, type FormulaUse } from "./formula-field.ts";

// A field may outlive its data, and must not keep a large file in memory.
const dataTags = new WeakMap<object, symbol>();

function tagOf(data: object | undefined): symbol | undefined {
  if (data && !dataTags.has(data)) dataTags.set(data, Symbol());
  return data && dataTags.get(data);
}

/** Joins a field to a parameter of a scene. `data` tells one loaded file from another. */
export function formulaUse(
  ask: AskFormula,
  scene: FormulaScene,
  key: string,
  data: object | undefined,
  set: (text: string) => void,
): FormulaUse {
  const { lab, values } = scene;
  return {
    value: String(values[key]),
    context: [lab, tagOf(data), values[datasetKey], key !== computedKey && values[computedKey]],
    review: (text) => ask({ about: "review", scene, key, text }),
    set,
  };
}

/** The formula fields of a control panel. They outlive its controls, which are made afresh. */
export class FormulaControls {
  readonly #fields = new Map<string, { field: FormulaField; html: HtmlContent }>();
  readonly #ask: AskFormula;
  readonly #data: () => object | undefined;
  readonly #resized: () => void;

  constructor(ask: AskFormula, data: () => object | undefined, resized: () => void) {
    this.#ask = ask;
    this.#data = data;
    this.#resized = resized;
  }

  control(parameter: Parameter, scene: FormulaScene, set: (text: string) => void): HtmlContent {
    const { field, html } = this.#fields.get(parameter.key) ?? this.#add(parameter);
    field.show(formulaUse(this.#ask, scene, parameter.key, this.#data(), set));
    return html;
  }

  #add(parameter: Parameter) {
    const field = new FormulaField(parameter);
    const entry = { field, html: htmlContent(field.element, this.#resized) };
    this.#fields.set(parameter.key, entry);
    return entry;
  }
}

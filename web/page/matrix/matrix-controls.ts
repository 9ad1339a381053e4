import type { Parameter } from "../../engine/types.ts";
import { type HtmlContent, htmlContent } from "../../stage/controls.ts";
import { MatrixEditor } from "./matrix-editor.ts";

/** The grids of a control panel. They outlive its controls, which are made afresh. */
export class MatrixControls {
  readonly #editors = new Map<string, { editor: MatrixEditor; html: HtmlContent }>();
  readonly #resized: () => void;

  constructor(resized: () => void) {
    this.#resized = resized;
  }

  control(parameter: Parameter, value: string, set: (value: string) => void): HtmlContent {
    let entry = this.#editors.get(parameter.key);
    if (!entry) {
      const editor = new MatrixEditor(parameter, set);
      entry = { editor, html: htmlContent(editor.element, this.#resized) };
      this.#editors.set(parameter.key, entry);
    }
    entry.editor.show(value);
    return entry.html;
  }
}

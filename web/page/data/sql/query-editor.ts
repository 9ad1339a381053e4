import { button, element } from "../../../dom.ts";
import type { Example } from "../../../sql/examples.ts";

/** The box for the script, with the examples that can be put into it. */
export class QueryEditor {
  readonly #field = element("textarea", {
    "aria-label": "Query",
    "aria-describedby": "sql-hint",
    rows: "7",
    autocomplete: "off",
    autocapitalize: "off",
    autocorrect: "off",
    spellcheck: "false",
  });
  readonly #examples = element("div", {
    class: "sql-examples",
    role: "group",
    "aria-label": "Examples",
  });
  readonly element = element("div", {}, this.#examples, this.#field);
  readonly #run: () => void;
  #suggested = "";

  constructor(run: () => void, changed: () => void) {
    this.#run = run;
    this.#field.addEventListener("input", changed);
    this.#field.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      run();
    });
  }

  get script(): string {
    return this.#field.value;
  }

  /** Takes the focus. Ctrl+Z brings back what was there. */
  set script(script: string) {
    this.focus();
    this.#field.select();
    if (!document.execCommand("insertText", false, script)) this.#field.value = script;
  }

  /** Fills the box, unless the student has written something there. */
  suggest(script: string): void {
    if (this.script !== this.#suggested) return;
    this.#field.value = script;
    this.#suggested = script;
  }

  /** With the cursor at a place in the script, if one is given. */
  focus(offset?: number): void {
    this.#field.focus();
    if (offset === undefined) return;
    const word = /^(?:"[^"\n]*"|[\p{L}\d_]+|.)/u.exec(this.script.slice(offset))?.[0] ?? "";
    this.#field.setSelectionRange(offset, offset + word.length);
  }

  offer(examples: Example[]): void {
    const chips = examples.map(({ title, script }) => {
      const take = () => {
        this.script = script;
        this.#run();
      };
      return button(title, take, "chip");
    });
    this.#examples.replaceChildren("Examples", ...chips);
  }
}

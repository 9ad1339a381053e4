import { element, setAttribute, setText } from "../../dom.ts";
import type { FormulaError, FormulaReview } from "../../engine/formulas.ts";
import type { Parameter } from "../../engine/types.ts";
import { typeset } from "./typeset.ts";

const reviewDelayMs = 120;
/** Nearly every formula is wrong while it is half typed, so errors wait for a pause. */
const errorDelayMs = 700;
const contextCharacters = 14;

const examples: Record<string, string> = { computed: "r = sqrt(x^2 + y^2)", filter: "x > 0" };

export interface FormulaUse {
  /** The text that is in force. */
  value: string;
  /** Whatever else a review depends on, such as the data. */
  context: unknown[];
  review(text: string): Promise<FormulaReview>;
  set(text: string): void;
}

const isSameUse = ({ value, context }: FormulaUse, other: FormulaUse | undefined) =>
  value === other?.value && context.every((part, at) => part === other.context[at]);

let fieldCount = 0;

/**
 * A text field with its formula typeset below. What is typed takes effect on Enter or on leaving
 * the field, and only if it is free of errors; until then it stays, and so does the run.
 */
export class FormulaField {
  readonly element: HTMLElement;
  readonly #input: HTMLTextAreaElement;
  readonly #typeset = element("div", { class: "typeset" });
  readonly #remarks = element("p", { class: "remarks" });
  readonly #error = element("div", { class: "error", role: "alert" });
  #use: FormulaUse | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #reviews = 0;

  constructor({ key, label, help }: Parameter) {
    this.#error.id = `formula-error-${++fieldCount}`;
    this.#input = element("textarea", {
      rows: "1",
      spellcheck: "false",
      autocapitalize: "off",
      autocorrect: "off",
      autocomplete: "off",
      enterkeyhint: "done",
      placeholder: examples[key] ? `such as ${examples[key]}` : "",
      title: help,
      "aria-label": label,
      "aria-describedby": this.#error.id,
    });
    const parts = [this.#input, this.#typeset, this.#error, this.#remarks];
    this.element = element("div", { class: "formula", "data-formula": key }, ...parts);
    this.#input.addEventListener("input", () => this.#edited());
    this.#input.addEventListener("blur", () => this.#isDraft && this.#review("apply"));
    this.#input.addEventListener("keydown", (event) => this.#key(event));
    new ResizeObserver(() => requestAnimationFrame(() => this.#fitText())).observe(this.#input);
  }

  show(use: FormulaUse): void {
    const before = this.#use;
    this.#use = use;
    if (isSameUse(use, before)) return;
    const typingOn = this.#input === document.activeElement && this.#input.value !== before?.value;
    if (use.value !== before?.value && !typingOn) this.#input.value = use.value;
    this.#fitText();
    this.#review("show");
  }

  get #isDraft(): boolean {
    return this.#input.value !== this.#use?.value;
  }

  #edited(): void {
    this.#fitText();
    this.#showError(undefined);
    this.#reviews++;
    this.#later(reviewDelayMs, () => this.#review("typing"));
  }

  #key(event: KeyboardEvent): void {
    if (event.isComposing) return;
    if (event.key === "Enter" && !event.shiftKey) {
      event.preventDefault();
      this.#review("apply");
    } else if (event.key === "Escape" && this.#isDraft) {
      // A dialog around the field stays open.
      event.preventDefault();
      this.#input.value = this.#use?.value ?? "";
      this.#edited();
    }
  }

  #later(delayMs: number, work: () => void): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(work, delayMs);
  }

  async #review(purpose: "typing" | "show" | "apply"): Promise<void> {
    const use = this.#use;
    if (!use) return;
    clearTimeout(this.#timer);
    const text = this.#input.value;
    const serial = ++this.#reviews;
    const { latex, remarks, error } = await use.review(text);
    // Another scene may have been chosen meanwhile, by the very click that left the field.
    const stillApplies = isSameUse(use, this.#use);
    const applied = purpose === "apply" && !error && stillApplies && text !== use.value;
    if (applied) this.#use?.set(text);
    if (serial !== this.#reviews) return;

    const pending = !error && !applied && this.#isDraft ? ["Press Enter to use it."] : [];
    setText(this.#remarks, [...remarks, ...pending].join(" "));
    if (error && purpose === "typing") this.#later(errorDelayMs, () => this.#showError(error));
    else this.#showError(error);
    setAttribute(this.#typeset, "data-stale", String(error !== undefined));
    if (error && latex.length === 0) return;
    const lines = await typeset(latex);
    if (serial === this.#reviews) this.#typeset.replaceChildren(...lines);
  }

  #showError(error: FormulaError | undefined): void {
    setAttribute(this.#input, "aria-invalid", String(error !== undefined));
    if (!error) this.#error.replaceChildren();
    else this.#error.replaceChildren(...excerpt(this.#input.value, error), error.message);
  }

  #fitText(): void {
    const input = this.#input;
    input.style.height = "auto";
    input.style.height = `${input.scrollHeight + input.offsetHeight - input.clientHeight}px`;
  }
}

/** The text around the place of an error, with the place marked. */
function excerpt(text: string, { begin, end }: FormulaError): HTMLElement[] {
  if (begin === end) return [];
  const [before, after] = [[...text.slice(0, begin)], [...text.slice(end)]];
  const dots = (part: string[]) => (part.length > contextCharacters ? "…" : "");
  return [
    element(
      "code",
      {},
      dots(before) + before.slice(-contextCharacters).join(""),
      element("mark", {}, text.slice(begin, end)),
      after.slice(0, contextCharacters).join("") + dots(after),
    ),
  ];
}

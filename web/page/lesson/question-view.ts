import { button, element, setAttribute, setText } from "../../dom.ts";
import { InputError } from "../../input-error.ts";
import { isGiven, outcomeOf, typedNumber } from "./answers.ts";
import type { LiveRun } from "./judge.ts";
import type { ChoiceQuestion, NumberQuestion, Question } from "./lesson.ts";
import { type QuestionHost, TaskView } from "./task-view.ts";

let made = 0;

/** One question: its prompt, the means to answer it, and how the answer fares. */
export class QuestionView {
  readonly element: HTMLElement;
  readonly #question: Question;
  readonly #host: QuestionHost;
  readonly #promptId = `lesson-question-${++made}`;
  readonly #verdict = element("p", { class: "lesson-verdict", role: "status" });
  readonly #why = element("div", { class: "lesson-why" });
  #task: TaskView | undefined;

  constructor(question: Question, host: QuestionHost) {
    const { prompt, hint, why } = question;
    this.#question = question;
    this.#host = {
      ...host,
      note: (change) => {
        host.note(change);
        this.#showOutcome();
      },
    };
    if (why) this.#why.append(host.render(why));
    this.element = element(
      "div",
      {
        class: "lesson-question",
        role: "group",
        "aria-labelledby": this.#promptId,
        tabindex: "-1",
      },
      element("div", { id: this.#promptId }, host.render(prompt)),
      this.#means(question),
      this.#verdict,
      this.#why,
      hint && element("details", {}, element("summary", {}, "Hint"), host.render(hint)),
    );
    this.#showOutcome();
  }

  follow(live: LiveRun | undefined): void {
    this.#task?.follow(live);
  }

  #means(question: Question): HTMLElement {
    if (question.kind === "number") return this.#form("Check", this.#numberField(question));
    if (question.kind === "choice") return this.#form("Check", ...this.#options(question));
    if (question.kind === "task") {
      this.#task = new TaskView(question, this.#host);
      return this.#task.element;
    }
    const field = this.#typedInto(element("textarea", { rows: "4" }));
    return question.why ? this.#form("Compare", field) : field;
  }

  #typedInto(field: HTMLInputElement | HTMLTextAreaElement): HTMLElement {
    field.setAttribute("aria-labelledby", this.#promptId);
    field.value = this.#host.answer()?.typed ?? "";
    field.addEventListener("input", () => this.#host.note({ typed: field.value, checked: false }));
    return field;
  }

  #numberField({ unit }: NumberQuestion): HTMLElement {
    // A phone's keypad for decimals has no minus sign and no "e".
    const field = this.#typedInto(element("input", { type: "text", autocomplete: "off" }));
    field.addEventListener("keydown", ({ key }) => key === "Enter" && this.#check());
    return element("span", { class: "lesson-number" }, field, unit);
  }

  #options({ options }: ChoiceQuestion): HTMLElement[] {
    const type = options.filter(({ right }) => right).length > 1 ? "checkbox" : "radio";
    const boxes = options.map(({ text }) => {
      const box = element("input", { type, name: this.#promptId, value: text });
      box.checked = this.#host.answer()?.chosen?.includes(text) ?? false;
      box.addEventListener("change", () => {
        const chosen = options.filter((_, index) => boxes[index]?.checked).map(({ text }) => text);
        this.#host.note({ chosen, checked: false });
      });
      return box;
    });
    return options.map(({ label }, index) =>
      element("label", {}, boxes[index], element("span", {}, this.#host.render(label))),
    );
  }

  /** Not a real form, which a sandboxed frame would not submit. */
  #form(action: string, ...fields: HTMLElement[]): HTMLElement {
    const check = button(action, () => this.#check());
    return element("div", { class: "lesson-form" }, ...fields, check);
  }

  #check(): void {
    const question = this.#question;
    const { checked, tries = 0, ...given } = this.#host.answer() ?? {};
    try {
      if (!isGiven(given)) throw new InputError("Give an answer first.");
      if (question.kind === "number") typedNumber(question, this.#host.answer()?.typed ?? "");
      if (!checked) this.#host.note({ checked: true, tries: tries + 1 });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      setText(this.#verdict, error.message);
    }
  }

  #showOutcome(): void {
    const answer = this.#host.answer();
    const outcome =
      answer?.checked || answer?.run ? outcomeOf(this.#question, answer) : "unanswered";
    const verdicts = {
      right: this.#question.kind === "task" ? "Passed." : "Right.",
      wrong: "Not yet. Try again.",
      answered: "",
      unanswered: "",
    };
    setAttribute(this.element, "data-outcome", outcome);
    setText(this.#verdict, verdicts[outcome]);
    this.#why.hidden = outcome !== "right" && outcome !== "answered";
  }
}

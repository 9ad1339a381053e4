import { button, element, setText } from "../../dom.ts";
import type { Progress } from "./read-worker.ts";

/** Shows how a read is going, or the question that it waits on, always with a way out. */
export class LoadCard {
  readonly element = element("section", { class: "load-card", "aria-label": "Loading data" });
  readonly #text = element("p", { id: "load-card-text" });
  readonly #bar = element("progress", { "aria-labelledby": this.#text.id });
  readonly #cancel: HTMLButtonElement;

  constructor(cancel: () => void) {
    this.#cancel = button("Cancel", cancel);
    this.element.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      event.preventDefault();
      cancel();
    });
    this.hide();
  }

  showProgress({ task, fraction }: Progress): void {
    if (!this.element.contains(this.#bar)) this.#show("progress", this.#bar, this.#cancel);
    setText(this.#text, task);
    if (fraction === undefined) this.#bar.removeAttribute("value");
    else this.#bar.value = fraction;
  }

  /** Undefined if the load is cancelled first. */
  ask<Answer extends { label: string }>(
    question: string,
    answers: Answer[],
    signal: AbortSignal,
  ): Promise<Answer | undefined> {
    return new Promise((resolve) => {
      signal.addEventListener("abort", () => resolve(undefined));
      const buttons = answers.map((answer) => button(answer.label, () => resolve(answer)));
      const group = { class: "actions", role: "group", "aria-labelledby": this.#text.id };
      setText(this.#text, question);
      this.#show("question", element("div", group, ...buttons, this.#cancel));
      buttons[0]?.focus();
    });
  }

  hide(): void {
    this.element.hidden = true;
    this.element.replaceChildren();
  }

  #show(state: "progress" | "question", ...parts: HTMLElement[]): void {
    this.element.dataset.state = state;
    this.element.replaceChildren(this.#text, ...parts);
    this.element.hidden = false;
  }
}

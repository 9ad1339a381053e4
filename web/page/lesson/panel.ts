import { button, element, setAttribute, setText } from "../../dom.ts";
import type { Messages } from "../messages.ts";
import type { AnswerBook } from "./answers.ts";
import type { LiveRun } from "./judge.ts";
import { lastStep } from "./last-step.ts";
import { type Lesson, questionsOf, type Step } from "./lesson.ts";
import { QuestionView } from "./question-view.ts";
import { plainText, render } from "./render.ts";

export interface PanelHost {
  messages: Messages;
  /** What the lesson's relative links start from. */
  base: string | undefined;
  navigate(link: string): void;
  /** The student has asked for a step. */
  go(step: number): void;
  close(): void;
}

const lastTitle = "Hand in";

/** One step of a lesson at a time: beside the lab, or below it on a phone. */
export class LessonPanel {
  readonly element: HTMLElement;
  readonly lesson: Lesson;
  readonly book: AnswerBook;
  step = 0;
  readonly #host: PanelHost;
  readonly #stepCount: number;
  readonly #body = element("div", { class: "lesson-body", tabindex: "0", role: "region" });
  readonly #risk = element("p", { class: "lesson-risk", role: "status" });
  readonly #menu = element("select", { "aria-label": "Step of the lesson" });
  readonly #fold = button("Hide", () => this.#setFolded(!this.#body.hidden));
  readonly #back = button("Back", () => this.#move(-1));
  readonly #next = button("Next", () => this.#move(1));
  #views: QuestionView[] = [];
  #live: LiveRun | undefined;

  constructor(lesson: Lesson, book: AnswerBook, host: PanelHost) {
    this.lesson = lesson;
    this.book = book;
    this.#host = host;
    const titles = lesson.steps.map(({ title }) => plainText(title));
    if (titles.length === 0 || lesson.steps.some((step) => questionsOf(step).length > 0)) {
      titles.push(lastTitle);
    }
    this.#stepCount = titles.length;
    this.#menu.append(
      ...titles.map((title, at) => new Option(`${at + 1}/${titles.length} ${title}`)),
    );
    this.#menu.addEventListener("change", () => host.go(this.#menu.selectedIndex));
    const close = button("×", host.close, "dismiss");
    close.setAttribute("aria-label", "Close the lesson");
    this.element = element(
      "aside",
      { class: "lesson", "aria-label": "Lesson" },
      element(
        "div",
        { class: "lesson-bar" },
        element("strong", {}, lesson.title),
        this.#fold,
        close,
      ),
      this.#body,
      this.#risk,
      element("div", { class: "lesson-bar" }, this.#back, this.#menu, this.#next),
    );
  }

  show(index: number): void {
    this.step = Math.max(0, Math.min(index, this.#stepCount - 1));
    this.#menu.selectedIndex = this.step;
    setAttribute(this.#back, "aria-disabled", String(this.step === 0));
    setAttribute(this.#next, "aria-disabled", String(this.step === this.#stepCount - 1));
    this.#setFolded(false);
    this.refresh();
    this.#body.scrollTop = 0;
  }

  /** Shows the step again, from the answers as they now are. */
  refresh(): void {
    const step = this.lesson.steps[this.step];
    const title = element("h2", {}, step ? render(step.title, this.#host.base) : lastTitle);
    this.#views = [];
    const parts = step?.parts.map((part) => this.#show(part));
    const content = parts ?? lastStep(this.lesson, this.book, this.#host);
    this.#body.setAttribute("aria-label", this.#menu.value);
    this.#body.replaceChildren(element("div", {}, title, ...content));
    this.#showRisk();
    this.follow(this.#live);
  }

  focus(): void {
    if (document.activeElement !== this.#menu) this.#body.focus({ preventScroll: true });
  }

  follow(live: LiveRun | undefined): void {
    this.#live = live;
    for (const view of this.#views) view.follow(live);
  }

  #show(part: Step["parts"][number]): Node {
    const { navigate, base } = this.#host;
    if (part.kind === "prose") return render(part.html, base);
    const view = new QuestionView(part, {
      navigate,
      render: (html) => render(html, base),
      answer: () => this.book.answers[part.id],
      note: (change) => {
        this.book.note(part, change);
        this.#showRisk();
      },
    });
    this.#views.push(view);
    return view.element;
  }

  #move(by: number): void {
    const step = this.step + by;
    if (step >= 0 && step < this.#stepCount) this.#host.go(step);
  }

  #setFolded(folded: boolean): void {
    this.#body.hidden = folded;
    setText(this.#fold, folded ? "Show" : "Hide");
    setAttribute(this.#fold, "aria-expanded", String(!folded));
    setAttribute(this.element, "data-folded", String(folded));
  }

  #showRisk(): void {
    const warning = `This browser will not keep your answers across a reload. Save them under “${lastTitle}”.`;
    setText(this.#risk, this.book.atRisk ? warning : "");
  }
}

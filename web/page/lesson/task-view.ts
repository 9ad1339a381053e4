import { button, element, setAttribute, setText } from "../../dom.ts";
import { ownData } from "../../engine/types.ts";
import { linkable } from "../data/inline.ts";
import { datasetOf } from "../data/lab-data.ts";
import { writeLink } from "../link.ts";
import type { Answer, KeptRun } from "./answers.ts";
import { judge, type LiveRun, readingsOf } from "./judge.ts";
import type { RawHtml, Task } from "./lesson.ts";
import { fetchWarning } from "./render.ts";

/** What the view of a question is given by the panel. */
export interface QuestionHost {
  render(html: RawHtml): DocumentFragment;
  navigate(link: string): void;
  answer(): Answer | undefined;
  note(change: Partial<Answer>): void;
}

function contentOf({ snapshot, preset, source }: LiveRun) {
  const { shown } = snapshot;
  return { shown, preset, source: datasetOf(snapshot) === ownData ? source : undefined };
}

async function keptRun(task: Task, live: LiveRun): Promise<KeptRun> {
  const { record, run } = live.snapshot;
  const { source: own, ...content } = contentOf(live);
  const source = own && (await linkable(own));
  return {
    link: writeLink(live.lab, { ...content, source, scene: record, step: run?.step }),
    readings: readingsOf(task, live),
    needsFile: own && !source ? own.files[0]?.file?.name : undefined,
  };
}

/** The checks of a task, which follow the open lab. The first run that passes is kept. */
export class TaskView {
  readonly element: HTMLElement;
  readonly #task: Task;
  readonly #host: QuestionHost;
  readonly #rows: { row: HTMLElement; mark: HTMLElement; reading: HTMLElement }[];
  readonly #obstacle = element("p", { class: "lesson-aside" });
  readonly #kept = element("p", { class: "lesson-aside" });
  readonly #buttons: Record<"open" | "again" | "keep", HTMLButtonElement>;
  #live: LiveRun | undefined;

  constructor(task: Task, host: QuestionHost) {
    this.#task = task;
    this.#host = host;
    this.#rows = task.checks.map(({ condition, label }) => {
      const [mark, reading] = [element("span", { role: "img" }), element("small")];
      const words = label ? host.render(label) : element("code", {}, condition.text);
      return { row: element("li", {}, mark, element("div", {}, words, reading)), mark, reading };
    });
    this.#buttons = {
      open: button(`Open the task's scene${fetchWarning(task.scene.link)}`, () =>
        host.navigate(task.scene.link),
      ),
      again: button("Run again with these settings", () => this.#runAgain()),
      keep: button("Keep this run instead", () => this.#keep()),
    };
    this.element = element(
      "div",
      {},
      element("ul", { class: "lesson-checks" }, ...this.#rows.map(({ row }) => row)),
      this.#obstacle,
      element("div", { class: "actions" }, ...Object.values(this.#buttons)),
      this.#kept,
    );
    this.#showKept();
  }

  follow(live: LiveRun | undefined): void {
    this.#live = live;
    const { passed, obstacle, checks } = judge(this.#task, live);
    for (const [index, { row, mark, reading }] of this.#rows.entries()) {
      const met = checks[index]?.met ?? false;
      setAttribute(row, "data-met", String(met));
      setAttribute(mark, "aria-label", met ? "Met:" : "Not met:");
      setText(mark, met ? "✓" : "");
      setText(reading, checks[index]?.reading ?? "");
    }
    const kept = this.#host.answer()?.run;
    const isNew = passed && live && String(readingsOf(this.#task, live)) !== String(kept?.readings);
    setText(this.#obstacle, obstacle?.text ?? "");
    this.#offer("open", obstacle?.remedy === "open-scene");
    this.#offer("again", obstacle?.remedy === "run-again");
    this.#offer("keep", Boolean(kept && isNew));
    if (passed && !kept) this.#keep();
  }

  #offer(name: "open" | "again" | "keep", offered: boolean): void {
    const offer = this.#buttons[name];
    if (offer.hidden !== offered) return;
    // The keyboard's place must not vanish with the button.
    if (offer === document.activeElement) offer.closest<HTMLElement>("[tabindex]")?.focus();
    offer.hidden = !offered;
  }

  #runAgain(): void {
    const live = this.#live;
    if (!live) return;
    this.#host.navigate(writeLink(live.lab, { ...contentOf(live), scene: live.snapshot.scene }));
  }

  async #keep(): Promise<void> {
    if (!this.#live) return;
    this.#host.note({ run: await keptRun(this.#task, this.#live) });
    this.#offer("keep", false);
    this.#showKept();
  }

  #showKept(): void {
    const run = this.#host.answer()?.run;
    if (!run) return;
    const link = element("a", { href: run.link }, "The run that you will hand in");
    this.#kept.replaceChildren(link, `. ${run.readings.join("; ")}.`);
  }
}

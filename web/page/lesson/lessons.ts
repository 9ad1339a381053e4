import { button, element } from "../../dom.ts";
import { loadAsset } from "../../site.ts";
import type { Classroom, PageForLessons } from "./classroom.ts";
import type { LiveRun } from "./judge.ts";
import { isLessonLink, lessonIndex, lessonRoute, type ShippedLesson } from "./lesson-file.ts";
import { recallOpenLesson } from "./open-lesson.ts";

function shelfItem({ name, title, summary }: ShippedLesson): HTMLElement {
  const link = element("a", { href: `#${lessonRoute}?name=${name}` }, title);
  return element("li", {}, link, element("p", {}, summary));
}

/** The page's handle on lessons. The code that reads and shows them is fetched on first use. */
export class Lessons {
  readonly #page: PageForLessons;
  #classroom: Classroom | undefined;
  #live: LiveRun | undefined;

  constructor(page: PageForLessons) {
    this.#page = page;
    const open = isLessonLink(location.hash) ? undefined : recallOpenLesson();
    if (open) this.#enter().then((classroom) => classroom?.resume(open));
  }

  async openLink(hash: string): Promise<void> {
    await (await this.#enter())?.openLink(hash);
  }

  /** Returns false for a Markdown file that is a table of data. */
  async takeFile(file: File): Promise<boolean> {
    const classroom = await this.#enter();
    if (!(await classroom?.isLesson(file))) return false;
    await classroom?.openFile(file);
    return true;
  }

  /** To be told of each settled state of the open lab, and when there is none. */
  follow(live: LiveRun | undefined): void {
    this.#live = live;
    this.#classroom?.follow(live);
  }

  /** The gallery's list of lessons. */
  shelf(): HTMLElement {
    const list = element("ul");
    loadAsset(lessonIndex).then(
      (bytes) => list.append(...JSON.parse(new TextDecoder().decode(bytes)).map(shelfItem)),
      (error: Error) => list.replaceWith(element("p", {}, error.message)),
    );
    const pick = button("Open a lesson file", () => this.#pick());
    return element("section", { class: "lesson-shelf" }, element("h2", {}, "Lessons"), list, pick);
  }

  #pick(): void {
    const input = element("input", { type: "file", accept: ".md,.markdown,.txt" });
    input.addEventListener("change", async () => {
      const file = input.files?.[0];
      if (file) await (await this.#enter())?.openFile(file);
    });
    input.click();
  }

  async #enter(): Promise<Classroom | undefined> {
    const loaded = await import("./classroom.ts").catch(() => undefined);
    if (!loaded) this.#page.messages.show("The code for lessons could not be fetched.");
    else if (!this.#classroom) {
      this.#classroom = new loaded.Classroom(this.#page);
      this.#classroom.follow(this.#live);
    }
    return this.#classroom;
  }
}

import { Engine } from "../../engine/engine.ts";
import { loadAsset, loadEngine, loadLabs } from "../../site.ts";
import type { Messages } from "../messages.ts";
import { AnswerBook } from "./answers.ts";
import { type LessonText, looksLikeLesson, textOfFile, textOfLink } from "./fetch-lesson.ts";
import type { LiveRun } from "./judge.ts";
import { type Lesson, LessonMistake } from "./lesson.ts";
import { type OpenLesson, rememberOpenLesson } from "./open-lesson.ts";
import { LessonPanel } from "./panel.ts";
import { type Engines, readLesson } from "./read-lesson.ts";
import { otherHosts } from "./scene.ts";

export interface PageForLessons {
  messages: Messages;
  /** Opens a link of the page, as a new entry of the history or in place of the present one. */
  navigate(link: string, replace?: boolean): void;
}

/** Opens lessons, and holds the answers to all that this page has opened. */
export class Classroom {
  readonly #page: PageForLessons;
  readonly #books = new Map<string, AnswerBook>();
  /** By the file that each came from. */
  readonly #engines = new Map<string, Engine>();
  #open: { panel: LessonPanel; source: LessonText } | undefined;
  #live: LiveRun | undefined;
  #attempts = 0;

  constructor(page: PageForLessons) {
    this.#page = page;
    addEventListener("storage", ({ key }) => {
      if (key === this.#open?.panel.book.key) this.#open.panel.refresh();
    });
    addEventListener("beforeunload", (event) => {
      if ([...this.#books.values()].some(({ atRisk }) => atRisk)) event.preventDefault();
    });
  }

  readonly isLesson = looksLikeLesson;

  async openLink(hash: string): Promise<void> {
    const opened = await this.#load(() => textOfLink(hash, location.href, loadAsset));
    // The student may have gone elsewhere while the lesson was on its way.
    if (opened && location.hash === hash) this.#page.navigate(this.#sceneLink() ?? "#", true);
  }

  async openFile(file: File): Promise<void> {
    if (!(await this.#load(() => textOfFile(file)))) return;
    this.#page.messages.clear();
    this.#openScene();
  }

  /** After a reload, the lab is already as it was left. */
  async resume({ source, step }: OpenLesson): Promise<void> {
    await this.#load(async () => source, step);
  }

  follow(live: LiveRun | undefined): void {
    this.#live = live;
    this.#open?.panel.follow(live);
  }

  /** A lesson that is refused leaves the open one as it is. */
  async #load(fetchText: () => Promise<LessonText>, step?: number): Promise<boolean> {
    const attempt = ++this.#attempts;
    let source: LessonText | undefined;
    try {
      source = await fetchText();
      const engines = await this.#enginesFor(source.text);
      if (attempt !== this.#attempts) return false;
      this.#show(readLesson(engines, source.text), source, step);
      return true;
    } catch (error) {
      const file = error instanceof LessonMistake ? `${source?.name}. ` : "";
      this.#page.messages.show(`The lesson was not opened. ${file}${(error as Error).message}`);
      return false;
    }
  }

  async #enginesFor(text: string): Promise<Engines> {
    const labs = await loadLabs();
    for (const lab of labs) {
      if (this.#engines.has(lab.engine) || !text.includes(`#${lab.id}`)) continue;
      this.#engines.set(lab.engine, await Engine.create(await loadEngine(lab)));
    }
    return new Map(labs.map(({ id, engine }) => [id, this.#engines.get(engine)]));
  }

  #show(lesson: Lesson, source: LessonText, step: number | undefined): void {
    const { title } = lesson;
    const book = this.#books.get(title) ?? new AnswerBook(title, () => localStorage);
    this.#books.set(title, book);
    const panel = new LessonPanel(lesson, book, {
      base: source.base,
      messages: this.#page.messages,
      navigate: (link) => this.#page.navigate(link),
      go: (index) => this.#go(index),
      close: () => this.#close(),
    });
    // A teacher who drops the file again after an edit stays at the same step.
    const before = this.#open?.panel;
    panel.show(step ?? (before?.book === book ? before.step : 0));
    before?.element.remove();
    document.querySelector("main")?.before(panel.element);
    this.#open = { panel, source };
    rememberOpenLesson({ source, step: panel.step });
    panel.follow(this.#live);
    // A page that has only just loaded is read from its top.
    if (step === undefined && navigator.userActivation?.hasBeenActive) panel.focus();
  }

  #go(step: number): void {
    if (!this.#open) return;
    const { panel, source } = this.#open;
    const sceneAt = (index: number) => panel.lesson.steps[index]?.scene;
    // Steps that share a scene leave the lab as the student has it.
    if (sceneAt(step) !== sceneAt(panel.step) || !this.#live) this.#openScene(step);
    panel.show(step);
    panel.focus();
    rememberOpenLesson({ source, step });
  }

  /** A scene whose data lies on another host waits for a click on its link. */
  #sceneLink(step = this.#open?.panel.step ?? 0): string | undefined {
    const link = this.#open?.panel.lesson.steps[step]?.scene?.link;
    return link && otherHosts(link, location.href).length === 0 ? link : undefined;
  }

  #openScene(step?: number): void {
    const link = this.#sceneLink(step);
    if (link) this.#page.navigate(link);
  }

  #close(): void {
    this.#open?.panel.element.remove();
    this.#open = undefined;
    rememberOpenLesson(undefined);
  }
}

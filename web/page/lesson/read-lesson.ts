import type { Marked, Token } from "marked";
import type { Engine } from "../../engine/engine.ts";
import { InputError } from "../../input-error.ts";
import { linkedLab } from "../link.ts";
import { atLine, type Lesson, LessonMistake, type LessonScene, type Step } from "./lesson.ts";
import { lessonRoute } from "./lesson-file.ts";
import { checkMath, lessonMarkdown, type MathToken, stateOf } from "./markdown.ts";
import { isBullets, isQuestion, readQuestion, refuseStrayBullets } from "./read-question.ts";
import { readScene } from "./scene.ts";

const lessonVersion = 1;

/** Every lab by its id, with an engine for each that the lesson names. */
export type Engines = Map<string, Engine | undefined>;

/** A token at the top level, and what it takes to find the lines of those inside it. */
interface Block {
  token: Token;
  lineOf(token: Token): number;
}

const lineAt = (text: string, offset: number) => text.slice(0, offset).split("\n").length;

function checkVersion(text: string): void {
  const mark = /<!--\s*converge-lab lesson\s+(\S+?)\s*-->/.exec(text);
  if (!mark || Number(mark[1]) === lessonVersion) return;
  throw new LessonMistake(
    lineAt(text, mark.index),
    `The lesson is in format ${mark[1]}, and this release reads format ${lessonVersion}.`,
  );
}

/** The parser of Markdown would run out of stack. */
function checkNesting(text: string): void {
  const deep = /^(?:[ \t]*(?:>|[-*+][ \t])){100}/m.exec(text);
  if (!deep) return;
  throw new LessonMistake(lineAt(text, deep.index), "Quotations or lists are nested too deeply.");
}

function blocksOf(markdown: Marked, text: string): Block[] {
  let [offset, line] = [0, 1];
  return markdown.lexer(text).map((token) => {
    const start = Math.max(offset, text.indexOf(token.raw.split("\n", 1)[0] ?? "", offset));
    const first = line + lineAt(text.slice(offset, start), start) - 1;
    const end = start + (text.startsWith(token.raw, start) ? token.raw.length : 0);
    line += lineAt(text.slice(offset, end), end) - 1;
    offset = end;
    const lineOf = ({ raw }: Token) => {
      const within = token.raw.indexOf(raw.trim().split("\n", 1)[0] ?? "");
      return first + lineAt(token.raw, Math.max(0, within)) - 1;
    };
    return { token, lineOf };
  });
}

const isHeading = ({ token }: Block, depth: number) =>
  token.type === "heading" && token.depth === depth;
const isBlank = ({ token: { type, raw } }: Block) =>
  type === "space" || type === "def" || /^<!--(?:(?!-->).)*-->\s*$/s.test(raw);

class LessonReader {
  readonly #engines: Engines;
  readonly #labs: string[];
  readonly #markdown: Marked;
  readonly #timesAsked = new Map<string, number>();
  #scene: LessonScene | undefined;

  constructor(engines: Engines) {
    this.#engines = engines;
    this.#labs = [...engines.keys()];
    this.#markdown = lessonMarkdown(this.#labs);
  }

  read(text: string): Lesson {
    const [first, ...blocks] = blocksOf(this.#markdown, text).filter((block) => !isBlank(block));
    if (first?.token.type !== "heading" || first.token.depth !== 1 || !first.token.text) {
      const line = first?.lineOf(first.token) ?? 1;
      throw new LessonMistake(line, "A lesson begins with its title, such as “# Step sizes”.");
    }
    const sections: Block[][] = [];
    for (const block of blocks) {
      if (sections.length === 0 || isHeading(block, 1) || isHeading(block, 2)) sections.push([]);
      sections.at(-1)?.push(block);
    }
    const steps = sections.map((section) => this.#readStep(section));
    const opening = steps.find(({ scene }) => scene)?.scene;
    return {
      title: first.token.text,
      summary: blocks[0]?.token.type === "paragraph" ? blocks[0].token.text : "",
      steps: steps.map((step) => ({ ...step, scene: step.scene ?? opening })),
    };
  }

  #readStep(blocks: Block[]): Step {
    const scenes = blocks.map((block) => this.#inspect(block));
    this.#scene = scenes.find(Boolean) ?? this.#scene;
    const step: Step = { title: "Introduction", parts: [], scene: this.#scene };
    for (const [index, block] of blocks.entries()) {
      const { token } = block;
      if (token.type === "heading" && token.depth <= 2) {
        step.title = this.#markdown.parseInline(token.text, { async: false });
      } else {
        step.parts.push(this.#readPart(block, scenes[index] ?? this.#scene));
      }
    }
    return step;
  }

  #readPart({ token, lineOf }: Block, scene: LessonScene | undefined): Step["parts"][number] {
    const html = (tokens: Token[]) => this.#markdown.parser(tokens);
    if (!isQuestion(token)) {
      refuseStrayBullets(token, { lineOf });
      return { kind: "prose", html: html([token]) };
    }
    const question = readQuestion(token, { html, lineOf, scene });
    const times = (this.#timesAsked.get(question.id) ?? 0) + 1;
    this.#timesAsked.set(question.id, times);
    return { ...question, id: `${question.id}${times}` };
  }

  #readScene(link: string): LessonScene {
    const engine = this.#engines.get(linkedLab(link));
    if (engine) return readScene(engine, link);
    const labs = this.#labs.join(", ");
    throw new InputError(`There is no lab “${linkedLab(link)}”. The labs are ${labs}.`);
  }

  /** Tries every formula and lab state in a block, and returns its first state. */
  #inspect({ token: block, lineOf }: Block): LessonScene | undefined {
    const scenes: LessonScene[] = [];
    this.#markdown.walkTokens([block], (token) => {
      if (token.type.endsWith("-math")) atLine(lineOf(token), () => checkMath(token as MathToken));
      const link = token.type === "link" ? stateOf(token.href, this.#labs) : undefined;
      if (link === undefined || ["", lessonRoute].includes(linkedLab(link))) return;
      const scene = atLine(lineOf(token), () => this.#readScene(link));
      // A state in a hint or an explanation may be the solution.
      const bullets = isQuestion(block) && block.tokens.find(isBullets);
      if (!bullets || lineOf(token) < lineOf(bullets)) scenes.push(scene);
    });
    return scenes[0];
  }
}

/** Throws an InputError that names the line of the first mistake. */
export function readLesson(engines: Engines, text: string): Lesson {
  checkVersion(text);
  checkNesting(text);
  // What Quarto or Jekyll put above the title is passed over, and its lines still count.
  const body = text.replace(/^---\n.*?\n---\n/s, (matter) => matter.replace(/[^\n]/g, ""));
  return new LessonReader(engines).read(body);
}

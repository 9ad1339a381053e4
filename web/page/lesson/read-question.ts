import type { Token, Tokens } from "marked";
import type { LabInfo } from "../../engine/types.ts";
import { findParameter, parseNumber } from "../../engine/value-text.ts";
import { InputError } from "../../input-error.ts";
import { parseCondition, splitTolerance } from "./condition.ts";
import {
  atLine,
  type Check,
  LessonMistake,
  type LessonScene,
  type Question,
  type RawHtml,
  type Task,
} from "./lesson.ts";

// A quotation that begins with **Task** or **Question**. Its bullets say how it is marked.

export interface QuestionContext {
  html(tokens: Token[]): RawHtml;
  lineOf(token: Token): number;
  scene: LessonScene | undefined;
}

interface Bullet {
  key: string;
  text: string;
  html: RawHtml;
  line: number;
  ticked: boolean;
}

const opening = /^(?:\*\*|__)(Task|Question)\b/i;
const keys = {
  task: ["check", "vary", "vary while running", "hint", "why"],
  question: ["option", "answer", "unit", "hint", "why"],
};
const expected = {
  task: "Each bullet of a task begins with Check:, Vary:, Vary while running:, Hint: or Why:.",
  question: "Each bullet of a question begins with [ ], [x], Answer:, Unit:, Hint: or Why:.",
};

export const isQuestion = (token: Token): token is Tokens.Blockquote =>
  token.type === "blockquote" && opening.test(token.text.trimStart());

export const isBullets = (token: Token): token is Tokens.List =>
  token.type === "list" && !token.ordered;

/** Bullets that have slipped out of their quotation would be shown, answers and all. */
export function refuseStrayBullets(
  token: Token,
  { lineOf }: Pick<QuestionContext, "lineOf">,
): void {
  const lists = (token.type === "blockquote" ? (token.tokens ?? []) : [token]).filter(isBullets);
  const stray = lists
    .flatMap(({ items }) => items)
    .find(({ text }) => /^(Check|Answer):/.test(text));
  if (!stray) return;
  throw new LessonMistake(
    lineOf(stray),
    "This belongs in a quotation that begins with **Task** or **Question**, with > before every line.",
  );
}

function readBullet(item: Tokens.ListItem, { html, lineOf }: QuestionContext): Bullet {
  const whole = { text: item.text, html: html(item.tokens), line: lineOf(item) };
  if (item.task) return { ...whole, key: "option", ticked: item.checked === true };
  const [, key = "", text = ""] = /^([a-z ]+):(.*)$/is.exec(item.text) ?? [];
  return {
    ...whole,
    key: key.toLowerCase(),
    text: text.trim(),
    html: whole.html.replace(/^(<p>)?[^:]*:\s*/, "$1"),
    ticked: false,
  };
}

function single(bullets: Bullet[], key: string): Bullet | undefined {
  const [first, second] = bullets.filter((bullet) => bullet.key === key);
  if (second) throw new LessonMistake(second.line, `There can be only one “${key}” here.`);
  return first;
}

function readCheck(lab: LabInfo, { text, html, line }: Bullet): Check {
  const [, code = text, words] = /^`([^`]+)`(.*)$/s.exec(text) ?? [];
  if (words && /`[^`]*[=<>][^`]*`/.test(words)) {
    throw new LessonMistake(line, "Give each condition a “Check:” of its own.");
  }
  const label = words?.trim() ? html.replace(/<code>.*?<\/code>\s*/s, "") : undefined;
  return { condition: atLine(line, () => parseCondition(lab, code)), line, label };
}

function readKeys(lab: LabInfo, bullet: Bullet | undefined): string[] {
  if (!bullet || /^nothing\.?$/i.test(bullet.text)) return [];
  const named = bullet.text.split(/[\s,`.]+/).filter((key) => key !== "" && key !== "and");
  return atLine(bullet.line, () =>
    named.map((key) => {
      const { effect } = findParameter(lab, key);
      if (bullet.key === "vary" || effect === "live") return key;
      throw new InputError(`${key} cannot change during a run.`);
    }),
  );
}

function readTask(bullets: Bullet[], scene: LessonScene | undefined) {
  if (!scene) throw new InputError("A task needs a link to a lab, in it or before it.");
  const { lab } = scene;
  if (scene.changesDuringRun) {
    throw new InputError("The link of a task cannot hold changes during the run (key@step=…).");
  }
  const checks = bullets.filter(({ key }) => key === "check").map((at) => readCheck(lab, at));
  if (checks.length === 0) throw new InputError("A task needs a bullet that begins with “Check:”.");
  const [vary, live] = [single(bullets, "vary"), single(bullets, "vary while running")];
  const variedLive = readKeys(lab, live);
  const checked = checks.flatMap(({ condition: { left } }) =>
    left.of === "parameter" ? left.key : [],
  );
  const varied = [...new Set([...checked, ...readKeys(lab, vary), ...variedLive])];
  if (varied.length === 0 && !vary) {
    throw new InputError(
      "Say which settings the student may change: “Vary: KEY”, or “Vary: nothing”.",
    );
  }
  return { kind: "task", scene, checks, varied, variedLive } satisfies Partial<Task>;
}

function readAnswer(bullets: Bullet[]) {
  const [answer, unit] = [single(bullets, "answer"), single(bullets, "unit")];
  const options = bullets
    .filter(({ key }) => key === "option")
    .map(({ text, html, ticked }) => ({ text, label: html, right: ticked }));
  if (unit && !answer) throw new LessonMistake(unit.line, "A unit goes with “Answer:”.");
  if (answer && options.length > 0) {
    throw new LessonMistake(answer.line, "A question has either a number or options, not both.");
  }
  if (answer) {
    return atLine(answer.line, () => {
      const [text, tolerance] = splitTolerance(answer.text.replaceAll("`", ""));
      const value = parseNumber("The answer", text);
      return { kind: "number", value, tolerance, unit: unit?.text ?? "" } as const;
    });
  }
  if (options.length === 0) return { kind: "text" } as const;
  if (options.length < 2 || !options.some(({ right }) => right)) {
    throw new InputError("A choice needs two or more options, with [x] before each right one.");
  }
  if (new Set(options.map(({ text }) => text)).size < options.length) {
    throw new InputError("Two options of this question are the same.");
  }
  return { kind: "choice", options } as const;
}

export function readQuestion(quote: Tokens.Blockquote, context: QuestionContext): Question {
  const kind = /^\s*..task/i.test(quote.text) ? "task" : "question";
  const words = quote.tokens.filter((token) => !isBullets(token));
  const second = quote.text
    .trimStart()
    .split("\n")
    .slice(1)
    .find((line) => opening.test(line));
  if (second) {
    const line = context.lineOf({ type: "text", raw: second });
    throw new LessonMistake(line, "Leave an empty line, without >, between two questions.");
  }
  const bullets = quote.tokens
    .filter(isBullets)
    .flatMap(({ items }) => items.map((item) => readBullet(item, context)));
  const unknown = bullets.find(({ key }) => !keys[kind].includes(key));
  if (unknown) {
    throw new LessonMistake(unknown.line, `${expected[kind]} For a list of your own, use numbers.`);
  }

  const text = words
    .map(({ raw }) => raw)
    .join("")
    .trim();
  const marking = atLine(context.lineOf(quote), () =>
    kind === "task" ? readTask(bullets, context.scene) : readAnswer(bullets),
  );
  // A run that passed other checks, or in another scene, has not passed these.
  const terms =
    marking.kind === "task"
      ? [marking.scene.link, marking.varied, marking.checks.map(({ condition }) => condition.text)]
      : [];
  return {
    ...marking,
    id: JSON.stringify([marking.kind, text.replace(/\s+/g, " "), ...terms]),
    text,
    prompt: context.html(words),
    hint: single(bullets, "hint")?.html,
    why: single(bullets, "why")?.html,
  };
}

import { parseTypedNumber } from "../../engine/value-text.ts";
import { InputError } from "../../input-error.ts";
import { isWithin } from "./condition.ts";
import type { NumberQuestion, Question } from "./lesson.ts";

export interface KeptRun {
  /** Opens the run at the step at which it was checked. */
  link: string;
  readings: string[];
  /** The student's file, where it is too large to go in the link. */
  needsFile?: string;
}

export interface Answer {
  /** The question as it was typed, in case the lesson is later edited. */
  asked: string;
  typed?: string;
  chosen?: string[];
  run?: KeptRun;
  /** Whether the student has had the present answer checked. */
  checked?: boolean;
  tries?: number;
}

export type Outcome = "unanswered" | "answered" | "right" | "wrong";

export function typedNumber({ unit }: NumberQuestion, typed: string): number {
  const text = typed.trim();
  const bare = unit && text.endsWith(unit) ? text.slice(0, -unit.length) : text;
  const [, above = bare, below = "1"] = /^(.+)\/(.+)$/.exec(bare) ?? [];
  const read = (part: string) => parseTypedNumber("The answer", part.trim());
  return read(above) / read(below);
}

function isRightNumber(question: NumberQuestion, typed: string): boolean {
  try {
    return isWithin(typedNumber(question, typed), question.value, question.tolerance);
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

export const isGiven = ({ typed, chosen, run }: Partial<Answer> = {}) =>
  Boolean(typed?.trim() || chosen?.length || run);

export function outcomeOf(question: Question, answer: Answer | undefined): Outcome {
  if (!answer || !isGiven(answer)) return "unanswered";
  if (question.kind === "text") return "answered";
  if (question.kind === "task") return "right";
  const isRight =
    question.kind === "number"
      ? isRightNumber(question, answer.typed ?? "")
      : question.options.every(({ text, right }) => right === answer.chosen?.includes(text));
  return isRight ? "right" : "wrong";
}

type Answers = Record<string, Answer>;
const studentId = "student";

/** A student's answers to one lesson, in the browser's storage or, failing that, in memory. */
export class AnswerBook {
  readonly key: string;
  readonly #storage: () => Storage;
  #unsaved: Answers = {};

  /** Merely asking for the storage throws where it is forbidden. */
  constructor(title: string, storage: () => Storage) {
    this.key = `converge-lab/answers-1/${title}`;
    this.#storage = storage;
  }

  get answers(): Answers {
    const { [studentId]: _, ...answers } = this.#entries;
    return answers;
  }

  get student(): string {
    return this.#entries[studentId]?.typed ?? "";
  }

  set student(typed: string) {
    this.note({ id: studentId, text: "Name" }, { typed });
  }

  /** Whether a reload would lose something. */
  get atRisk(): boolean {
    return Object.keys(this.#unsaved).length > 0;
  }

  note({ id, text }: Pick<Question, "id" | "text">, change: Partial<Answer>): void {
    this.#unsaved[id] = { ...this.#entries[id], ...change, asked: text };
    try {
      this.#storage().setItem(this.key, JSON.stringify(this.#entries));
      this.#unsaved = {};
    } catch {
      // The answer stays in memory, and `atRisk` says so.
    }
  }

  clear(): void {
    this.#unsaved = {};
    if (Object.keys(this.#entries).length > 0) this.#storage().removeItem(this.key);
  }

  /** Read afresh each time, since another tab may have added to them. */
  get #entries(): Answers {
    try {
      return { ...JSON.parse(this.#storage().getItem(this.key) ?? "{}"), ...this.#unsaved };
    } catch {
      return { ...this.#unsaved };
    }
  }
}

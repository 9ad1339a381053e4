import type { Engine } from "../../engine/engine.ts";
import type { LabInfo, Values } from "../../engine/types.ts";
import { InputError } from "../../input-error.ts";
import type { DataSource } from "../data/source.ts";
import type { Condition, Tolerance } from "./condition.ts";

// A lesson as it has been read. See docs/lessons.md.

/** Made from the teacher's Markdown, and not yet sanitised. */
export type RawHtml = string;

export interface LessonScene {
  link: string;
  lab: LabInfo;
  /** One that holds the lab. It runs nothing, and says which values a change implies. */
  engine: Engine;
  values: Values;
  source: DataSource | undefined;
  changesDuringRun: boolean;
}

interface Asked {
  /** Stays the same while the question does, whatever else in the lesson is edited. */
  id: string;
  prompt: RawHtml;
  /** The prompt as it was typed. */
  text: string;
  hint?: RawHtml;
  /** Shown once the question has been answered. */
  why?: RawHtml;
}

export interface Check {
  condition: Condition;
  line: number;
  /** Shown in place of a condition that would give the answer away. */
  label?: RawHtml;
}

export interface Task extends Asked {
  kind: "task";
  scene: LessonScene;
  checks: Check[];
  /** The parameters that may differ from the scene's. */
  varied: string[];
  /** Those of them that may also change during the run. */
  variedLive: string[];
}

export interface NumberQuestion extends Asked {
  kind: "number";
  value: number;
  tolerance: Tolerance;
  unit: string;
}

export interface ChoiceQuestion extends Asked {
  kind: "choice";
  options: { text: string; label: RawHtml; right: boolean }[];
}

export interface TextQuestion extends Asked {
  kind: "text";
}

export type Question = Task | NumberQuestion | ChoiceQuestion | TextQuestion;

export interface Step {
  title: RawHtml;
  parts: (Question | { kind: "prose"; html: RawHtml })[];
  /** Its first lab state or, if it has none, the scene of the step before. */
  scene: LessonScene | undefined;
}

export interface Lesson {
  title: string;
  /** The first paragraph, as it was typed. */
  summary: string;
  steps: Step[];
}

export const questionsOf = ({ parts }: Step): Question[] =>
  parts.filter((part) => part.kind !== "prose");

export class LessonMistake extends InputError {
  constructor(line: number, message: string) {
    super(`Line ${line}: ${message}`);
  }
}

/** Gives the line to whatever the work finds wrong. */
export function atLine<T>(line: number, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof InputError) || error instanceof LessonMistake) throw error;
    throw new LessonMistake(line, error.message);
  }
}

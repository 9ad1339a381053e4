import type { Engine } from "../engine/engine.ts";
import type { FormulaEffect, FormulaReview, FormulaScene } from "../engine/formulas.ts";
import { InputError } from "../input-error.ts";
import type { Tables } from "./tables.ts";

// Questions about formulas leave the run alone, so a half-typed one cannot disturb the picture.

export type FormulaQuestion =
  | { about: "review"; scene: FormulaScene; key: string; text: string }
  | { about: "effect"; scene: FormulaScene };

export interface FormulaAnswers {
  review: FormulaReview;
  effect: FormulaEffect;
}

export type AskFormula = <Question extends FormulaQuestion>(
  question: Question,
) => Promise<FormulaAnswers[Question["about"]]>;

export async function answerFormula(
  engine: Engine,
  tables: Tables,
  question: FormulaQuestion,
): Promise<FormulaReview | FormulaEffect> {
  const { scene } = question;
  try {
    const data = await tables.get(engine.neededData(scene.lab, scene.values));
    if (question.about === "review") {
      return engine.formulas.review(scene, question.key, question.text, data?.table);
    }
    return data ? engine.formulas.effect(scene, data.table) : { columns: [] };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (question.about === "effect") return { columns: [] };
    return { latex: [], remarks: [], error: { message: error.message, begin: 0, end: 0 } };
  }
}

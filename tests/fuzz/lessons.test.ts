import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { outcomeOf } from "../../web/page/lesson/answers.ts";
import { holds, parseCondition } from "../../web/page/lesson/condition.ts";
import { questionsOf } from "../../web/page/lesson/lesson.ts";
import { readLesson } from "../../web/page/lesson/read-lesson.ts";
import { otherHosts } from "../../web/page/lesson/scene.ts";
import { engine } from "../support/bare-engine.ts";
import { edited, editsWith } from "./edits.ts";
import { fuzz, unlessRefused } from "./fuzz.ts";

const engines = new Map(engine.labs.map(({ id }) => [id, engine]));
const sample = fc.constantFrom("../fixtures/formats/lesson-1.md", "../../web/lessons/pca.md");
const pieces = [
  ...[
    "\n# ",
    "\n## ",
    "\n\n",
    "> ",
    "\n> - ",
    "- ",
    "**Task** ",
    "\n> **Question.** ",
    "[x] ",
    "*",
  ],
  ...[
    "Check: ",
    "Answer: ",
    "Vary: ",
    "`",
    "$",
    "$$",
    "\\",
    "\\frac{",
    "±",
    "<!--",
    "-->",
    "---\n",
  ],
  ...["[a](#pca?", "[", "](", "&data=x.csv", "```math\n", "|a|\n|-|\n", "<div>", "    ", "\r\n"],
];

fuzz(
  "a damaged lesson is read, or its mistake is named with a line",
  150,
  fc.tuple(sample, editsWith(pieces)),
  async ([path, edits]) => {
    const text = edited(readFileSync(new URL(path, import.meta.url), "utf8"), edits);
    const lesson = await unlessRefused(() => {
      try {
        return readLesson(engines, text);
      } catch (error) {
        const [, line] = /^Line (\d+): /.exec(error.message) ?? [];
        if (line >= 1 && line <= text.split(/\r\n?|\n/).length) throw error;
        throw new Error("The mistake has no line.", { cause: error });
      }
    }, text);
    const questions = lesson?.steps.flatMap(questionsOf) ?? [];
    assert.equal(new Set(questions.map(({ id }) => id)).size, questions.length);
    for (const { scene } of lesson?.steps ?? []) if (scene) otherHosts(scene.link, "file:///");
    for (const question of questions.filter(({ kind }) => kind === "number")) {
      assert.equal(outcomeOf(question, { typed: String(question.value) }), "right");
    }
  },
);

const [lab] = engine.labs;
const name = fc.constantFrom(
  "status",
  "step",
  "metric.step",
  "loss",
  ...lab.params.map(({ key }) => key),
);
const operator = fc.constantFrom("=", "==", "!=", "<", "≤", ">=");
const side = fc.oneof(
  name,
  fc.constantFrom("1", "0.9 * loss", "3 ± 2%", "1 +- 0.1", "converged", "true"),
);

fuzz(
  "a check is refused, or is met by no undefined quantity",
  300,
  fc.tuple(name, operator, side, editsWith([..."=<>±%*×e", "+-"])),
  async ([left, sign, right, edits]) => {
    const text = edited(`${left} ${sign} ${right}`, edits);
    const condition = await unlessRefused(() => parseCondition(lab, text), text);
    if (!condition) return;
    assert.equal(
      holds(condition, () => undefined),
      false,
    );
    if (!("word" in condition.right))
      assert.equal(
        holds(condition, () => NaN),
        false,
      );
  },
);

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { outcomeOf } from "../../../web/page/lesson/answers.ts";
import { lab } from "../../support/lab.ts";
import { attempt, questions, read, verdictAtEnd } from "./support.ts";

const folder = new URL("../../../web/lessons/", import.meta.url);
const metricsOf = async (id, options) => (await lab.run(id, options)).metrics;

// For each task in turn, settings that pass and settings that only come near.
const solutions = {
  "gradient-descent": {
    tasks: [
      [{ learning_rate: 0.98 }, { learning_rate: 1 }],
      [{ learning_rate: 2 / 2.2 }, { learning_rate: 0.95 }],
      [{ optimizer: "heavy-ball", learning_rate: 1.6, momentum: 0.7 }, { optimizer: "newton" }],
      [
        { optimizer: "heavy-ball", momentum: 0.9 },
        { optimizer: "heavy-ball", momentum: 0.1 },
      ],
    ],
    numbers: async () => [2 / 8, 2 / (0.2 + 2)],
  },
  pca: {
    tasks: [
      [{ standardize: true }, { components: 3 }],
      [{ components: 13 }, { components: 12 }],
      [{ variance_ratio: Math.sqrt(0.7) }, { variance_ratio: 0.9 }],
    ],
    numbers: async () => [100 * (await metricsOf("pca", { params: { components: 1 } })).explained],
  },
  mcmc: {
    tasks: [
      [{ step_size: 1.5 }, { step_size: 0.5 }],
      [{ sampler: "tempering" }, { temperature: 4 }],
    ],
    async numbers() {
      const { mcse, naive_error } = await metricsOf("mcmc", { preset: "double-well" });
      return [mcse / naive_error, 10 ** 2];
    },
  },
};

for (const file of readdirSync(folder)) {
  const name = file.replace(".md", "");
  const asked = (kind) =>
    questions(read(readFileSync(new URL(file, folder), "utf8"))).filter((one) => one.kind === kind);

  test(`each task of the lesson on ${name} can be passed, and is not by waiting`, async () => {
    const tasks = asked("task");
    assert.equal(tasks.length, solutions[name].tasks.length);
    for (const [index, task] of tasks.entries()) {
      const [right, near] = solutions[name].tasks[index];
      assert.equal((await attempt(task)).verdict().passed, false, task.text);
      assert.equal((await verdictAtEnd(task)).passed, false, task.text);
      assert.equal((await verdictAtEnd(task, near)).passed, false, task.text);
      assert.equal((await verdictAtEnd(task, right)).passed, true, task.text);
    }
  });

  test(`the numbers that the lesson on ${name} expects are right`, async () => {
    const numbers = await solutions[name].numbers();
    assert.deepEqual(
      asked("number").map((question, index) => outcomeOf(question, { typed: `${numbers[index]}` })),
      numbers.map(() => "right"),
    );
  });
}

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertClose, lab, needsSharedData, readText, sharedData } from "../../support/lab.ts";

const run = (options) => lab.run("gradient-descent", options);
const codes = (result) => result.notices.map(({ code }) => code);

async function assertWeights(options, expected, tolerance) {
  const result = await run(options);
  assert.equal(result.status, "converged");
  assertClose(result.tables.weights.value, expected, tolerance);
  return result;
}

test("the double well ends in its shallow valley, and says so", async () => {
  const { params } = await run({ preset: "double-well", steps: 0 });
  assert.deepEqual([params.start, params.learning_rate], [[2.45269774], 1 / 76.914552]);
  const result = await assertWeights({ preset: "double-well" }, [1.64178353], 1e-8);
  assert.deepEqual(codes(result), ["local-minimum"]);
});

test("exam hours give the reference coefficients with every exact optimiser", async () => {
  const expected = [-4.07771343, 1.50464543];
  await assertWeights({ preset: "exam-hours" }, expected, 2e-8);
  for (const optimizer of ["plain", "heavy-ball", "nesterov", "line-search", "newton", "adam"]) {
    await assertWeights({ params: { objective: "logistic", optimizer } }, expected, 2e-8);
  }
});

test("each preset ends as its description says", async () => {
  const endings = {
    bowl: ["converged"],
    "too-fast": ["diverged", "diverged"],
    race: ["converged"],
    rosenbrock: ["converged"],
    saddle: ["finished", "saddle"],
    "line-fit": ["converged"],
    ridge: ["converged"],
    separable: ["finished", "separable"],
    sgd: ["finished", "noise-floor"],
  };
  for (const [preset, ending] of Object.entries(endings)) {
    const result = await run({ preset });
    assert.deepEqual([result.status, ...codes(result)], ending, preset);
  }
});

// From scikit-learn: Ridge(alpha = λ) and LogisticRegression(C = 1/(2λ)).
test("fits to Iris and the penguins match scikit-learn", async () => {
  const cases = [
    [
      { objective: "ridge", dataset: "iris", lambda: 10 },
      [-0.4181108544, -0.0357617225, 0.0705485502, 0.4286113408],
    ],
    [
      { objective: "logistic", dataset: "iris" },
      [-42.637803813, -2.4652201952, -6.6808870141, 9.4293851539, 18.2861368879],
    ],
    [
      { objective: "logistic", dataset: "iris", positive_class: "setosa", lambda: 1 },
      [6.1383282577, -0.4208321913, 0.7191235198, -1.9932414761, -0.8223790064],
    ],
    [
      { objective: "logistic", dataset: "penguins" },
      [-56.1174039882, 0.1076295477, 2.0315155959, -0.0324743954, 0.0055120259],
    ],
  ];
  for (const [params, expected] of cases) await assertWeights({ params }, expected, 1e-7);
});

test("setosa is separable from the other irises", async () => {
  const params = { objective: "logistic", dataset: "iris", positive_class: "setosa" };
  const result = await run({ params });
  assert.equal(result.status, "finished");
  assert.ok(codes(result).includes("separable"));
});

test("a file alone gives Longley's certified coefficients", needsSharedData, async () => {
  const text = readFileSync(join(sharedData, "nist/linear/Longley.dat"), "utf8");
  const certified = [...text.matchAll(/^\s+B\d\s+(\S+)/gm)].map((match) => Number(match[1]));
  const rows = text
    .slice(text.lastIndexOf("Data:") + "Data:".length)
    .trim()
    .split("\n");
  const data = await readText(rows.map((row) => row.trim().split(/\s+/).join(",")).join("\n"));
  const { status, tables } = await run({ data });
  assert.equal(status, "converged");
  const ratios = tables.weights.value.map((value, index) => value / certified[index]);
  assertClose(ratios, Array(7).fill(1), 1e-8);
});

test("readings without a heading give the line through x and y, in any layout", async () => {
  for (const layout of [
    (x, y) => [x, y, 0.3 + x / 100],
    (x, y) => [x, 0.1, y, 0.3 + x / 100],
    (x, y) => [x, y, 0.1, 0.3 + x / 100],
  ]) {
    const rows = [2, 3.5, 5, 8, 9, 12].map((x) => layout(x, 1 + 2 * x).join(","));
    const result = await assertWeights({ data: await readText(rows.join("\n")) }, [1, 2], 1e-7);
    assert.ok(codes(result).includes("columns-guessed"));
  }
});

test("classes that differ only in capitals are pointed out", async () => {
  const data = await readText("x,passed\n1,no\n2,yes\n3,no\n4,Yes\n5,yes\n6,no");
  assert.ok(
    codes(await run({ data, params: { objective: "logistic" } })).includes("lookalike-classes"),
  );
});

test("heavy ball needs a sixth of plain descent's steps in the race", async () => {
  const [plain, heavyBall] = (await run({ preset: "race" })).tables.race.steps;
  assert.equal(Math.round(plain / heavyBall), 6);
});

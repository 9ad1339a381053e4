import assert from "node:assert/strict";
import { test } from "node:test";
import { assertClose, lab, readText } from "../support/lab.ts";

test("a sweep of ε on one link follows the closed form", async () => {
  const data = await readText("from,to\nA,B\n");
  const options = { data, parameter: "epsilon", from: 0.1, to: 0.9, points: 5, repeats: 2 };
  const { values, metrics, converged, runs } = await lab.sweep("pagerank", options);
  assert.deepEqual(values, [0.1, 0.3, 0.5, 0.7, 0.9]);
  // B's score is (2 − ε)/(3 − ε), and no seed can change it.
  assertClose(
    metrics.top_score.mean,
    values.map((epsilon) => (2 - epsilon) / (3 - epsilon)),
    1e-9,
  );
  assert.deepEqual(metrics.top_score.error, [0, 0, 0, 0, 0]);
  assert.deepEqual(converged, [2, 2, 2, 2, 2]);
  assert.equal(new Set(runs.map(({ seed }) => seed)).size, 10);
});

test("error bars over seeds cover the theory, and each run can be had again", async () => {
  const params = { target: "double-well", sampler: "tempering", length: 5000 };
  const options = { params, parameter: "temperature", from: 1, to: 4, points: 2, repeats: 12 };
  const { metrics, runs } = await lab.sweep("mcmc", { ...options, metric: "mean" });
  assert.deepEqual(Object.keys(metrics), ["mean"]);
  const { mean, error, theory } = metrics.mean;
  assertClose(theory, [-1.77437928, -1.10205537], 1e-7);
  for (const point of [0, 1]) assertClose(mean[point], theory[point], 4 * error[point]);

  const hot = runs.filter(({ point }) => point === 1).map((run) => run.metrics.mean);
  const squares = hot.reduce((sum, value) => sum + (value - mean[1]) ** 2, 0);
  assertClose(error[1], Math.sqrt(squares / 11 / 12), 1e-14);
  const again = await lab.run("mcmc", {
    params: { ...params, temperature: 4 },
    seed: runs[1].seed,
  });
  assert.equal(again.metrics.mean, hot[0]);
});

test("runs that do not converge are counted and reported", async () => {
  const { converged, notices } = await lab.sweep("gradient-descent", {
    params: { objective: "quadratic", optimizer: "plain" },
    ...{ parameter: "learning_rate", from: 0.05, to: 5, points: 2, repeats: 1, log: true },
  });
  assert.deepEqual(converged, [1, 0]);
  assert.deepEqual(
    notices.map(({ code }) => code),
    ["not-converged"],
  );
});

test("a whole-number parameter takes each value once, and a signal ends the sweep", async () => {
  const cancel = new AbortController();
  const { values, runs, notices } = await lab.sweep("pca", {
    ...{ parameter: "components", from: 1, to: 4, points: 20, signal: cancel.signal },
    onProgress: (done) => done === 5 && cancel.abort(),
  });
  assert.deepEqual([values, runs.length, notices[0].code], [[1, 2, 3, 4], 5, "cancelled"]);
});

test("the number of workers changes nothing, on bundled data or one's own", async () => {
  const plan = { parameter: "epsilon", from: 0.1, to: 0.9, points: 4, repeats: 2 };
  const params = { surfer_moves: 1000 };
  for (const scene of [{ preset: "les-miserables" }, { data: await readText("a,b\nA,B\nB,C\n") }]) {
    const on = (workers) => lab.sweep("pagerank", { ...scene, ...plan, params, workers });
    assert.deepEqual(await on(3), await on(1));
  }
});

test("a signal ends the workers in mid-run", async () => {
  const plan = { parameter: "temperature", from: 1, to: 2, workers: 2 };
  const params = { length: 1e7, sampler: "hmc" };
  const { runs } = await lab.sweep("mcmc", { ...plan, params, signal: AbortSignal.timeout(200) });
  assert.deepEqual(runs, []);
});

for (const [options, cause] of [
  [{ workers: 0 }, /from 1 to 8/],
  [{ metric: "absent", workers: 2 }, /no metric “absent”/],
  [{ parameter: "directed" }, /not a number/],
  [{ to: 2 }, /between 0 and 1/],
  [{ from: 0, log: true }, /above 0/],
  [{ points: 1e9 }, /from 2 to 200/],
  [{ metric: "absent" }, /no metric “absent”/],
]) {
  test(`a sweep with ${JSON.stringify(options)} is refused`, () =>
    assert.rejects(
      lab.sweep("pagerank", { parameter: "epsilon", from: 0.1, to: 0.5, ...options }),
      {
        name: "InputError",
        message: cause,
      },
    ));
}

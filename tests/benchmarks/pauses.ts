import { InputError } from "../../web/input-error.ts";
import { engine, tables } from "../support/bare-engine.ts";
import { clumps, ringing, web } from "../support/datasets.ts";
import { readMnist } from "../support/mnist.ts";
import { threadSeconds } from "../support/timing.ts";

// The worker hears Pause and the sliders between its calls to the engine, so the longest call is
// the longest that a student waits.

const budgetMs = 100;
const mostSecondsOfSteps = 0.3;

/** Through a preparation, the first steps, and a picture of each. */
async function longestCall(lab, values) {
  // A curve fit has its longest steps at its end, where the errors are found.
  const secondsOfSteps = lab === "curve-fit" ? 10 : mostSecondsOfSteps;
  const longest = { ms: 0, call: "" };
  const timed = (call, work) => {
    const before = threadSeconds();
    const result = work();
    const ms = 1000 * (threadSeconds() - before);
    if (ms > longest.ms) Object.assign(longest, { ms, call });
    return result;
  };
  const table = (await tables.get(engine.neededData(lab, values)))?.table;
  let run = null;
  const picture = () => timed("picture", () => [run.report(), run.tables(100), run.figures(false)]);
  try {
    run = timed("start", () => engine.start({ lab, values, seed: 1 }, table));
    while (!run.ready) timed("prepare", () => run.prepare());
    picture();
    const end = threadSeconds() + secondsOfSteps;
    while (run.status === "running" && threadSeconds() < end) {
      if (timed("step", () => run.anticipate())) timed("step", () => run.advance(1));
    }
    picture();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  run?.dispose();
  return longest;
}

/** Every preset, and the first with each of its sizes at the most that it allows. */
function* builtInScenes({ id, presets, params }) {
  for (const preset of presets) yield [preset.id, engine.presetValues(id, preset.id)];
  const values = engine.presetValues(id);
  const shown = engine.shownKeys(id, values);
  for (const { key, type, max } of params) {
    if (type !== "integer" || !shown.includes(key)) continue;
    yield [`${key}=${max}`, engine.changedValues(id, values, { [key]: max })];
  }
}

const largeData = [
  ["10⁶ rows", () => clumps(1e6, 2), (id) => id !== "pagerank"],
  ["MNIST", () => readMnist(60_000), (id) => /pca|k-means|neural|low-rank|classif/.test(id)],
  ["10⁷ links", () => web(1e6), (id) => id === "pagerank"],
];

const graphTopics = ["matrices", "spectrum", "walks", "springs"].flatMap((topic) =>
  [false, true].map((complement) => ({ topic, complement })),
);
const matrixViews = [
  "map",
  "eigenvectors",
  "svd",
  "subspaces",
  "gram-schmidt",
  "projection",
  "solve",
];

const wave = { ready_model: "oscillation" };

/** Data of the most that one lab takes, and the settings to try it with. */
const dataAtLimits = [
  ["graph-spectra", "500 nodes", () => web(500), graphTopics],
  ["power-method", "500 × 500", () => clumps(500, 499), [{}]],
  ["markov-chain", "100 × 100", () => clumps(100, 99), [{ rescale: "columns" }]],
  ["covariance", "100 columns", () => clumps(2000, 99), [{}]],
  ["matrix", "70 × 70", () => clumps(70, 69), matrixViews.map((view) => ({ view }))],
  ["matrix", "200 × 25", () => clumps(200, 24), matrixViews.map((view) => ({ view }))],
  ["tomography", "a picture", () => clumps(50, 49), [{ size: 50, lambda: 100 }]],
  // The most for contours, for traced limits, and for a fit.
  ["curve-fit", "800 points", () => ringing(800), [wave]],
  ["curve-fit", "5,000 points", () => ringing(5000), [wave]],
  ["curve-fit", "200,000 points", () => ringing(200_000), [wave, { ...wave, data_kind: "counts" }]],
  ["curve-fit", "errors in x", () => ringing(20_000, { dx: 0.02, dy: 1 }), [wave]],
];

export default async function () {
  const found = [];
  const measure = async (lab, scene, values) => {
    let longest = await longestCall(lab, values);
    // Code runs slowly until the browser has compiled it well.
    if (longest.ms > budgetMs / 2) longest = await longestCall(lab, values);
    found.push({ lab, scene, ...longest });
  };
  for (const lab of engine.labs) {
    for (const [scene, values] of builtInScenes(lab)) await measure(lab.id, scene, values);
  }
  for (const [name, make, suits] of largeData) {
    tables.setOwn(await make());
    for (const { id, params } of engine.labs) {
      if (!suits(id) || !params.some(({ key }) => key === "dataset")) continue;
      await measure(id, name, engine.ownDataValues(id, engine.presetValues(id)));
    }
  }
  for (const [id, name, make, settings] of dataAtLimits) {
    if (!engine.labs.some((lab) => lab.id === id)) continue;
    tables.setOwn(make());
    const values = engine.ownDataValues(id, engine.presetValues(id));
    for (const changes of settings) {
      await measure(
        id,
        `${name} ${JSON.stringify(changes)}`,
        engine.changedValues(id, values, changes),
      );
    }
  }
  found.sort((a, b) => b.ms - a.ms);
  console.log(`The longest call to the engine, in the worst of ${found.length} scenes`);
  for (const { lab, scene, call, ms } of found.filter(
    ({ ms }, at) => at < 8 || ms > budgetMs / 2,
  )) {
    console.log(`  ${ms.toFixed(0).padStart(5)} ms  ${lab}, ${scene}: ${call}`);
  }
  return { name: "pauses", ratio: budgetMs / found[0].ms, target: 1 };
}

import { afterEach } from "node:test";
import { headlessUi, svgOptions } from "../../web/tools/headless-ui.ts";
import { engine, loadAsset, tables } from "./bare-engine.ts";

// Runs for tests, with figures, which the public API leaves out.

export { engine, tables };

const ui = await headlessUi(loadAsset);
const started = [];

afterEach(() => {
  for (const run of started.splice(0)) run.dispose();
});

export async function start(lab, values, changes = []) {
  const data = await tables.get(engine.neededData(lab, values));
  const run = engine.start({ lab, values, seed: 1, changes }, data?.table);
  started.push(run);
  run.advance(0);
  return run;
}

/** All the numbers of a run. */
export function outcome(run) {
  const { sentence, metrics } = run.report();
  return { step: run.step, status: run.status, sentence, metrics, tables: run.tables(50) };
}

/** Each figure as SVG. */
export function drawings(run) {
  ui.receiveFigures(run.figures(true), 0);
  return ui.figureIds().map((id) => ui.svg(id, svgOptions));
}

/** Each figure's numbers, as the page lists them. */
export function figureTables(run, mostRows) {
  ui.receiveFigures(run.figures(true), 0);
  return ui.figureIds().map((id) => ({ id, tables: ui.tables(id, mostRows) }));
}

import type { LoadAsset } from "../assets.ts";
import type { Engine } from "../engine/engine.ts";
import { defaultSeed } from "../engine/types.ts";
import { Tables } from "../worker/tables.ts";
import { headlessUi, svgOptions } from "./headless-ui.ts";

const secondsWatched = 8;

/** Each lab's main figure, some way into its first scene, in light and dark. */
export async function thumbnails(
  engine: Engine,
  loadAsset: LoadAsset,
): Promise<[string, string][]> {
  const ui = await headlessUi(loadAsset);
  const tables = new Tables(engine, loadAsset);
  const files: [string, string][] = [];
  for (const { id } of engine.labs) {
    const values = engine.presetValues(id);
    const data = await tables.get(engine.neededData(id, values));
    const run = engine.start({ lab: id, values, seed: defaultSeed }, data?.table);
    run.advance(0);
    run.advance(Math.ceil(secondsWatched * run.pace));
    ui.receiveFigures(run.figures(true), 0);
    run.dispose();
    for (const dark of [false, true]) {
      const svg = ui.svg(ui.figureIds()[0], { ...svgOptions, dark, marksOnly: true });
      files.push([`thumbnails/${id}-${dark ? "dark" : "light"}.svg`, svg]);
    }
  }
  return files;
}

import { encode } from "fast-png";
import createUi from "#ui";
import type { LoadAsset } from "../assets.ts";
import type { Engine } from "../engine/engine.ts";
import { defaultSeed } from "../engine/types.ts";
import { instantiate } from "../instantiate.ts";
import { fontFiles, type SvgOptions } from "../stage/types.ts";
import { Tables } from "../worker/tables.ts";

const secondsWatched = 8;

function encodePicture(width: number, height: number, data: Uint8Array): string {
  return `data:image/png;base64,${Buffer.from(encode({ width, height, data })).toString("base64")}`;
}

/** Each lab's main figure, some way into its first scene, in light and dark. */
export async function thumbnails(
  engine: Engine,
  loadAsset: LoadAsset,
): Promise<[string, string][]> {
  const module = await instantiate(createUi, await WebAssembly.compile(await loadAsset("ui.wasm")));
  // Only the width of such text matters here.
  const estimate = (text: string, size: number) => ({
    width: Math.ceil((text.length * size) / 2),
    height: 0,
    coverage: [],
  });
  const ui = new module.Ui(
    await loadAsset(fontFiles.regular),
    await loadAsset(fontFiles.semibold),
    estimate,
  );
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
      const options: SvgOptions = { width: 440, height: 400, dark, marksOnly: true, encodePicture };
      files.push([`thumbnails/${id}-${dark ? "dark" : "light"}.svg`, ui.svg("", options)]);
    }
  }
  return files;
}

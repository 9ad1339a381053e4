import { encode } from "fast-png";
import createUi, { type Ui } from "#ui";
import type { LoadAsset } from "../assets.ts";
import { instantiate } from "../instantiate.ts";
import { fontFiles, type SvgOptions } from "../stage/types.ts";

export const svgOptions: SvgOptions = {
  width: 440,
  height: 400,
  dark: false,
  marksOnly: false,
  encodePicture: (width, height, data) =>
    `data:image/png;base64,${Buffer.from(encode({ width, height, data })).toString("base64")}`,
};

/** The UI module under Node, where it can draw figures as SVG. */
export async function headlessUi(loadAsset: LoadAsset): Promise<Ui> {
  const module = await instantiate(createUi, await WebAssembly.compile(await loadAsset("ui.wasm")));
  // With no browser to draw text that our font lacks, its width is estimated.
  const estimate = (text: string, size: number) => ({
    width: Math.ceil((text.length * size) / 2),
    height: 0,
    coverage: [],
  });
  return new module.Ui(
    await loadAsset(fontFiles.regular),
    await loadAsset(fontFiles.semibold),
    estimate,
  );
}

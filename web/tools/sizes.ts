import { basename } from "node:path";
import { gzipSync } from "node:zlib";
import type { Metafile } from "esbuild";
import type { LabInfo } from "../engine/types.ts";
import { fontFiles } from "../stage/types.ts";
import type { Files } from "./paths.ts";

const mostForFirstLab = 1e6;
const mostForSingleFile = 6e6;

const megabytes = (bytes: number) => `${(bytes / 1e6).toFixed(3)} MB`;

/** The scripts with all that they import at once. */
function withImports(names: string[], { outputs }: Metafile): string[] {
  const found = new Set(names);
  for (const name of found) {
    const output = Object.entries(outputs).find(([path]) => basename(path) === name)?.[1];
    for (const { path, kind } of output?.imports ?? []) {
      if (kind === "import-statement") found.add(basename(path));
    }
  }
  return [...found];
}

/** KaTeX's fonts, by the class that calls for each. */
const mathFonts = {
  katex: "Main-Regular",
  mathnormal: "Math-Italic",
  mathbf: "Main-Bold",
  mathit: "Main-Italic",
  boldsymbol: "Math-BoldItalic",
  "mathbb|amsrm": "AMS-Regular",
  mathcal: "Caligraphic-Regular",
  mathsf: "SansSerif-Regular",
  mathtt: "Typewriter-Regular",
  "small-op|delimsizing size1|delim-size1": "Size1-Regular",
  "large-op|delimsizing size2": "Size2-Regular",
  "delimsizing size3": "Size3-Regular",
  "delimsizing size4|delim-size4": "Size4-Regular",
};

/** What a lab's first scene may fetch on a first visit, data aside. */
function firstFiles(lab: LabInfo, files: Files, metafile: Metafile): string[] {
  const notes = `notes/${lab.id}.html`;
  const fonts = Object.entries(mathFonts)
    .filter(([classes]) => new RegExp(`\\b(${classes})\\b`).test(String(files.get(notes))))
    .map(([, font]) => `fonts/KaTeX_${font}.woff2`);
  const typesets = lab.params.some(
    ({ type, placement }) => type === "formula" && placement === "first",
  );
  const typesetter = [...files.keys()].filter((path) => typesets && /^katex-.*js$/.test(path));
  return [
    ...withImports(["boot.js", "main.js", "engine-worker.js", ...typesetter], metafile),
    ...["style.css", "icon.svg", "labs.json", "ui.wasm"],
    ...[`labs/${lab.id}.json`, `engines/${lab.id}.wasm`, notes],
    ...Object.values(fontFiles),
    ...fonts,
  ];
}

/** Prints the two sizes that are promised, and throws if either is over its limit. */
export function checkSizes(labs: LabInfo[], files: Files, metafile: Metafile, single: string) {
  const zipped = new Map<string, number>();
  const sizeOf = (path: string) => {
    if (!zipped.has(path)) zipped.set(path, gzipSync(files.get(path) as Uint8Array).length);
    return zipped.get(path) as number;
  };
  const costs = labs.map((lab) => ({
    id: lab.id,
    bytes: firstFiles(lab, files, metafile).reduce((sum, path) => sum + sizeOf(path), 0),
  }));
  const dearest = costs.reduce((most, cost) => (cost.bytes > most.bytes ? cost : most));
  const singleBytes = Buffer.byteLength(single);
  console.log(`A first lab: at most ${megabytes(dearest.bytes)} gzipped (${dearest.id})`);
  console.log(`The single file: ${megabytes(singleBytes)}`);
  if (dearest.bytes > mostForFirstLab || singleBytes > mostForSingleFile) {
    throw new Error(
      `The limits are ${megabytes(mostForFirstLab)} and ${megabytes(mostForSingleFile)}.`,
    );
  }
}

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import subsetFont from "subset-font";
import { fontFiles } from "../stage/types.ts";
import { root } from "./paths.ts";

// Latin, Greek, punctuation, scripts above and below the line, arrows and mathematics.
const ranges: [first: number, last: number][] = [
  [0x20, 0x17f],
  [0x391, 0x3c9],
  [0x2010, 0x2044],
  [0x2070, 0x208e],
  [0x2190, 0x2194],
  [0x2202, 0x2265],
];
const extras = "ᵀᵗᵏᵈˢϕϑϵℓ€✓";

/** Source Sans 3, cut down. Its licence reserves that name for the whole font. */
export async function subsetFonts(): Promise<[path: string, bytes: Buffer][]> {
  const characters = ranges.flatMap(([first, last]) =>
    Array.from({ length: last - first + 1 }, (_, offset) => String.fromCodePoint(first + offset)),
  );
  const subset = async (path: string, weight: string): Promise<[string, Buffer]> => {
    const whole = await readFile(
      join(root, `node_modules/source-sans/TTF/SourceSans3-${weight}.ttf`),
    );
    const options = { targetFormat: "sfnt", noLayoutClosure: true } as const;
    return [path, await subsetFont(whole, characters.join("") + extras, options)];
  };
  return [await subset(fontFiles.regular, "Regular"), await subset(fontFiles.semibold, "Semibold")];
}

import { join } from "node:path";
import { bundledFiles } from "../../web/tools/datasets.ts";
import { subsetFonts } from "../../web/tools/fonts.ts";
import { root, writeInto } from "../../web/tools/paths.ts";

// Puts beside the sanitized modules what they need of the site.

const folder = join(root, "build/sanitized");
for (const [path, font] of await subsetFonts()) await writeInto(folder, path, font);
for (const [id, csv] of bundledFiles()) await writeInto(folder, `data/${id}.csv`, csv);

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { build } from "esbuild";
import { bundledFiles } from "./datasets.ts";
import { dist, publish, root } from "./paths.ts";

// The part of dist/ that needs no browser: engine, data, JavaScript API and command line.

await publish("engine.wasm", await readFile(join(root, "build/engine.wasm")));
const imports = { "#engine": { types: "./types/engine-module.d.ts" } };
await publish("package.json", `${JSON.stringify({ type: "module", imports })}\n`);
for (const [id, csv] of bundledFiles()) await publish(`data/${id}.csv`, csv);

await build({
  absWorkingDir: root,
  entryPoints: { "converge-lab": "web/api/converge-lab.ts", cli: "web/cli/main.ts" },
  outdir: dist,
  bundle: true,
  format: "esm",
  target: "es2023",
  external: ["node:*", "fs", "path"],
});

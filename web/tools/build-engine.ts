import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { build, type Plugin } from "esbuild";
import { bundledFiles } from "./datasets.ts";
import { dist, publish, root, sqliteModule } from "./paths.ts";

// The part of dist/ that needs no browser: engine, data, JavaScript API and command line.

await publish("engine.wasm", await readFile(join(root, "build/engine.wasm")));
await publish("sqlite3.wasm", await readFile(sqliteModule));
const imports = { "#engine": { types: "./types/engine-module.d.ts" } };
await publish("package.json", `${JSON.stringify({ type: "module", imports })}\n`);
for (const [id, csv] of bundledFiles()) await publish(`data/${id}.csv`, csv);

/** SQLite names workers that are neither used nor shipped, and a user's bundler would look for them. */
const withoutSqliteWorkers: Plugin = {
  name: "without-sqlite-workers",
  setup(bundler) {
    bundler.onLoad({ filter: /sqlite-wasm[\\/]dist[\\/].*\.mjs$/ }, async ({ path }) => ({
      contents: (await readFile(path, "utf8")).replaceAll("import.meta.url", "undefined"),
    }));
  },
};

await build({
  absWorkingDir: root,
  entryPoints: {
    "converge-lab": "web/api/converge-lab.ts",
    cli: "web/cli/main.ts",
    "sweep-worker": "web/worker/sweep-worker.ts",
  },
  outdir: dist,
  bundle: true,
  format: "esm",
  target: "es2023",
  external: ["node:*", "fs", "path"],
  plugins: [withoutSqliteWorkers],
});

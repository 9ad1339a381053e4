import { readFile } from "node:fs/promises";
import { relative } from "node:path";
import { type BuildOptions, build, type Metafile, type Plugin } from "esbuild";
import { type Files, root, site } from "./paths.ts";

const pageEntries = {
  main: "web/page/main.ts",
  "engine-worker": "web/worker/engine-worker.ts",
  "read-worker": "web/page/data/read-worker.ts",
  "sql-worker": "web/page/data/sql/sql-worker.ts",
  "summary-worker": "web/page/data/panel/summary-worker.ts",
  "sweep-worker": "web/worker/sweep-worker.ts",
};

/** KaTeX lists each font in three formats, and every browser that can run the labs takes WOFF2. */
const onlyWoff2: Plugin = {
  name: "only-woff2",
  setup(bundler) {
    bundler.onLoad({ filter: /katex\.css$/ }, async ({ path }) => ({
      contents: (await readFile(path, "utf8")).replace(
        /,\s*url\([^)]*\) format\("(woff|truetype)"\)/g,
        "",
      ),
      loader: "css",
    }));
  },
};

async function compile(options: BuildOptions): Promise<{ files: Files; metafile: Metafile }> {
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    outdir: site,
    bundle: true,
    minify: true,
    format: "esm",
    target: ["chrome120", "firefox125", "safari17"],
    external: ["node:*", "fonts/*.ttf"],
    ...options,
    write: false,
    metafile: true,
  });
  const files = new Map(outputFiles.map(({ path, contents }) => [relative(site, path), contents]));
  return { files, metafile };
}

/** The served page: modules, of which the rarely used load on demand, and the stylesheet. */
export function pageModules() {
  return compile({
    entryPoints: {
      ...pageEntries,
      style: "web/page/style/index.css",
      sql: "web/page/style/sql.css",
    },
    splitting: true,
    chunkNames: "[name]-[hash]",
    assetNames: "fonts/[name]",
    loader: { ".woff2": "file" },
    plugins: [onlyWoff2],
  });
}

/** The same page and workers, each as one classic script. */
export async function pageScripts(): Promise<Files> {
  const { files } = await compile({
    entryPoints: pageEntries,
    // Unlike esbuild's own wrapper, this one allows `await` at the top.
    banner: { js: '"use strict";(async()=>{' },
    footer: { js: "})();" },
    define: { "import.meta.url": "location.href" },
  });
  return files;
}

/** A small script that stands alone, with values for the constants that it declares. */
export async function classicScript(entry: string, constants: Record<string, unknown> = {}) {
  const { files } = await compile({ entryPoints: [entry], format: "iife" });
  const code = new TextDecoder().decode([...files.values()][0] as Uint8Array);
  const values = Object.values(constants).map((value) => JSON.stringify(value));
  return `((${Object.keys(constants)})=>{${code}})(${values});\n`;
}

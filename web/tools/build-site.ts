import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build, type Plugin } from "esbuild";
import { assetsBeside } from "../assets.ts";
import { Engine } from "../engine/engine.ts";
import { publishApiTypes } from "./api-types.ts";
import { subsetFonts } from "./fonts.ts";
import { notesOf } from "./notes.ts";
import { dist, publish, root } from "./paths.ts";
import { thumbnails } from "./thumbnails.ts";

// The page, on top of what build-engine.ts has put in dist/.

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

await rm(join(dist, "parts"), { recursive: true, force: true });
await build({
  absWorkingDir: root,
  entryPoints: {
    main: "web/page/main.ts",
    "engine-worker": "web/worker/engine-worker.ts",
    "read-worker": "web/page/data/read-worker.ts",
    "summary-worker": "web/page/data/panel/summary-worker.ts",
    "sweep-worker": "web/sweep/sweep-worker.ts",
    style: "web/page/style/index.css",
  },
  outdir: dist,
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  target: ["chrome120", "firefox125", "safari17"],
  chunkNames: "parts/[name]-[hash]",
  assetNames: "fonts/[name]",
  loader: { ".woff2": "file" },
  external: ["node:*", "fonts/*.ttf"],
  plugins: [onlyWoff2],
});

const copies = { "index.html": "web/page", "icon.svg": "web/page", "ui.wasm": "build" };
for (const [name, folder] of Object.entries(copies)) {
  await publish(name, await readFile(join(root, folder, name)));
}
for (const [path, bytes] of await subsetFonts()) await publish(path, bytes);

const loadAsset = assetsBeside(pathToFileURL(`${dist}/`));
const engine = await Engine.create(await WebAssembly.compile(await loadAsset("engine.wasm")));
await publish("catalogue.json", JSON.stringify(engine.labs));
for (const { id } of engine.labs) await publish(`notes/${id}.html`, notesOf(id));
for (const [path, svg] of await thumbnails(engine, loadAsset)) await publish(path, svg);
await publishApiTypes();
console.log(`The site is in ${dist}`);

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { Engine } from "../engine/engine.ts";
import { root, writeInto } from "./paths.ts";
import { courseMapPage, labsPage } from "./reference-pages.ts";

const docs = join(root, "docs");
await writeInto(docs, "course-map.md", courseMapPage());

if (process.env.LABS) {
  console.error("docs/labs.md needs every lab, and is left as it is while LABS is set.");
} else {
  const compiled = await WebAssembly.compile(await readFile(join(root, "build/engine.wasm")));
  await writeInto(docs, "labs.md", labsPage((await Engine.create(compiled)).labs));
}

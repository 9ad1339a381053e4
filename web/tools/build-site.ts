import { readFile, rm } from "node:fs/promises";
import { basename, join } from "node:path";
import type { LoadAsset } from "../assets.ts";
import { Engine } from "../engine/engine.ts";
import type { ListedLab, SiteLab } from "../site.ts";
import { publishApiTypes } from "./api-types.ts";
import { bundleScript, singleFile } from "./bundle.ts";
import { bundledFiles } from "./datasets.ts";
import { subsetFonts } from "./fonts.ts";
import { lessonFiles } from "./lessons.ts";
import { notesOf, notesPath, proseOf } from "./notes.ts";
import { thirdPartyNotices } from "./notices.ts";
import { dist, type Files, publish, root, site, sqliteModule, writeInto } from "./paths.ts";
import { publishRelease } from "./release.ts";
import { classicScript, pageModules, pageScripts } from "./scripts.ts";
import { checkSizes } from "./sizes.ts";
import { thumbnails } from "./thumbnails.ts";

// The page, served and as one file, on top of what build-engine.ts has put in dist/.

const allLabs = !process.env.LABS;
const source = (path: string) => readFile(join(root, path));

/** What the served page and the bundle have in common. */
const shared: Files = new Map<string, string | Uint8Array>([
  ["engine.wasm", await source("build/engine.wasm")],
  ["ui.wasm", await source("build/ui.wasm")],
  ["sqlite3.wasm", await readFile(sqliteModule)],
  ["icon.svg", await source("web/page/icon.svg")],
  ...(await subsetFonts()),
]);
for (const [id, csv] of bundledFiles()) shared.set(`data/${id}.csv`, csv);

const loadAsset: LoadAsset = async (path) => Buffer.from(shared.get(path) as Uint8Array);
const engine = await Engine.create(await WebAssembly.compile(await loadAsset("engine.wasm")));
for (const lab of engine.labs) {
  shared.set(`labs/${lab.id}.json`, JSON.stringify(lab));
  shared.set(`notes/${lab.id}.html`, notesOf(lab.id));
}
const catalogue = engine.labs.map(({ id, title, summary, presets }): ListedLab => {
  return { id, title, summary, presets, part: basename(join(notesPath(id), "../..")) };
});
shared.set("catalogue.json", JSON.stringify(catalogue));
const prose = Object.fromEntries(engine.labs.map((lab) => [lab.id, proseOf(lab)]));
shared.set("prose.json", JSON.stringify(prose));
for (const [path, svg] of await thumbnails(engine, loadAsset)) shared.set(path, svg);
for (const [path, text] of lessonFiles(engine)) shared.set(path, text);

const modules = await pageModules();
for (const [path, content] of modules.files) if (!path.endsWith(".js")) shared.set(path, content);
const notices = await thirdPartyNotices(modules.metafile);
shared.set("third-party-notices.txt", notices);

function siteLabs(withSmallEngines: boolean): SiteLab[] {
  return engine.labs.map(({ id, title }) => ({
    id,
    title,
    engine: withSmallEngines ? `engines/${id}.wasm` : "engine.wasm",
  }));
}

const bundled: Files = new Map([...shared, ...(await pageScripts())]);
bundled.set("labs.json", JSON.stringify(siteLabs(false)));
const bundle = await bundleScript(bundled, allLabs);

const served: Files = new Map([...shared, ...modules.files]);
served.set("labs.json", JSON.stringify(siteLabs(allLabs)));
served.set("boot.js", await classicScript("web/boot/boot.ts"));
served.set("bundle.js", bundle);
for (const { id } of allLabs ? engine.labs : []) {
  served.set(`engines/${id}.wasm`, await source(`build/engine-${id}.wasm`));
}

await rm(site, { recursive: true, force: true });
for (const [path, content] of served) await writeInto(site, path, content);
const page = String(await source("web/page/index.html"));
const single = singleFile(page, bundle, await loadAsset("icon.svg"));
await publishRelease(page, served);
await publish("converge-lab.html", single);
await publish("element.js", await classicScript("web/embed/element.ts"));
await publish("third-party-notices.txt", notices);
await publishApiTypes();
if (allLabs) checkSizes(engine.labs, served, modules.metafile, single);
console.log(`The site is in ${dist}`);

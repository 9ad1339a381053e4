import { type Assets, loaderOf } from "./assets.ts";
import type { LabInfo } from "./engine/types.ts";

// The page's one way to the site's files, whether they are served or came in one bundle.

declare global {
  /** Set by web/boot/unpack.ts. */
  var bundledFiles: Map<string, Blob> | undefined;
}

/** An entry of labs.json: enough to follow a link, which then fetches one lab's declaration. */
export interface SiteLab extends Pick<LabInfo, "id" | "title"> {
  /** The smallest engine that can run it. */
  engine: string;
}

/** An entry of catalogue.json, for the gallery and the course map. */
export interface ListedLab extends Pick<LabInfo, "id" | "title" | "summary" | "presets"> {
  /** The folder of src/labs that holds it. */
  part: string;
}

export const assets: Assets = globalThis.bundledFiles ?? import.meta.url;
export const loadAsset = loaderOf(assets);

const blobAddresses = new Map<string, string>();

export function addressOf(path: string): string {
  if (typeof assets === "string") return new URL(path, assets).href;
  const address = blobAddresses.get(path) ?? URL.createObjectURL(assets.get(path) ?? new Blob());
  blobAddresses.set(path, address);
  return address;
}

export function startWorker(name: "engine" | "read" | "sql" | "summary" | "sweep"): Worker {
  // Without an origin, as on file://, a browser runs only classic workers.
  const type = typeof assets === "string" ? "module" : "classic";
  return new Worker(addressOf(`${name}-worker.js`), { type });
}

const parsed = new Map<string, unknown>();

async function loadJson<Content>(path: string): Promise<Content> {
  if (!parsed.has(path))
    parsed.set(path, JSON.parse(new TextDecoder().decode(await loadAsset(path))));
  return parsed.get(path) as Content;
}

export const loadLabs = () => loadJson<SiteLab[]>("labs.json");
export const loadCatalogue = () => loadJson<ListedLab[]>("catalogue.json");
/** For the gallery's search, by lab. */
export const loadProse = () => loadJson<Record<string, string>>("prose.json");
export const loadDeclaration = ({ id }: SiteLab) => loadJson<LabInfo>(`labs/${id}.json`);

let lastEngine: { path: string; compiled: WebAssembly.Module } | undefined;

/** Without a lab, any engine: the one in hand, if there is one. */
export async function loadEngine(lab?: SiteLab): Promise<WebAssembly.Module> {
  const path = lab?.engine ?? lastEngine?.path ?? ((await loadLabs())[0] as SiteLab).engine;
  if (lastEngine?.path === path) return lastEngine.compiled;
  const compiled = await WebAssembly.compile(await loadAsset(path));
  lastEngine = { path, compiled };
  return compiled;
}

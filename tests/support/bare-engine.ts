import { assetsBeside } from "../../web/assets.ts";
import { Engine } from "../../web/engine/engine.ts";
import { Tables } from "../../web/worker/tables.ts";

// The engine as the page's worker has it.

export const loadAsset = assetsBeside(import.meta.resolve("#site/engine.wasm"));
export const engine = await Engine.create(
  await WebAssembly.compile(await loadAsset("engine.wasm")),
);
export const tables = new Tables(engine, loadAsset);

import type { Assets } from "../assets.ts";
import type { PackedDataset } from "../data/packed.ts";
import type { Scene } from "../engine/types.ts";
import type { Ending } from "./sweep.ts";

// Between a pool and its workers.

export interface SweepSetup {
  engine: WebAssembly.Module;
  /** The data of every run. Without it, bundled data is taken from the assets. */
  dataset: PackedDataset | undefined;
  assets: Assets;
}

export type SweepRequest = { setup: SweepSetup } | { scene: Scene };
export type SweepReply = { ending: Ending } | { failure: string };

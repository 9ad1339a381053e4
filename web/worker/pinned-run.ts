import { briefly, differencesOf } from "../engine/differences.ts";
import type { EngineRun } from "../engine/engine-run.ts";
import type { LabInfo, Scene } from "../engine/types.ts";
import type { PinnedView } from "./protocol.ts";

/** A copy of a run, held still to compare others with. */
export class PinnedRun {
  readonly run: EngineRun;
  readonly #lab: LabInfo;
  readonly #scene: Scene;
  readonly #shown: string[];
  readonly #view: Omit<PinnedView, "differences">;

  constructor(lab: LabInfo, run: EngineRun, scene: Scene, shown: string[]) {
    this.run = run.copy();
    this.#lab = lab;
    this.#scene = scene;
    this.#shown = shown;
    const record = { ...scene, ...run.record() };
    this.#view = { record, step: run.step, metrics: run.report().metrics };
  }

  against({ values, seed }: Scene, shown: string[]): PinnedView {
    const shared = shown.filter((key) => this.#shown.includes(key));
    const differences = differencesOf(this.#lab, this.#scene.values, values, shared);
    if (seed !== this.#scene.seed) {
      differences.push({ name: "seed", was: String(this.#scene.seed), now: String(seed) });
    }
    return { ...this.#view, differences };
  }
}

export function legendOf({ differences }: PinnedView): string {
  return differences.length > 0 ? `pinned: ${briefly(differences)}` : "pinned";
}

import type { EngineRun } from "../engine/engine-run.ts";
import type { LabInfo, Parameter, Scene, Value } from "../engine/types.ts";
import { formatNumber } from "../page/format.ts";
import type { Difference, PinnedView } from "./protocol.ts";

const mostInLegend = 2;

function textOf({ options }: Parameter, value: Value | undefined): string {
  const items = [value ?? []].flat().map((item) => {
    if (typeof item === "boolean") return item ? "on" : "off";
    if (typeof item === "number") return formatNumber(item, 6);
    return options.find(({ id }) => id === item)?.label ?? item;
  });
  return items.join(", ") || "none";
}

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
    const differences: Difference[] = this.#lab.params
      .filter(
        ({ key, effect }) => effect !== "view" && shown.includes(key) && this.#shown.includes(key),
      )
      .filter(({ key }) => JSON.stringify(values[key]) !== JSON.stringify(this.#scene.values[key]))
      .map((parameter) => ({
        name: parameter.symbol || parameter.label,
        pinned: textOf(parameter, this.#scene.values[parameter.key]),
        now: textOf(parameter, values[parameter.key]),
      }));
    if (seed !== this.#scene.seed) {
      differences.push({ name: "seed", pinned: String(this.#scene.seed), now: String(seed) });
    }
    return { ...this.#view, differences };
  }
}

export function legendOf({ differences }: PinnedView): string {
  const listed = differences
    .slice(0, mostInLegend)
    .map(({ name, pinned, now }) => `${name} = ${pinned} (now ${now})`);
  if (differences.length > mostInLegend) listed.push("…");
  return listed.length > 0 ? `pinned: ${listed.join(", ")}` : "pinned";
}

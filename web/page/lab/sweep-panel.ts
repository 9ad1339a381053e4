import { briefly, differencesOf } from "../../engine/differences.ts";
import type { LabInfo, Parameter, ResultTable, Scene } from "../../engine/types.ts";
import { findParameter, parseTypedNumber } from "../../engine/value-text.ts";
import { formatSetting } from "../../format.ts";
import type { Control } from "../../stage/controls.ts";
import { logScale } from "../../stage/slider-scale.ts";
import type { SweepCurve } from "../../stage/types.ts";
import { theoryKey } from "../../sweep/curve.ts";
import { type Pool, sweepInPool } from "../../sweep/pool.ts";
import {
  mostPoints,
  mostRepeats,
  plannedSweep,
  type Sweep,
  type SweepPlan,
  stepsLabel,
} from "../../sweep/sweep.ts";
import type { Snapshot } from "../../worker/protocol.ts";
import { parameterName } from "./parameter-controls.ts";
import { sweepCurve, sweepTable } from "./sweep-view.ts";

const reportIntervalMs = 80;

export interface KeptSweep {
  sweep: Sweep;
  metric: string;
}

export interface SweepHost {
  pool(): Pool;
  attempt(work: () => void): void;
  fail(message: string): void;
  changed(): void;
}

/** A range that is quick to run and shows something: a decade or so about the present value. */
function planAround(parameter: Parameter, snapshot: Snapshot, repeats: number): SweepPlan {
  const value = Number(snapshot.scene.values[parameter.key]);
  const hint = snapshot.run?.report.hints.find(({ key }) => key === parameter.key);
  const least = parameter.logFrom ?? parameter.min ?? 0;
  const most = Math.min(parameter.max ?? 1, hint?.max ?? Infinity);
  const log = parameter.logFrom !== null && most > 20 * least;
  const reach = most / least > 1e8 && parameter.type === "real" ? 100 : 4;
  const middle = Math.max(value, least);
  const tidy = (end: number) =>
    parameter.type === "integer" ? Math.round(end) : Number(end.toPrecision(2));
  // An end that is merely "above zero" would make a run that never gets anywhere.
  const linearFrom = least > 0 && least < most / 1000 ? tidy(most / 11) : least;
  const from = log ? Math.max(tidy(middle / reach), least) : linearFrom;
  const to = log ? Math.min(tidy(middle * reach), most) : most;
  return { parameter: parameter.key, from, to, points: 11, repeats, log };
}

/** The controls of a sweep, and the sweep that they have started. */
export class SweepPanel {
  open = false;
  readonly #lab: LabInfo;
  readonly #host: SweepHost;
  #plan: SweepPlan | undefined;
  #metric = "";
  #departure = "";
  #sweep: Sweep | undefined;
  #running: AbortController | undefined;

  constructor(lab: LabInfo, host: SweepHost) {
    this.#lab = lab;
    this.#host = host;
  }

  get kept(): KeptSweep | undefined {
    return this.#sweep && { sweep: this.#sweep, metric: this.#metric };
  }

  get curve(): SweepCurve | undefined {
    if (!this.open || !this.#sweep) return undefined;
    const curve = sweepCurve(this.#lab, this.#sweep, this.#metric, this.#running !== undefined);
    return { ...curve, title: curve.title + this.#departure };
  }

  get tables(): ResultTable[] {
    const { curve } = this;
    return curve && this.#sweep ? [sweepTable(this.#sweep, curve)] : [];
  }

  /** Once the settings move on, the title says which ones the sweep was made with. */
  follow({ scene, shown }: Snapshot): void {
    const sweep = this.#sweep;
    const others = shown.filter((key) => key !== sweep?.plan.parameter);
    const differences = sweep ? differencesOf(this.#lab, sweep.params, scene.values, others) : [];
    const departure = differences.length > 0 ? `, with ${briefly(differences)}` : "";
    if (departure === this.#departure) return;
    this.#departure = departure;
    this.#host.changed();
  }

  /** Without one, the sweep in hand is dropped. */
  restore(kept: KeptSweep | undefined): void {
    this.cancel();
    this.open = kept !== undefined;
    this.#sweep = kept?.sweep;
    this.#plan = kept && { ...kept.sweep.plan };
    this.#metric = kept?.metric ?? "";
    this.#host.changed();
  }

  toggle(): void {
    this.open = !this.open;
    this.cancel();
    this.#host.changed();
  }

  cancel(): void {
    this.#running?.abort();
    this.#running = undefined;
  }

  /** The first run at a point. */
  sceneAt(point: number): Scene | undefined {
    const run = this.#sweep?.runs.find((candidate) => candidate.point === point);
    if (!this.#sweep || !run) return undefined;
    const { lab, params, plan, values } = this.#sweep;
    return { lab, seed: run.seed, values: { ...params, [plan.parameter]: values[point] ?? 0 } };
  }

  controls(snapshot: Snapshot): Control[] {
    if (!this.open) return [];
    const numeric = this.#lab.params.filter(
      ({ key, type, effect }) =>
        (type === "real" || type === "integer") &&
        effect !== "view" &&
        snapshot.shown.includes(key),
    );
    const parameter = numeric.find(({ key }) => key === this.#plan?.parameter);
    const first = numeric.find(({ effect }) => effect === "live") ?? numeric[0];
    if (!parameter) this.#plan = first && planAround(first, snapshot, 3);
    const plan = this.#plan;
    if (!plan) return [];
    const running = this.#running !== undefined;
    return [
      {
        kind: "select",
        id: "sweep-parameter",
        label: "Sweep",
        help: "The parameter to vary. The others stay as they are set below.",
        options: numeric.map((known) => ({ id: known.key, label: parameterName(known) })),
        value: plan.parameter,
        set: (key) =>
          this.#replan(planAround(findParameter(this.#lab, key), snapshot, plan.repeats)),
      },
      this.#end(plan, "from", "From"),
      this.#end(plan, "to", "To"),
      {
        kind: "toggle",
        id: "sweep-log",
        label: "Logarithmic steps",
        help: "Equal ratios between the values, in place of equal differences.",
        on: plan.log,
        set: (log) => this.#replan({ ...plan, log }),
      },
      this.#count(plan, "points", "Points", "How many values to try.", 2, mostPoints),
      this.#count(
        plan,
        "repeats",
        "Repeats",
        "Runs at each value, each with its own seed.",
        1,
        mostRepeats,
      ),
      this.#metricChoice(snapshot),
      {
        kind: "button",
        id: "sweep-start",
        label: running ? "Cancel the sweep" : "Start the sweep",
        help: "Each run goes to its own end, beside the run on screen.",
        press: () =>
          this.#host.attempt(() => (running ? this.#stop() : this.#start(snapshot.scene, plan))),
      },
      {
        kind: "disclosure",
        id: "sweep-close",
        label: "Close the sweep",
        help: "Its results are kept.",
        on: true,
        set: () => this.toggle(),
      },
    ];
  }

  #end(plan: SweepPlan, key: "from" | "to", label: string): Control {
    return {
      kind: "field",
      id: `sweep-${key}`,
      label,
      help: "An end of the range.",
      text: formatSetting(plan[key]),
      exact: String(plan[key]),
      enter: (text) => this.#type(plan, key, label, text),
    };
  }

  #count(
    plan: SweepPlan,
    key: "points" | "repeats",
    label: string,
    help: string,
    from: number,
    to: number,
  ): Control {
    const value = plan[key];
    return {
      kind: "slider",
      id: `sweep-${key}`,
      label,
      help,
      value,
      text: String(value),
      exact: String(value),
      marks: [],
      scale: logScale({ from, to, integer: true }),
      set: (count) => this.#replan({ ...plan, [key]: count }),
      enter: (text) => this.#type(plan, key, label, text),
    };
  }

  #metricChoice({ run }: Snapshot): Control {
    const live = (run?.report.metrics ?? []).map(({ key, label }) => [key, label]);
    const labels: Sweep["labels"] = this.#sweep?.runs.length
      ? this.#sweep.labels
      : { ...Object.fromEntries(live), ...stepsLabel };
    if (!Object.hasOwn(labels, this.#metric)) {
      this.#metric = Object.keys(labels).find((key) => theoryKey(labels, key)) ?? "steps";
    }
    return {
      kind: "select",
      id: "sweep-metric",
      label: "Result to plot",
      help: "A sweep records them all, so this can change afterwards.",
      options: Object.entries(labels).map(([id, label]) => ({ id, label })),
      value: this.#metric,
      set: (metric) => {
        this.#metric = metric;
        this.#host.changed();
      },
    };
  }

  #type(plan: SweepPlan, key: keyof SweepPlan, label: string, text: string): void {
    this.#host.attempt(() => this.#replan({ ...plan, [key]: parseTypedNumber(label, text) }));
  }

  /** In place, so that a button pressed before the next frame sees what was just typed. */
  #replan(plan: SweepPlan): void {
    Object.assign(this.#plan ?? {}, plan);
    this.#host.changed();
  }

  #stop(): void {
    this.cancel();
    this.#host.changed();
  }

  #start(scene: Scene, plan: SweepPlan): void {
    const sweep = plannedSweep(this.#lab, scene, { ...plan });
    const running = new AbortController();
    const show = () => {
      this.#sweep = { ...sweep, labels: { ...sweep.labels }, runs: [...sweep.runs] };
      this.#host.changed();
    };
    let due: ReturnType<typeof setTimeout> | undefined;
    const showSoon = () => {
      due ??= setTimeout(() => {
        due = undefined;
        show();
      }, reportIntervalMs);
    };
    running.signal.onabort = () => {
      clearTimeout(due);
      show();
    };
    this.#running = running;
    show();
    sweepInPool(sweep, this.#host.pool(), showSoon, running.signal)
      .catch((error: Error) => this.#host.fail(error.message))
      .finally(() => this.#running === running && this.#stop());
  }
}

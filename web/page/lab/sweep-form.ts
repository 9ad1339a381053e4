import type { LabInfo, Parameter } from "../../engine/types.ts";
import { findParameter, parseTypedNumber } from "../../engine/value-text.ts";
import { formatSetting } from "../../format.ts";
import type { Control } from "../../stage/controls.ts";
import { logScale } from "../../stage/slider-scale.ts";
import { theoryKey } from "../../sweep/curve.ts";
import {
  mostPoints,
  mostRepeats,
  type Sweep,
  type SweepPlan,
  stepsLabel,
} from "../../sweep/sweep.ts";
import type { Snapshot } from "../../worker/protocol.ts";
import { parameterName } from "./parameter-controls.ts";

export interface FormHost {
  attempt(work: () => void): void;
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

/** The controls with which a student plans a sweep, and picks the result to plot. */
export class SweepForm {
  plan: SweepPlan | undefined;
  metric = "";
  readonly #lab: LabInfo;
  readonly #host: FormHost;

  constructor(lab: LabInfo, host: FormHost) {
    this.#lab = lab;
    this.#host = host;
  }

  /** A sweep that has been made knows more results than the run on screen. */
  controls(snapshot: Snapshot, sweep: Sweep | undefined): Control[] {
    const numeric = this.#lab.params.filter(
      ({ key, type, effect }) =>
        (type === "real" || type === "integer") &&
        effect !== "view" &&
        snapshot.shown.includes(key),
    );
    const parameter = numeric.find(({ key }) => key === this.plan?.parameter);
    const first = numeric.find(({ effect }) => effect === "live") ?? numeric[0];
    if (!parameter) this.plan = first && planAround(first, snapshot, 3);
    const plan = this.plan;
    if (!plan) return [];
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
      this.#metricChoice(snapshot, sweep),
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

  #metricChoice({ run }: Snapshot, sweep: Sweep | undefined): Control {
    const live = (run?.report.metrics ?? []).map(({ key, label }) => [key, label]);
    const labels: Sweep["labels"] = sweep?.runs.length
      ? sweep.labels
      : { ...Object.fromEntries(live), ...stepsLabel };
    if (!Object.hasOwn(labels, this.metric)) {
      this.metric = Object.keys(labels).find((key) => theoryKey(labels, key)) ?? "steps";
    }
    return {
      kind: "select",
      id: "sweep-metric",
      label: "Result to plot",
      help: "A sweep records them all, so this can change afterwards.",
      options: Object.entries(labels).map(([id, label]) => ({ id, label })),
      value: this.metric,
      set: (metric) => {
        this.metric = metric;
        this.#host.changed();
      },
    };
  }

  #type(plan: SweepPlan, key: keyof SweepPlan, label: string, text: string): void {
    this.#host.attempt(() => this.#replan({ ...plan, [key]: parseTypedNumber(label, text) }));
  }

  /** In place, so that a button pressed before the next frame sees what was just typed. */
  #replan(plan: SweepPlan): void {
    Object.assign(this.plan ?? {}, plan);
    this.#host.changed();
  }
}

import { briefly, differencesOf } from "../../engine/differences.ts";
import type { LabInfo, ResultTable, Scene } from "../../engine/types.ts";
import type { Control } from "../../stage/controls.ts";
import type { SweepCurve } from "../../stage/types.ts";
import { type Pool, sweepInPool } from "../../sweep/pool.ts";
import { plannedSweep, type Sweep, type SweepPlan } from "../../sweep/sweep.ts";
import type { Snapshot } from "../../worker/protocol.ts";
import { type FormHost, SweepForm } from "./sweep-form.ts";
import { sweepCurve, sweepTable } from "./sweep-view.ts";

const reportIntervalMs = 80;

export interface KeptSweep {
  sweep: Sweep;
  metric: string;
}

export interface SweepHost extends FormHost {
  pool(): Pool;
  fail(message: string): void;
}

/** Runs the sweep that its form has planned, and holds the results. */
export class SweepPanel {
  open = false;
  readonly #lab: LabInfo;
  readonly #host: SweepHost;
  readonly #form: SweepForm;
  #departure = "";
  #sweep: Sweep | undefined;
  #running: AbortController | undefined;

  constructor(lab: LabInfo, host: SweepHost) {
    this.#lab = lab;
    this.#host = host;
    this.#form = new SweepForm(lab, host);
  }

  get kept(): KeptSweep | undefined {
    return this.#sweep && { sweep: this.#sweep, metric: this.#form.metric };
  }

  get curve(): SweepCurve | undefined {
    if (!this.open || !this.#sweep) return undefined;
    const curve = sweepCurve(
      this.#lab,
      this.#sweep,
      this.#form.metric,
      this.#running !== undefined,
    );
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
    this.#form.plan = kept && { ...kept.sweep.plan };
    this.#form.metric = kept?.metric ?? "";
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
    const fields = this.#form.controls(snapshot, this.#sweep);
    const { plan } = this.#form;
    if (!plan) return [];
    const running = this.#running !== undefined;
    return [
      ...fields,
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

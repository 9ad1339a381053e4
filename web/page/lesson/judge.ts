import { differencesOf } from "../../engine/differences.ts";
import { datasetKey, type LabInfo, ownData, type Value } from "../../engine/types.ts";
import { metricText } from "../../export/result-text.ts";
import { formatCount, formatSetting } from "../../format.ts";
import type { Snapshot } from "../../worker/protocol.ts";
import { type DataSource, pairsOfSource } from "../data/source.ts";
import { holds, type Quantity, quantitiesOf } from "./condition.ts";
import type { Task } from "./lesson.ts";

/** The open lab at one moment, with no command on its way. */
export interface LiveRun {
  lab: LabInfo;
  preset: string;
  snapshot: Snapshot;
  playing: boolean;
  /** Of the student's data, whether or not the run uses it. */
  source: DataSource | undefined;
}

/** Why a run cannot count, whatever its numbers. */
export interface Obstacle {
  text: string;
  remedy?: "open-scene" | "run-again";
}

export interface Verdict {
  passed: boolean;
  obstacle?: Obstacle;
  /** One for each check, unless the run is not the task's. */
  checks: { met: boolean; reading: string }[];
}

const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

function otherScene(task: Task, live: LiveRun): string | undefined {
  const { scene, varied } = task;
  const { lab, snapshot, source } = live;
  if (lab.id !== scene.lab.id) return `This task is in the lab “${scene.lab.title}”.`;
  const now = snapshot.scene.values;
  const changed = Object.entries(now).filter(
    ([key, value]) => varied.includes(key) && !same(value, scene.values[key]),
  );
  // A choice that the student is free to make may bring other values with it.
  const implied = scene.engine.changedValues(lab.id, scene.values, Object.fromEntries(changed));
  const fixed = snapshot.shown.filter((key) => !same(now[key], implied[key]));
  const differences = differencesOf(lab, scene.values, now, fixed);
  if (differences.length > 0) {
    const listed = differences
      .slice(0, 2)
      .map(({ name, was, now }) => `${name} = ${was}, not ${now}`);
    return `This task needs ${listed.join("; ")}${differences.length > 2 ? "; and more" : ""}.`;
  }
  const needsData = scene.source && now[datasetKey] === ownData && !varied.includes(datasetKey);
  const hasData = same(pairsOfSource(scene.source), pairsOfSource(source));
  return needsData && !hasData ? "This task needs the lesson's own data." : undefined;
}

/** A run that got here under other settings says nothing of the present ones. */
function isMixed({ variedLive }: Task, { record, run }: Snapshot): boolean {
  const reached = run?.step ?? 0;
  return (record.changes ?? [])
    .filter(({ step }) => step > 0 && step <= reached)
    .some(
      ({ step, values }) =>
        step === reached || Object.keys(values).some((key) => !variedLive.includes(key)),
    );
}

function statusOf({ snapshot, playing }: LiveRun): string | undefined {
  const status = snapshot.run?.status;
  return status === "running" && !playing ? "paused" : status;
}

function read(live: LiveRun, { of, key }: Quantity): { value?: Value; text: string } {
  const { scene, shown, run } = live.snapshot;
  if (of === "metric") {
    const metric = run?.report.metrics.find((known) => known.key === key);
    return { value: metric?.value, text: metric ? `${metric.label}: ${metricText(metric)}` : "" };
  }
  if (of === "parameter") {
    const { label, options = [] } = live.lab.params.find((known) => known.key === key) ?? {};
    const value = shown.includes(key) ? scene.values[key] : undefined;
    const written = typeof value === "number" ? formatSetting(value) : value;
    const text = options.find(({ id }) => id === value)?.label ?? written ?? "not in use";
    return { value, text: `${label}: ${text}` };
  }
  if (key === "status") return { value: statusOf(live), text: `Status: ${statusOf(live)}` };
  if (key === "seed") return { value: scene.seed, text: `Seed: ${scene.seed}` };
  return { value: run?.step, text: `Step: ${formatCount(run?.step ?? 0)}` };
}

/** Which metrics a lab has depends on its settings, so a misspelt one shows only now. */
function missingMetric({ checks }: Task, { run }: Snapshot): string | undefined {
  const known = run?.report.metrics.map(({ key }) => key) ?? [];
  for (const { condition, line } of checks) {
    const missing = quantitiesOf(condition).find(
      ({ of, key }) => of === "metric" && !known.includes(key),
    );
    if (missing) {
      return `Line ${line} of the lesson checks “${missing.key}”, which this run does not report. It reports ${known.join(", ")}.`;
    }
  }
  return undefined;
}

function unfinished({ checks }: Task, live: LiveRun): string | undefined {
  const status = statusOf(live);
  const wantsPause = checks.some(
    ({ condition: { operator, right } }) => operator === "=" && same(right, { word: "paused" }),
  );
  if (live.snapshot.seeking !== undefined) return "The run is being replayed.";
  if (wantsPause) return status === "running" ? "Pause the run to have it checked." : undefined;
  if (status === "running") return "The run is checked when it ends. You may turn up its speed.";
  return status === "paused" ? "The run is checked when it ends. Press Play." : undefined;
}

export function judge(task: Task, live: LiveRun | undefined): Verdict {
  const refuse = (text: string, remedy?: Obstacle["remedy"]) => ({
    passed: false,
    obstacle: { text, remedy },
    checks: [],
  });
  if (!live) return refuse("The task's scene is not open.", "open-scene");
  const { snapshot } = live;
  const other = otherScene(task, live);
  if (other) return refuse(other, "open-scene");
  if (!snapshot.run) return refuse(snapshot.problem ?? "The data is being prepared.");
  if (isMixed(task, snapshot)) {
    return refuse("The settings changed during this run, so it does not test them.", "run-again");
  }

  const checks = task.checks.map(({ condition }) => ({
    met: holds(condition, (quantity) => read(live, quantity).value),
    reading: read(live, condition.left).text,
  }));
  const text = unfinished(task, live) ?? missingMetric(task, snapshot);
  const passed = !text && checks.every(({ met }) => met);
  return { passed, checks, obstacle: text === undefined ? undefined : { text } };
}

/** The varied settings and the checked quantities, for the teacher to read. */
export function readingsOf({ varied, checks }: Task, live: LiveRun): string[] {
  const quantities: Quantity[] = [
    ...varied
      .filter((key) => live.snapshot.shown.includes(key))
      .map((key) => ({ of: "parameter", key }) as const),
    ...checks.flatMap(({ condition }) => quantitiesOf(condition)),
    { of: "run", key: "step" },
  ];
  return [...new Set(quantities.map((quantity) => read(live, quantity).text))];
}

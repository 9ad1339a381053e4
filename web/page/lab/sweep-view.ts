import type { LabInfo, ResultTable } from "../../engine/types.ts";
import { findParameter } from "../../engine/value-text.ts";
import { formatCount, formatNumber } from "../../format.ts";
import type { SweepCurve } from "../../stage/types.ts";
import { convergedCounts, curveOf, runsByPoint, theoryKey } from "../../sweep/curve.ts";
import type { Sweep } from "../../sweep/sweep.ts";
import { parameterName } from "./parameter-controls.ts";

const withNan = (values: (number | null)[] = []) => values.map((value) => value ?? Number.NaN);

function hintOf({ runs, values, plan }: Sweep, running: boolean): string {
  const total = values.length * plan.repeats;
  const progress = `${formatCount(runs.length)} of ${formatCount(total)} runs`;
  if (running) return `${progress} done…`;
  const refused = runs.find(({ problem }) => problem);
  const remark = refused && `At ${formatNumber(values[refused.point] ?? 0)}: ${refused.problem}`;
  return [
    runs.length < total && `Stopped after ${progress}.`,
    remark || "Click a point to open its run.",
  ]
    .filter(Boolean)
    .join(" ");
}

export function sweepCurve(
  lab: LabInfo,
  sweep: Sweep,
  metric: string,
  running: boolean,
): SweepCurve {
  const { plan, values, labels } = sweep;
  const { mean, error, theory } = curveOf(sweep, metric);
  const hasTheory = theory?.some((value) => value !== null);
  const theoryName = (hasTheory && labels[theoryKey(labels, metric) ?? ""]) || "";
  const converged = convergedCounts(sweep);
  const name = labels[metric] ?? "";
  return {
    title: name ? `Sweep: ${name}` : "Sweep",
    hint: hintOf(sweep, running),
    parameter: parameterName(findParameter(lab, plan.parameter)),
    metric: name,
    meanName: plan.repeats > 1 ? `mean of ${plan.repeats} seeds ± its standard error` : "one run",
    theoryName,
    logarithmic: plan.log,
    values,
    means: withNan(mean),
    errors: withNan(error),
    theory: withNan(theory ?? values.map(() => null)),
    doubtful: runsByPoint(sweep).flatMap((runs, point) =>
      runs.length > (converged[point] ?? 0) ? [point] : [],
    ),
  };
}

export function sweepTable(sweep: Sweep, curve: SweepCurve): ResultTable {
  const theory = { key: "theory", label: curve.theoryName, values: curve.theory };
  return {
    key: "sweep",
    title: curve.title,
    columns: [
      { key: sweep.plan.parameter, label: curve.parameter, values: curve.values },
      { key: "mean", label: curve.metric, values: curve.means },
      { key: "error", label: "Standard error", values: curve.errors },
      ...(curve.theoryName ? [theory] : []),
      { key: "runs", label: "Runs", values: runsByPoint(sweep).map(({ length }) => length) },
      { key: "converged", label: "Converged", values: convergedCounts(sweep) },
    ],
  };
}

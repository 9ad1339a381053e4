import type { Dataset } from "../data/dataset.ts";
import { finiteOrNull } from "../engine/result.ts";
import type { Statistics } from "../engine/statistics.ts";
import { type Inspection as Contents, inspectDataset } from "../import/inspect.ts";

export interface Inspection extends Contents {
  /** The mean and the deviation, which divides by n − 1, are null where they are undefined. */
  columns: (Contents["columns"][number] & { mean: number | null; sd: number | null })[];
}

export function inspect(dataset: Dataset, statistics: Statistics, withValues: boolean): Inspection {
  const contents = inspectDataset(dataset, withValues);
  const columns = contents.columns.map(({ values, ...described }, index) => {
    const column = dataset.columns[index];
    const summary = column && "values" in column ? statistics.summarise(column.values) : undefined;
    const { mean = Number.NaN, sd = Number.NaN } = summary ?? {};
    const moments = { mean: finiteOrNull(mean), sd: finiteOrNull(sd) };
    return { ...described, ...moments, ...(values && { values }) };
  });
  return { ...contents, columns };
}

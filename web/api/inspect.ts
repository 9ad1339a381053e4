import type { Dataset } from "../data/dataset.ts";
import type { Statistics } from "../engine/statistics.ts";
import { type Inspection as Contents, inspectDataset } from "../import/inspect.ts";

export interface Inspection extends Contents {
  /** The mean and the deviation, which divides by n − 1, are null where they are undefined. */
  columns: (Contents["columns"][number] & { mean: number | null; sd: number | null })[];
}

const orNull = (value = Number.NaN) => (Number.isNaN(value) ? null : value);

export function inspect(dataset: Dataset, statistics: Statistics, withValues: boolean): Inspection {
  const contents = inspectDataset(dataset, withValues);
  const columns = contents.columns.map(({ values, ...described }, index) => {
    const column = dataset.columns[index];
    const summary = column && "values" in column ? statistics.summarise(column.values) : undefined;
    const moments = { mean: orNull(summary?.mean), sd: orNull(summary?.sd) };
    return { ...described, ...moments, ...(values && { values }) };
  });
  return { ...contents, columns };
}

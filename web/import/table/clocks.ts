import type { NumberColumn } from "../../data/dataset.ts";
import { AmbiguousFileError } from "../ambiguous-file.ts";
import type { Clock } from "../options.ts";
import { quoted } from "../wording.ts";
import type { Draft } from "./draft.ts";
import type { ColumnContext } from "./values.ts";

const hour = 3600;
const day = 24 * hour;
/** 1:30, which may be hours and minutes or minutes and seconds. */
const twoParts = /^(\d{1,3}):\d\d$/;
const stopwatch = /^\d{1,3}:\d\d[.,]\d+$/;
const clockAlone = /^\d{1,3}:\d\d/;

export interface TimeContext {
  clock: Clock | undefined;
  /** Whether another column of the table holds dates. */
  besideDates: boolean;
}

/** What the heading or the other cells say of the times in two parts, if anything. */
function provenClock({ name, unit, store }: Draft): Clock | undefined {
  const heading = `${name} ${unit}`;
  if (/h:m/i.test(heading)) return "hours";
  if (/m:s|\bmin/i.test(heading)) return "minutes";
  const firsts = store.levels.flatMap((level) => twoParts.exec(level)?.slice(1).map(Number) ?? []);
  if (firsts.some((first) => first > 24)) return "minutes";
  if (store.levels.some((level) => stopwatch.test(level))) return "minutes";
  // A stopwatch starts near zero; the time of day in a laboratory does not.
  return firsts.every((first) => first >= 6) ? "hours" : undefined;
}

function settleTwoParts(
  draft: Draft,
  values: Float64Array,
  context: ColumnContext,
  { clock: given, besideDates }: TimeContext,
): Clock | undefined {
  const { store } = draft;
  if (!store.levels.some((level) => twoParts.test(level))) return undefined;
  const rows = [...values.keys()].filter((row) => twoParts.test(String(store.get(row))));
  const example = rows.find((row) => values[row] !== 0);
  if (example === undefined) return undefined;
  const text = quoted(String(store.get(example)));
  const place = context.placeOf(example);
  const clock = given ?? provenClock(draft) ?? (besideDates ? "hours" : undefined);
  if (!clock) {
    throw new AmbiguousFileError(
      `${context.file}, ${place}: is ${text} hours and minutes, or minutes and seconds?`,
      [
        { label: "Hours and minutes", options: { clock: "hours" } },
        { label: "Minutes and seconds", options: { clock: "minutes" } },
      ],
      "--clock hours or --clock minutes",
    );
  }
  const reading = clock === "hours" ? "hours and minutes" : "minutes and seconds";
  if (!given) context.notices.add("clock", () => `${text} on ${place} is ${reading}`);
  if (clock === "minutes") for (const row of rows) values[row] = (values[row] ?? 0) / 60;
  return clock;
}

/** A log that only ever moves forward, but for short steps across midnight, goes on past 24:00. */
function passMidnight(values: Float64Array, { notices, placeOf }: ColumnContext): void {
  const rows = [...values.keys()].filter((row) => !Number.isNaN(values[row]));
  const stepTo = (index: number) =>
    (values[rows[index] ?? 0] ?? 0) - (values[rows[index - 1] ?? 0] ?? 0);
  const falls = new Set([...rows.keys()].filter((index) => index > 0 && stepTo(index) < 0));
  if (![...falls].every((index) => stepTo(index) + day > 0 && stepTo(index) + day <= 6 * hour))
    return;
  let days = 0;
  for (const [index, row] of rows.entries()) {
    if (falls.has(index)) {
      days++;
      notices.add("past-midnight", () => placeOf(row));
    }
    values[row] = (values[row] ?? 0) + days * day;
  }
}

export const holdsDates = ({ type, store }: Draft) =>
  type === "time" && !store.levels.some((level) => clockAlone.test(level));

/** Finishes a column of times in place. Returns how it read those like 1:30, if there are any. */
export function settleTimes(
  draft: Draft,
  column: NumberColumn,
  context: ColumnContext,
  times: TimeContext,
): Clock | undefined {
  const values = column.values as Float64Array;
  const dates = holdsDates(draft);
  const clock = settleTwoParts(draft, values, context, times);
  if (!dates && !times.besideDates && clock !== "minutes") passMidnight(values, context);
  const name = draft.name ? quoted(draft.name) : "a column without a name";
  context.notices.add("times", () => `${name} (since ${dates ? "1970" : "0:00"})`);
  column.unit = "s";
  return clock;
}

import type { NumberColumn, TextColumn } from "../../data/dataset.ts";
import type { NoticeCode, Notices } from "../notices.ts";
import type { DateOrder, DecimalMark } from "../options.ts";
import { quoted } from "../wording.ts";
import type { CellStore } from "./cell-store.ts";
import { isMissingText, meaningOf } from "./cells.ts";
import { dateQuestion, decimalQuestion, markName, orderName } from "./conventions.ts";
import { type Draft, isInexactInteger } from "./draft.ts";
import { isAmbiguous, type Numeral, provenMark } from "./numbers.ts";
import { type Moment, provenOrder } from "./times.ts";

export interface ColumnContext {
  rows: number;
  file: string;
  notices: Notices;
  /** Such as “line 12”. */
  placeOf(row: number): string;
  /** Undefined where nothing settles it. */
  mark: DecimalMark | undefined;
  order: DateOrder | undefined;
  orderIsGiven: boolean;
}

/** The value of a spelling, and what should be said about it. */
type Reading = [value: number, notice?: NoticeCode];

function readNumeral(numeral: Numeral, mark: DecimalMark, units: string[]): Reading {
  // 5 mm among plain numbers, or among metres, is not 5.
  if (!units.includes(numeral.unit) && !/^[$€£¥]$/.test(numeral.unit))
    return [NaN, "unreadable-cells"];
  const used = provenMark(numeral) ?? mark;
  const value = numeral[used] ?? NaN;
  if (!Number.isFinite(value)) return [NaN, "infinite-values"];
  if (value === 0 && /^[^e]*[1-9]/.test(numeral.digits)) return [value, "tiny-numbers"];
  if (used !== mark) return [value, "mixed-decimal-marks"];
  if (isInexactInteger(numeral.digits)) return [value, "rounded-integers"];
  if (numeral.accounting) return [value, "accounting-negatives"];
  if (/^0\d+$/.test(numeral.digits)) return [value, "leading-zeros"];
  return /[.,' ]/.test(numeral.digits.replace(used, "")) ? [value, "thousands-marks"] : [value];
}

function readMoment(moment: Moment, order: DateOrder): Reading {
  const value = moment[order];
  if (value === undefined) return [NaN, "unreadable-cells"];
  return moment.shortYear ? [value, "two-digit-years"] : [value];
}

function readLevel(code: number, draft: Draft, units: string[], context: ColumnContext): Reading {
  const text = draft.store.levels[code] ?? "";
  const meaning = meaningOf(text);
  const place = () => `${context.file}, ${context.placeOf(draft.store.codes.indexOf(code))}`;
  if (meaning.kind === "missing") return [NaN, "missing-values"];
  if (meaning.kind === "infinite") return [NaN, "infinite-values"];
  if (meaning.kind === "number" && draft.type === "number") {
    const { numeral } = meaning;
    if (!context.mark && isAmbiguous(numeral)) throw decimalQuestion(place(), text, numeral);
    return readNumeral(
      numeral,
      context.mark ?? draft.store.mark ?? draft.marks.majority ?? ".",
      units,
    );
  }
  if (meaning.kind === "time" && draft.type === "time") {
    const { moment } = meaning;
    // Where dates are written with points, the day comes first.
    const order =
      context.order ?? provenOrder(moment) ?? (moment.orderMark === "." ? "dmy" : undefined);
    if (!order && moment.dmy !== moment.mdy) {
      throw dateQuestion(place(), text, moment.dmy ?? 0, moment.mdy ?? 0);
    }
    return readMoment(moment, order ?? "dmy");
  }
  return [NaN, "unreadable-cells"];
}

function describeCell(text: string, row: number, column: string, context: ColumnContext): string {
  return `${quoted(text)} on ${context.placeOf(row)}${column && ` in ${quoted(column)}`}`;
}

function noteConventions(
  draft: Draft,
  { notices, mark, order, orderIsGiven }: ColumnContext,
): void {
  const where = draft.name && ` in ${quoted(draft.name)}`;
  if (draft.type === "time" && draft.hasAmbiguousDates && !orderIsGiven) {
    notices.add("date-order", () => `${orderName(order ?? "dmy")}${where}`);
  }
  if (draft.type === "number" && draft.hasAmbiguousNumbers && mark && mark !== draft.store.mark) {
    notices.add("decimal-mark", () => `a ${markName(mark)}${where}`);
  }
}

/** Completes a column of numbers or times with the cells that were not plain numbers. */
export function numberColumn(draft: Draft, context: ColumnContext): NumberColumn {
  const { store, name, cellUnit } = draft;
  const type = draft.type === "time" ? "time" : "number";
  const values = store.values.subarray(0, context.rows);
  const units = ["", draft.unit, cellUnit];
  const readings = store.levels.map((_, code) => readLevel(code, draft, units, context));
  noteConventions(draft, context);
  for (let row = 0; readings.length > 0 && row < values.length; row++) {
    const code = store.codes[row] ?? -1;
    const plain = values[row] ?? NaN;
    if (code < 0 && (type === "number" || Number.isNaN(plain))) continue;
    const [value, notice] = readings[code] ?? [NaN, "unreadable-cells"];
    values[row] = value;
    if (!notice) continue;
    context.notices.add(notice, () =>
      describeCell(store.levels[code] ?? `${plain}`, row, name, context),
    );
  }
  return { name, unit: cellUnit || draft.unit, type, values };
}

/** NA is Namibia among country codes, and a node if it is at both ends of links. */
function missingTest(levels: string[], ends: Draft[]): (level: string) => boolean {
  const areCodes = levels.length > 2 && levels.every((level) => /^[A-Z]{2}$/.test(level));
  const isNode = (level: string) =>
    ends.length > 0 && ends.every(({ store }) => store.hasLevel(level));
  return (level) => isMissingText(level) && !areCodes && !isNode(level);
}

export function textColumn(
  draft: Draft,
  store: CellStore,
  ends: Draft[],
  context: ColumnContext,
): TextColumn {
  const isMissing = missingTest(store.levels, ends);
  // An accent may be one character or two, and both are the same name.
  const composed = store.levels.map((level) => level.normalize());
  const codes = store.codes.subarray(0, context.rows);
  const column = { name: draft.name, unit: draft.unit, type: "text", codes } as const;
  if (composed.every((level, code) => level === store.levels[code] && !isMissing(level))) {
    return { ...column, levels: store.levels };
  }
  const levels = [...new Set(composed.filter((level) => !isMissing(level)))];
  const codeOf = new Map(levels.map((level, code) => [level, code]));
  const newCodes = composed.map((level) => codeOf.get(level) ?? -1);
  codes.forEach((code, row) => {
    if (code < 0) return;
    codes[row] = newCodes[code] ?? -1;
    if (codes[row] >= 0) return;
    context.notices.add("missing-values", () =>
      describeCell(composed[code] ?? "", row, draft.name, context),
    );
  });
  return { ...column, levels };
}

import type { DateOrder } from "../options.ts";

/** A date or a clock time as written, in seconds, for each order that it can be read in. */
export interface Moment {
  dmy: number | undefined;
  mdy: number | undefined;
  /** Whether it starts with day and month as numbers, and what is written between them. */
  orderMark: string;
  shortYear: boolean;
}

const months =
  "january february march april may june july august september october november december".split(
    " ",
  );

const monthNumber = (name: string) =>
  months.findIndex((month) => month.startsWith(name.toLowerCase())) + 1;

function secondsOfDate(year: string, month: number, day: number): number | undefined {
  const full = Number(year) + (year.length > 2 ? 0 : Number(year) < 69 ? 2000 : 1900);
  const date = new Date(0);
  date.setUTCFullYear(full, month - 1, day);
  const exists = date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return exists ? date.getTime() / 1000 : undefined;
}

const clockPattern =
  /^(\d{1,3}):([0-5]\d)(?::([0-5]\d|60))?(?:[.,](\d+))?(?:\s?([ap])\.?m\.?)?\s?(?:z|utc|gmt)?(?:([-+])(\d\d):?(\d\d)?)?$/i;

function secondsOfClock(text: string): number | undefined {
  const match = clockPattern.exec(text);
  if (!match) return undefined;
  const [, first, second, third, fraction, half, sign, zoneHours = 0, zoneMinutes = 0] = match;
  const withFraction = (whole: number) => Number(`${whole}.${fraction ?? 0}`);
  // A stopwatch: 01:23.4 is minutes and seconds.
  if (fraction && !third) return withFraction(60 * Number(first) + Number(second));
  if (half && Number(first) > 12) return undefined;
  const hours = half ? (Number(first) % 12) + (/p/i.test(half) ? 12 : 0) : Number(first);
  const zone = (sign === "-" ? -60 : 60) * (60 * Number(zoneHours) + Number(zoneMinutes));
  return withFraction(3600 * hours + 60 * Number(second) + Number(third ?? 0)) - zone;
}

const inAnyOrder = (seconds: number | undefined, year = ""): Moment => ({
  dmy: seconds,
  mdy: seconds,
  orderMark: "",
  shortYear: year.length === 2,
});

function parseDate(text: string): Moment | undefined {
  const yearFirst = /^(\d{4})([-/.])(\d\d?)\2(\d\d?)$/.exec(text);
  if (yearFirst) {
    const [, year = "", , month, day] = yearFirst;
    return inAnyOrder(secondsOfDate(year, Number(month), Number(day)));
  }
  const yearLast = /^(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)$/.exec(text);
  if (yearLast) {
    const [, first, orderMark = "", second, year = ""] = yearLast;
    // 1.2.10 is a version or a section.
    if (orderMark !== "/" && year.length === 2 && text.length < 8) return undefined;
    return {
      dmy: secondsOfDate(year, Number(second), Number(first)),
      mdy: secondsOfDate(year, Number(first), Number(second)),
      orderMark,
      shortYear: year.length === 2,
    };
  }
  const named =
    /^(?<day>\d\d?)\.?[- ](?<month>[a-z]{3,9})\.?,?[- ](?<year>\d{4}|\d\d)$/i.exec(text) ??
    /^(?<month>[a-z]{3,9})\.? (?<day>\d\d?),? (?<year>\d{4})$/i.exec(text);
  if (!named?.groups) return undefined;
  const { day, month = "", year = "" } = named.groups;
  return inAnyOrder(secondsOfDate(year, monthNumber(month), Number(day)), year);
}

/** Dates are in seconds since 1970, in UTC unless they name a zone; clock times since midnight. */
export function parseMoment(text: string): Moment | undefined {
  if (text.length > 60) return undefined;
  const clockAlone = secondsOfClock(text);
  if (clockAlone !== undefined) return inAnyOrder(clockAlone);
  const [, dateText = text, clockText] = /^(.*?\d)(?:T|,? +)(\d\d?:.*)$/.exec(text) ?? [];
  const date = parseDate(dateText);
  const clock = clockText === undefined ? 0 : secondsOfClock(clockText);
  if (!date || clock === undefined || (date.dmy ?? date.mdy) === undefined) return undefined;
  const at = (midnight: number | undefined) =>
    midnight === undefined ? undefined : midnight + clock;
  return { ...date, dmy: at(date.dmy), mdy: at(date.mdy) };
}

export function provenOrder({ dmy, mdy }: Moment): DateOrder | undefined {
  if (mdy === undefined) return "dmy";
  return dmy === undefined ? "mdy" : undefined;
}

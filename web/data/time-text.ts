import type { NumberColumn } from "./dataset.ts";

const longestClockSeconds = 100 * 3600;
/** No Date goes further. */
const furthestDateSeconds = 8.64e12;
const secondsInDay = 86_400;

/** Writes the times of a column, all in one form: to the microsecond, and dates in UTC. */
export function timeWriter({ values }: NumberColumn): (seconds: number) => string {
  const hasDates = values.some((seconds) => seconds < 0 || seconds >= longestClockSeconds);
  const hasClocks = values.some((seconds) => Math.abs(seconds % secondsInDay) > 0);
  return (seconds) => {
    if (Math.abs(seconds) > furthestDateSeconds) return `${seconds} s`;
    const rounded = Number(seconds.toFixed(6));
    const whole = Math.floor(rounded);
    const fraction = (rounded - whole)
      .toFixed(6)
      .slice(1)
      .replace(/\.?0+$/, "");
    const [date = "", clock = ""] = new Date(1000 * whole).toISOString().slice(0, -5).split("T");
    if (hasDates) return hasClocks ? `${date} ${clock}${fraction}` : date;
    return `${String(Math.floor(whole / 3600)).padStart(2, "0")}${clock.slice(2)}${fraction}`;
  };
}

import { type Numeral, parseNumeral } from "./numbers.ts";
import type { Cell } from "./row.ts";
import { type Moment, parseMoment } from "./times.ts";

export type Meaning =
  | { kind: "number"; numeral: Numeral }
  | { kind: "time"; moment: Moment }
  | { kind: "missing" | "infinite" | "word" };

/** Missing even among words, where None, - or ? may be a value like any other. */
const missingText = /^(?:NA|N\/A|n\/a|NaN|null|NULL|<NA>|\\N|#N\/?[AV]|#[A-Z/0]+[!?])$/;
const missingNumber =
  /^(?:na|NaT|n\.? ?[ad]\.?|n\/[ad]|k\.a\.|[-+]?nan|null|none|nil|missing|unknown|undefined|[-–—.?*#_]+|-?1\.#(?:IND|QNAN)0*|Err:\d+)$/i;
const infinite = /^[-+−]?(?:inf|infinity|∞|1\.#INF0*)$/i;

export const isMissingText = (text: string) => missingText.test(text);

/** What a trimmed cell says, before anything is known of its column. */
export function meaningOf(text: string): Meaning {
  // Na is sodium.
  if (text === "" || isMissingText(text) || (missingNumber.test(text) && !/^N[ad]$/.test(text))) {
    return { kind: "missing" };
  }
  if (infinite.test(text)) return { kind: "infinite" };
  if (!/[\d\uff10-\uff19]/.test(text) || /^[a-z]\S*$/i.test(text)) return { kind: "word" };
  const numeral = /\d:\d/.test(text) ? undefined : parseNumeral(text);
  if (numeral) return { kind: "number", numeral };
  const moment = parseMoment(text);
  return moment ? { kind: "time", moment } : { kind: "word" };
}

export type Kind = "value" | "missing" | "word";

export function kindOf(cell: Cell | undefined): Kind {
  if (typeof cell === "number" || /^-?\d+(?:\.\d+)?$/.test(cell ?? "")) return "value";
  const { kind } = meaningOf(cell?.trim() ?? "");
  return kind === "word" || kind === "missing" ? kind : "value";
}

import { AmbiguousFileError } from "../ambiguous-file.ts";
import type { DateOrder, DecimalMark } from "../options.ts";
import { quoted } from "../wording.ts";
import { meaningOf } from "./cells.ts";
import { type Numeral, provenMark } from "./numbers.ts";
import { type Cell, textOf } from "./row.ts";

/** What the cells of a column, or of a whole table, prove about a decimal mark or a date order. */
export class Evidence<Choice> {
  readonly #counts = new Map<Choice, number>();

  add(choice: Choice | undefined): void {
    if (choice !== undefined) this.#counts.set(choice, (this.#counts.get(choice) ?? 0) + 1);
  }

  include(other: Evidence<Choice>): void {
    for (const choice of other.#counts.keys()) this.add(choice);
  }

  get isDivided(): boolean {
    return this.#counts.size > 1;
  }

  get unanimous(): Choice | undefined {
    return this.isDivided ? undefined : this.majority;
  }

  get majority(): Choice | undefined {
    return [...this.#counts].sort((a, b) => b[1] - a[1])[0]?.[0];
  }
}

export function markEvidence(cells: (Cell | undefined)[]): Evidence<DecimalMark> {
  const evidence = new Evidence<DecimalMark>();
  for (const cell of cells) {
    if (typeof cell !== "string" || !/[.,]/.test(cell)) continue;
    const meaning = meaningOf(textOf(cell));
    if (meaning.kind === "number") evidence.add(provenMark(meaning.numeral));
  }
  return evidence;
}

export const markName = (mark: DecimalMark) => (mark === "." ? "point" : "comma");
export const orderName = (order: DateOrder) => (order === "dmy" ? "day first" : "month first");

export function decimalQuestion(place: string, text: string, numeral: Numeral): AmbiguousFileError {
  const answer = (decimal: DecimalMark) => ({
    label: `${numeral[decimal]} (decimal ${markName(decimal)})`,
    options: { decimal },
  });
  return new AmbiguousFileError(
    `${place}: is ${quoted(text)} the number ${numeral["."]} or ${numeral[","]}?`,
    [answer("."), answer(",")],
    `--decimal point (for ${numeral["."]}) or --decimal comma (for ${numeral[","]})`,
  );
}

export function dateQuestion(
  place: string,
  text: string,
  dmy: number,
  mdy: number,
): AmbiguousFileError {
  const [dayFirst = "", monthFirst = ""] = [dmy, mdy].map((seconds) =>
    new Date(1000 * seconds).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" }),
  );
  return new AmbiguousFileError(
    `${place}: is ${quoted(text)} ${dayFirst} or ${monthFirst}?`,
    [
      { label: `${dayFirst} (day first)`, options: { dateOrder: "dmy" } },
      { label: `${monthFirst} (month first)`, options: { dateOrder: "mdy" } },
      { label: "Keep the dates as text", options: { dateOrder: "text" } },
    ],
    "--date-order dmy, --date-order mdy or --date-order text",
  );
}

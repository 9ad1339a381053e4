import type { DateOrder, DecimalMark } from "../options.ts";
import type { CellStore } from "./cell-store.ts";
import { meaningOf } from "./cells.ts";
import { Evidence } from "./conventions.ts";
import { isAmbiguous, provenMark } from "./numbers.ts";
import { provenOrder } from "./times.ts";

export const isInexactInteger = (digits: string) =>
  /^\d{16,300}$/.test(digits) && BigInt(digits) !== BigInt(Number(digits));

/** A column that has been read, and a census of the cells in it that are not plain numbers. */
export class Draft {
  readonly store: CellStore;
  readonly name: string;
  readonly unit: string;
  numbers: number;
  times = 0;
  words = 0;
  #differentWords = 0;
  /** Cells such as 007, or integers that a double cannot hold. */
  oddIntegers = 0;
  /** Whether some dates, such as 01/02/2024, can be read in two ways. */
  hasAmbiguousDates = false;
  hasAmbiguousNumbers = false;
  readonly marks = new Evidence<DecimalMark>();
  readonly orders = new Evidence<DateOrder>();
  /** How many numbers carry each unit, as 5 % does. */
  readonly #units = new Map<string, number>();

  constructor(store: CellStore, name: string, unit: string) {
    this.store = store;
    this.name = name;
    this.unit = unit;
    this.numbers = store.plainCount;
    if (store.hasFractions) this.marks.add(store.mark);
    store.countLevels().forEach((count, code) => {
      this.#count(store.levels[code] ?? "", count);
    });
  }

  /** A few bad cells do not turn numbers into text. Many different words, as in a catalogue, do. */
  get type(): "number" | "time" | "text" {
    const values = Math.max(this.numbers, this.times);
    if (this.words > values || (this.#differentWords >= 5 && 4 * this.words > values))
      return "text";
    return this.times > this.numbers ? "time" : "number";
  }

  /** The unit that most numbers carry, if they do. */
  get cellUnit(): string {
    return [...this.#units].find(([, count]) => 2 * count > this.numbers)?.[0] ?? "";
  }

  #count(level: string, count: number): void {
    const meaning = meaningOf(level);
    if (meaning.kind === "word") {
      this.words += count;
      // <0.5 and ~3 are measurements gone wrong, not names.
      if (/^[\p{L}\d]/u.test(level)) this.#differentWords++;
    }
    if (meaning.kind === "infinite") this.numbers += count;
    if (meaning.kind === "time") {
      const { moment } = meaning;
      this.times += count;
      this.orders.add(provenOrder(moment));
      this.hasAmbiguousDates ||= !provenOrder(moment) && moment.dmy !== moment.mdy;
    }
    if (meaning.kind === "number") {
      const { numeral } = meaning;
      this.numbers += count;
      this.marks.add(provenMark(numeral));
      this.hasAmbiguousNumbers ||= isAmbiguous(numeral);
      if (/^0\d+$/.test(level) || isInexactInteger(numeral.digits)) this.oddIntegers += count;
      if (numeral.unit) this.#units.set(numeral.unit, (this.#units.get(numeral.unit) ?? 0) + count);
    }
  }
}

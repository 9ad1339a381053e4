import type { Column } from "../data/dataset.ts";
import type { NoticeCode, Notices } from "../import/notices.ts";
import { isMissingText, meaningOf } from "../import/table/cells.ts";
import { isInexactInteger } from "../import/table/draft.ts";
import { suggestsNames } from "../import/table/identifiers.ts";
import { Levels } from "../import/table/levels.ts";
import { unitInName } from "../import/table/table.ts";
import { type Moment, parseMoment } from "../import/table/times.ts";
import { quoted } from "../import/wording.ts";
import { isNumber, type SqlColumn, type SqlTable, type Value } from "./table.ts";

// SQLite lets each cell have its own type, and a lab needs one for each column.

/** Not 007, which a number would change. */
const numeral = /^[-+]?(?:(?:0|[1-9]\d*)(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;

const isBlank = (text: string) => text.trim() === "" || isMissingText(text);

function numberOfText(text: string): number | undefined {
  const digits = text.trim();
  const isExact = numeral.test(digits) && !isInexactInteger(digits.replace(/^[-+]/, ""));
  return isExact ? Number(digits) : undefined;
}

/** Unless some text is no number, or two are the same one, as the names 1.1 and 1.10 are. */
function numbersOfTexts(texts: string[]): number[] | undefined {
  const numbers = texts.map(numberOfText);
  if (numbers.includes(undefined)) return undefined;
  return new Set(numbers).size === texts.length ? (numbers as number[]) : undefined;
}

/** Unless some text is no time, or there are two ways to read them. */
function secondsOfTexts(texts: string[]): number[] | undefined {
  const moments: Moment[] = [];
  for (const text of texts) {
    const moment = /^\d+:\d+$/.test(text) ? undefined : parseMoment(text.trim());
    if (!moment) return undefined;
    moments.push(moment);
  }
  const [one, other = one] = (["dmy", "mdy"] as const)
    .map((order) => moments.map((moment) => moment[order]))
    .filter((seconds) => !seconds.includes(undefined));
  return one?.every((seconds, at) => seconds === other?.[at]) ? (one as number[]) : undefined;
}

type ReadText = (text: string) => number | undefined;

function readCell(value: Value, read: ReadText): [number: number, notice?: NoticeCode] {
  if (value === null || value instanceof Uint8Array) return [Number.NaN];
  if (typeof value === "string" && isBlank(value)) return [Number.NaN, "missing-values"];
  const number = typeof value === "string" ? read(value) : Number(value);
  if (number === undefined) return [Number.NaN, "unreadable-cells"];
  if (!Number.isFinite(number)) return [Number.NaN, "infinite-values"];
  const isRounded = typeof value === "bigint" && BigInt(number) !== value;
  return isRounded ? [number, "rounded-integers"] : [number];
}

class ColumnReader {
  readonly #values: Value[];
  readonly #head: { name: string; unit: string };
  readonly #notices: Notices;

  constructor({ name, unit, values }: SqlColumn, notices: Notices) {
    this.#values = values;
    this.#head = { name, unit: unit || unitInName(name) };
    this.#notices = notices;
  }

  read(): Column {
    const { name } = this.#head;
    const texts = new Levels();
    const counts = { numbers: 0, longIntegers: 0, words: 0, blobs: 0 };
    for (const value of this.#values) {
      if (isNumber(value)) counts.numbers++;
      if (typeof value === "bigint") counts.longIntegers++;
      if (value instanceof Uint8Array) counts.blobs++;
      if (typeof value !== "string" || isBlank(value)) continue;
      counts.words++;
      texts.codeOf(value);
    }
    if (counts.blobs > 0) this.#notices.add("blobs", () => quoted(name));
    if (counts.longIntegers > 0 && suggestsNames(name)) {
      this.#notices.add("identifiers", () => quoted(name));
      return this.#asText();
    }
    if (counts.words === 0) return this.#asNumbers("number", () => undefined);
    if (counts.numbers > 0) {
      const words = this.#values.filter(
        (value) => typeof value === "string" && meaningOf(value.trim()).kind === "word",
      );
      const isText = words.length > counts.numbers || suggestsNames(name);
      if (isText) this.#notices.add("identifiers", () => quoted(name));
      return isText ? this.#asText() : this.#asNumbers("number", numberOfText);
    }
    const numbers = numbersOfTexts(texts.texts);
    if (numbers) {
      this.#notices.add("numbers-in-text", () => quoted(name));
      return this.#asNumbers("number", (text) => numbers[texts.codeOf(text)]);
    }
    const seconds = secondsOfTexts(texts.texts);
    if (!seconds) return this.#asText();
    this.#notices.add("times", () => quoted(name));
    return this.#asNumbers("time", (text) => seconds[texts.codeOf(text)]);
  }

  #asText(): Column {
    const levels = new Levels();
    const codes = Int32Array.from(this.#values, (value) =>
      value === null || value === "" || value instanceof Uint8Array
        ? -1
        : levels.codeOf(String(value).normalize()),
    );
    return { ...this.#head, type: "text", codes, levels: levels.texts };
  }

  #asNumbers(type: "number" | "time", read: ReadText): Column {
    const values = Float64Array.from(this.#values, (value, row) => {
      const [number, code] = readCell(value, read);
      const place = () =>
        `${quoted(String(value))} on row ${row + 1} in ${quoted(this.#head.name)}`;
      if (code) this.#notices.add(code, place);
      return number;
    });
    return { ...this.#head, ...(type === "time" && { unit: "s" }), type, values };
  }
}

export const datasetColumns = ({ columns }: SqlTable, notices: Notices): Column[] =>
  columns.map((column) => new ColumnReader(column, notices).read());

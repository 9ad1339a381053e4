import type { Notice } from "../data/dataset.ts";
import { formatList } from "./wording.ts";

type Kind = [lead: string, warning?: true];

const kinds = {
  "lines-skipped": ["Not read as data, being above the table"],
  "numbers-skipped": [
    "Not read as data, being above the column names, though they hold numbers",
    true,
  ],
  "comments-skipped": ["Skipped as comments"],
  "footer-skipped": ["Not read as data, being a summary or a remark below the table"],
  "rules-skipped": ["Skipped, being ruled lines"],
  "empty-rows": ["Skipped, being empty"],
  "header-repeated": ["Skipped, as they repeat the column names"],
  "header-assumed": ["Taken as the column names"],
  "no-header": ["No column names were found, so the first row is data"],
  "first-row-data": ["Read as data. If it names the columns, set the header row", true],
  "units-row": ["Taken as units"],
  "extra-names": [
    "There are more names than columns, so check that they line up. Names without data",
    true,
  ],
  "missing-names": [
    "There are more columns than names, so check that they line up. Columns without a name",
    true,
  ],
  "columns-renamed": ["Renamed, so that every column has a name of its own"],
  "short-rows": ["Rows with too few cells, whose last columns are taken as missing", true],
  "long-rows": [
    "Rows with too many cells, so check that they line up. The surplus is in further columns",
    true,
  ],
  "stray-quotes": ["Quotation marks that do not pair up were kept as they are", true],
  "control-characters": ["Control characters were ignored"],
  "invalid-text": [
    "Bytes that are not UTF-8 are shown as �. Save the file as UTF-8 to keep them",
    true,
  ],
  "missing-values": ["Read as missing"],
  "unreadable-cells": ["Read as missing, being unlike the rest of their column", true],
  "infinite-values": ["Read as missing, being infinite", true],
  "rounded-integers": ["Integers beyond 2⁵³ were rounded to about 16 digits", true],
  "tiny-numbers": ["Read as 0, being too small for double precision", true],
  "leading-zeros": ["Read as numbers, without their leading zeros"],
  identifiers: ["Kept as text, being names and not quantities"],
  "numbers-in-text": ["Read as numbers, though stored as text"],
  blobs: ["Blobs were read as missing", true],
  "write-ahead-log": ["Changes that are still in this file, if it exists, were not read"],
  "decimal-mark": ["The decimal mark was inferred"],
  "mixed-decimal-marks": ["Read with the other decimal mark than the rest of their column", true],
  "thousands-marks": ["Read with thousands marks"],
  "accounting-negatives": ["Read as negative numbers"],
  "date-order": ["The order of day and month was inferred"],
  times: ["Read as seconds, so a slope against them is per second"],
  clock: ["Times in two parts were inferred"],
  "past-midnight": ["Taken to have passed midnight, and counted on past 24:00"],
  "two-digit-years": ["Two-digit years were placed from 1969 to 2068"],
  "fields-skipped": ["Not read, being single values and not columns"],
  "sheet-chosen": ["The file holds several tables"],
  "arrays-combined": ["Arrays were combined into one table"],
  "labels-added": ["Labels were added from a second file"],
  "sparse-links": ["The matrix was read as a graph"],
  "made-grey": ["Converted to grey"],
} satisfies Record<string, Kind>;

export type NoticeCode = keyof typeof kinds;

const mostExamples = 5;

/** Gathers one notice of each kind, with a few examples and a count, however large the file. */
export class Notices {
  readonly #found = new Map<NoticeCode, { examples: string[]; count: number }>();

  /** The example is worded only if it will be shown. */
  add(code: NoticeCode, example: () => string): void {
    let found = this.#found.get(code);
    if (!found) {
      found = { examples: [], count: 0 };
      this.#found.set(code, found);
    }
    if (found.count++ < mostExamples) found.examples.push(example());
  }

  list(): Notice[] {
    return Array.from(this.#found, ([code, { examples, count }]) => {
      const [lead, warning]: Kind = kinds[code];
      return {
        code,
        message: `${lead}: ${formatList(examples, count)}.`,
        ...(warning && { warning }),
      };
    });
  }
}

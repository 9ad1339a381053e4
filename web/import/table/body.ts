import type { NoticeCode, Notices } from "../notices.ts";
import { kindOf } from "./cells.ts";
import { type Layout, placeOf } from "./layout.ts";
import {
  commentMark,
  filledWidth,
  isBlank,
  isRule,
  type Row,
  type RowSource,
  textOf,
} from "./row.ts";

const totalLabel = /^(?:(?:grand |sub)?totals?|sum|summe|somme|gesamt|totale|totaal)\s?:?$/i;
const statisticLabel =
  /^(?:mean|average|avg|median|std|st\.? ?dev|sd|min|max|mittelwert|moyenne)\.?\s?:?$/i;
const longestFooter = 20;

/** Tells data from what else is written among it. */
class RowSorter {
  readonly #layout: Layout;
  readonly #startsWithValue: boolean;
  readonly #spaced: boolean;

  constructor(layout: Layout, separator: string | undefined) {
    this.#layout = layout;
    this.#startsWithValue = layout.sample.valueColumns[0] === 0;
    this.#spaced = separator === " ";
  }

  reasonToSkip(row: Row): NoticeCode | undefined {
    if (this.#isComment(row)) return "comments-skipped";
    if (isRule(row)) return "rules-skipped";
    return this.#repeatsHeader(row) ? "header-repeated" : undefined;
  }

  /** A tag such as #physics in a column of text is no comment. */
  #isComment({ text = "", cells }: Row): boolean {
    if (!commentMark.test(text)) return false;
    const fits = cells.length === this.#layout.width && /^[#%][^\s#%]/.test(text);
    return !fits || this.#startsWithValue || this.#spaced;
  }

  #repeatsHeader({ cells }: Row): boolean {
    const { names, sample } = this.#layout;
    if (names.length === 0 || sample.valueColumns.length === 0) return false;
    return names.every((name, column) => textOf(cells[column]) === name);
  }

  /** Holds only if no data follows. */
  mayBeFooter(row: Row): boolean {
    const { width, sample } = this.#layout;
    if (sample.valueColumns.length === 0) return false;
    const label = textOf(row.cells.find((cell) => !isBlank(cell)));
    if (totalLabel.test(label)) return true;
    if (!this.#startsWithValue || width < 2) return false;
    if (statisticLabel.test(label)) return true;
    const isProse = filledWidth(row) === 1 || row.cells.length !== width;
    return (
      isProse && kindOf(label) === "word" && !row.cells.some((cell) => kindOf(cell) === "value")
    );
  }
}

function startsWithDigit({ cells: [first] }: Row): boolean {
  if (typeof first !== "string") return first !== undefined;
  const code = first.charCodeAt(first[0] === "-" ? 1 : 0);
  return code >= 48 && code <= 57;
}

/** Visits the rows of data, and notes every other row that is not blank. */
export function visitBody(
  table: RowSource,
  layout: Layout,
  notices: Notices,
  visit: (row: Row) => void,
): void {
  const sorter = new RowSorter(layout, table.separator);
  const held: Row[] = [];
  let started = false;
  let gap: number | undefined;
  for (const row of table.rows()) {
    if (row.line < layout.firstLine) continue;
    // JSON has nothing but data, and pandas writes "" for a missing value in a single column.
    if (!startsWithDigit(row) && table.noun !== "record" && row.text !== '""') {
      if (row.cells.every(isBlank)) {
        if (started && (layout.width === 1 || row.cells.length > 1)) gap ??= row.line;
        continue;
      }
      const skipped = sorter.reasonToSkip(row);
      if (skipped) {
        notices.add(skipped, () => placeOf(row, table));
        continue;
      }
      if (held.length < longestFooter && sorter.mayBeFooter(row)) {
        held.push(row);
        continue;
      }
    }
    if (held.length > 0) held.splice(0).forEach(visit);
    if (gap) notices.add("empty-rows", () => `${table.noun} ${gap}`);
    gap = undefined;
    started = true;
    visit(row);
  }
  for (const row of held) notices.add("footer-skipped", () => placeOf(row, table));
}

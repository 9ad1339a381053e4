import type { Notices } from "../notices.ts";
import { kindOf } from "./cells.ts";
import { type Layout, placeOf } from "./layout.ts";
import { commentMark, filledWidth, isBlank, type Row, type RowSource, textOf } from "./row.ts";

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

  /** A colour such as #ff0000 in a column of text is no comment. */
  isComment({ text = "", cells }: Row): boolean {
    if (!commentMark.test(text)) return false;
    const fits = cells.length === this.#layout.width && /^[#%][^\s#%]/.test(text);
    return !fits || this.#startsWithValue || this.#spaced;
  }

  repeatsHeader({ cells }: Row): boolean {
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
  for (const row of table.rows()) {
    if (row.line < layout.firstLine) continue;
    if (!startsWithDigit(row)) {
      if (row.cells.every(isBlank)) continue;
      const skipped = sorter.isComment(row)
        ? "comments-skipped"
        : sorter.repeatsHeader(row) && "header-repeated";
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
    visit(row);
  }
  for (const row of held) notices.add("footer-skipped", () => placeOf(row, table));
}

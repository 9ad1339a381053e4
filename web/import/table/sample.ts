import { type Kind, kindOf } from "./cells.ts";
import { commonest, filledWidth, isComment, type Row } from "./row.ts";

/** What the first rows of a table suggest about its columns. */
export class Sample {
  /** Without comments and blank rows. */
  readonly rows: Row[];
  readonly comments: Row[];
  /** The usual number of cells in a row of data. */
  readonly width: number;
  /** The columns that hold numbers or times. */
  readonly valueColumns: number[] = [];
  readonly #kinds = new Map<Row, Kind[]>();

  constructor(rows: Row[]) {
    this.rows = rows.filter((row) => !isComment(row));
    this.comments = rows.filter(isComment);
    const body = this.#likelyBody();
    this.width = commonest(body.map(({ cells }) => cells.length)) ?? 0;
    const widest = Math.max(0, ...body.map(filledWidth));
    for (let column = 0; column < Math.min(this.width, widest); column++) {
      const count = (kind: Kind) => body.filter((row) => this.kinds(row)[column] === kind).length;
      if (count("value") > 0 && count("value") >= count("word")) this.valueColumns.push(column);
    }
  }

  kinds(row: Row): Kind[] {
    const kinds = this.#kinds.get(row) ?? row.cells.map(kindOf);
    this.#kinds.set(row, kinds);
    return kinds;
  }

  /** How many cells of a kind a row has in the columns that hold values. */
  count(row: Row, kind: Kind): number {
    const kinds = this.kinds(row);
    return this.valueColumns.filter((column) => kinds[column] === kind).length;
  }

  /** Preambles come first and footers hold few numbers, so the later rows with values are data. */
  #likelyBody(): Row[] {
    const valued = this.rows.filter((row) => this.kinds(row).includes("value"));
    const later = this.rows.slice(this.rows.length >> 1);
    const tail = this.rows.slice(
      this.rows.findLastIndex((row) => this.kinds(row).includes("word")) + 1,
    );
    const usualWidth = commonest(later.map(({ cells }) => cells.length));
    const isProse =
      2 * later.filter(({ cells }) => cells.length === usualWidth).length < later.length;
    const isApart =
      usualWidth === 1 && (tail[0]?.line ?? 0) > (this.rows.at(-1 - tail.length)?.line ?? 0) + 1;
    if ((isProse || isApart) && tail.length >= 3) return tail;
    const laterValued = later.filter((row) => this.kinds(row).includes("value"));
    if (valued.length === 0 || (4 * laterValued.length < later.length && later.length > 8))
      return later;
    if (later.length > 8) return later;
    return valued.slice(valued.length > 3 ? valued.length >> 2 : 0);
  }
}

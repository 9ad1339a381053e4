import { InputError } from "../../input-error.ts";
import type { DecimalMark } from "../options.ts";
import { codeOfMark, plainNumber } from "./numbers.ts";
import type { Cell } from "./row.ts";

/** Within the size of a Map in every browser. */
const mostLevels = 8_000_000;

/**
 * One column while it is read. Plain numbers go straight into `values`. Every other spelling is kept
 * once, to be understood when the whole column has been seen.
 */
export class CellStore {
  /** NaN where the cell is not a plain number. */
  readonly values: Float64Array;
  plainCount = 0;
  readonly levels: string[] = [];
  /** How often each level occurs. */
  readonly counts: number[] = [];
  /** The decimal mark of the plain numbers. Without one, only integers are plain. */
  readonly mark: DecimalMark | undefined;
  readonly #markCode: number;
  readonly #capacity: number;
  readonly #asText: boolean;
  readonly #codeOf = new Map<string, number>();
  #codes: Int32Array | undefined;

  /** With "text" for a mark, numbers too are kept as they were written. */
  constructor(capacity: number, mark: DecimalMark | "text" | undefined) {
    this.#asText = mark === "text";
    this.mark = mark === "text" ? undefined : mark;
    this.#markCode = codeOfMark(this.mark);
    this.#capacity = capacity;
    this.values = new Float64Array(this.#asText ? 0 : capacity).fill(NaN);
  }

  /** Indices into the levels, or −1 where the cell is empty or a plain number. */
  get codes(): Int32Array {
    this.#codes ??= new Int32Array(this.#capacity).fill(-1);
    return this.#codes;
  }

  set(row: number, cell: Cell): void {
    if (this.#asText || !this.#setNumber(row, cell)) {
      const text = String(cell).trim();
      if (text === "" || (text !== cell && !this.#asText && this.#setNumber(row, text))) return;
      const code = this.#codeOf.get(text) ?? this.#addLevel(text);
      this.codes[row] = code;
      this.counts[code] = (this.counts[code] ?? 0) + 1;
    }
  }

  #setNumber(row: number, cell: Cell): boolean {
    const value = typeof cell === "number" ? cell : plainNumber(cell, this.#markCode);
    if (!Number.isFinite(value)) return false;
    this.values[row] = value;
    this.plainCount++;
    return true;
  }

  #addLevel(text: string): number {
    if (this.levels.length === mostLevels) {
      throw new InputError(
        `A column has more than ${mostLevels / 1e6} million different texts, which is the limit.`,
      );
    }
    this.#codeOf.set(text, this.levels.length);
    this.counts.push(0);
    return this.levels.push(text) - 1;
  }
}

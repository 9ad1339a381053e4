import { InputError } from "../../input-error.ts";
import { mostLevels } from "../limits.ts";
import type { DecimalMark } from "../options.ts";
import { counted } from "../wording.ts";
import { Levels } from "./levels.ts";
import { codeOfMark, plainNumber } from "./numbers.ts";
import type { Cell } from "./row.ts";

/**
 * One column while it is read. Plain numbers go straight into `values`. Every other spelling is kept
 * once, to be understood when the whole column has been seen.
 */
export class CellStore {
  plainCount = 0;
  /** The decimal mark of the plain numbers. Without one, only integers are plain. */
  readonly mark: DecimalMark | undefined;
  readonly #markCode: number;
  readonly #capacity: number;
  readonly #asText: boolean;
  readonly #levels = new Levels();
  #values: Float64Array | undefined;
  #codes: Int32Array | undefined;

  /** With "text" for a mark, numbers too are kept as they were written. */
  constructor(capacity: number, mark: DecimalMark | "text" | undefined) {
    this.#asText = mark === "text";
    this.mark = mark === "text" ? undefined : mark;
    this.#markCode = codeOfMark(this.mark);
    this.#capacity = capacity;
  }

  /** NaN where the cell is not a plain number. */
  get values(): Float64Array {
    this.#values ??= new Float64Array(this.#capacity).fill(NaN);
    return this.#values;
  }

  /** Indices into the levels, or −1 where the cell is empty or a plain number. */
  get codes(): Int32Array {
    this.#codes ??= new Int32Array(this.#capacity).fill(-1);
    return this.#codes;
  }

  get levels(): string[] {
    return this.#levels.texts;
  }

  /** Whether some plain number is not whole. */
  get hasFractions(): boolean {
    for (const value of this.#values ?? [])
      if (value !== Math.trunc(value) && !Number.isNaN(value)) return true;
    return false;
  }

  hasLevel(text: string): boolean {
    return this.#levels.has(text);
  }

  /** How often each level occurs. */
  countLevels(): Int32Array {
    const counts = new Int32Array(this.levels.length);
    for (const code of this.#codes ?? []) if (code >= 0) counts[code] = (counts[code] ?? 0) + 1;
    return counts;
  }

  /** The number or the text in a row. */
  get(row: number): Cell | undefined {
    return this.levels[this.#codes?.[row] ?? -1] ?? this.#values?.[row];
  }

  set(row: number, cell: Cell): void {
    if (this.#setNumber(row, cell)) return;
    const text = String(cell).trim();
    if (text === "" || (text !== cell && this.#setNumber(row, text))) return;
    const code = this.#levels.codeOf(text);
    if (code >= mostLevels) {
      throw new InputError(
        `A column is too large: the limit is ${counted(mostLevels, "different text")}.`,
      );
    }
    this.codes[row] = code;
  }

  #setNumber(row: number, cell: Cell): boolean {
    if (this.#asText) return false;
    const value = typeof cell === "number" ? cell : plainNumber(cell, this.#markCode);
    if (!Number.isFinite(value)) return false;
    this.values[row] = value;
    this.plainCount++;
    return true;
  }
}

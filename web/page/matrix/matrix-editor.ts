import { button, element, setAttribute, setText } from "../../dom.ts";
import type { Parameter } from "../../engine/types.ts";
import { plainText } from "../../stage/control-twins.ts";
import {
  type Cells,
  cellsOf,
  entryOf,
  pastedCells,
  resized,
  valueOfCells,
  widthOf,
  withBlock,
} from "./matrix-text.ts";

/** Name, what it adds, and by how many rows and columns. */
const sizers = [
  ["Rows", "a row", 1, 0],
  ["Columns", "a column", 0, 1],
  ["Both", "a row and a column", 1, 1],
] as const;

const rowSteps: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

/**
 * A matrix as a grid of fields. What is typed takes effect on Enter or on leaving the cell, and
 * only if every cell holds a number; until then it stays, and so does the run.
 */
export class MatrixEditor {
  readonly element: HTMLElement;
  readonly #grid = element("div", { class: "cells" });
  readonly #message = element("p", { role: "alert" });
  readonly #sizeButtons: { element: HTMLElement; rows: number; columns: number }[] = [];
  readonly #fewest: number;
  readonly #most: number;
  readonly #set: (value: string) => void;
  #inputs: HTMLInputElement[][] = [];
  #value: string | undefined;

  constructor({ key, min, max }: Parameter, set: (value: string) => void) {
    this.#fewest = Math.max(min ?? 1, 1);
    this.#most = max ?? this.#fewest;
    this.#set = set;
    this.#message.id = `matrix-message-${key}`;
    const sizes = sizers.map(([name, what, rows, columns]) =>
      element(
        "div",
        {},
        element("span", { "aria-hidden": "true" }, name),
        this.#sizeButton("−", `Remove ${what}`, -rows, -columns),
        this.#sizeButton("+", `Add ${what}`, rows, columns),
      ),
    );
    this.element = element(
      "div",
      { class: "matrix", "data-matrix": key },
      this.#grid,
      this.#fewest < this.#most && element("div", { class: "sizes" }, ...sizes),
      this.#message,
    );
  }

  show(value: string): void {
    if (value === this.#value) return;
    this.#value = value;
    this.#revert();
  }

  get #cells(): Cells {
    return this.#inputs.map((row) => row.map(({ value }) => value));
  }

  #revert(): void {
    this.#fill(cellsOf(this.#value ?? ""));
    this.#check();
  }

  #sizeButton(sign: string, label: string, rows: number, columns: number): HTMLElement {
    const created = button(sign, () => {
      const size = this.#sizeAfter(rows, columns);
      if (!this.#allows(...size)) return;
      this.#fill(resized(this.#cells, ...size, "0"));
      this.#apply();
    });
    created.ariaLabel = created.title = label;
    this.#sizeButtons.push({ element: created, rows, columns });
    return created;
  }

  #sizeAfter(rows: number, columns: number): [number, number] {
    if (this.#inputs.length === 0 && rows + columns > 0) return [this.#fewest, this.#fewest];
    return [this.#inputs.length + rows, (this.#inputs[0]?.length ?? 0) + columns];
  }

  #allows(rows: number, columns: number): boolean {
    return Math.min(rows, columns) >= this.#fewest && Math.max(rows, columns) <= this.#most;
  }

  #fill(cells: Cells): void {
    const columns = widthOf(cells);
    if (cells.length !== this.#inputs.length || columns !== this.#inputs[0]?.length) {
      const focused = this.#inputs.flat().some((input) => input === document.activeElement);
      this.#inputs = cells.map((texts, row) => texts.map((_, column) => this.#cell(row, column)));
      this.#grid.replaceChildren(...this.#inputs.flat());
      this.#grid.style.setProperty("--columns", String(columns));
      if (focused) this.#inputs[0]?.[0]?.focus();
    }
    for (const [row, inputs] of this.#inputs.entries()) {
      for (const [column, input] of inputs.entries()) input.value = cells[row]?.[column] ?? "";
    }
    for (const { element, rows, columns } of this.#sizeButtons) {
      const allowed = this.#allows(...this.#sizeAfter(rows, columns));
      setAttribute(element, "aria-disabled", String(!allowed));
    }
  }

  #cell(row: number, column: number): HTMLInputElement {
    const input = element("input", {
      ...plainText,
      type: "text",
      "aria-label": `Row ${row + 1}, column ${column + 1}`,
      "aria-describedby": this.#message.id,
    });
    input.addEventListener("focus", () => input.select());
    // A cell that is taken away while it is edited reports a change too.
    input.addEventListener("change", () => {
      if (this.#inputs[row]?.[column] !== input) return;
      if (!input.value.includes("[") || !this.#paste(input.value, row, column)) this.#apply();
    });
    input.addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text/plain") ?? "";
      if (this.#paste(text, row, column)) event.preventDefault();
    });
    input.addEventListener("keydown", (event) => {
      const step = rowSteps[event.key];
      if (step) this.#inputs[row + step]?.[column]?.focus();
      else if (event.key === "Escape") this.#revert();
      else return;
      event.preventDefault();
    });
    return input;
  }

  /** Returns whether the text is a block of several cells, and so has been dealt with. */
  #paste(text: string, row: number, column: number): boolean {
    if (text.trim() === "" || entryOf(text) !== undefined) return false;
    const block = pastedCells(text);
    if (block.length <= 1 && widthOf(block) <= 1) return false;
    const size: [number, number] = [row + block.length, column + widthOf(block)];
    const cells = Math.max(...size) <= this.#most ? withBlock(this.#cells, block, row, column) : [];
    if (!this.#allows(cells.length, widthOf(cells))) {
      const limits = `from ${this.#fewest} to ${this.#most} rows and columns`;
      this.#say(
        `Nothing was pasted: it would make ${size.join(" × ")} cells, and this matrix has ${limits}.`,
      );
      return true;
    }
    this.#fill(cells);
    // One column of decimal commas looks just like two columns of CSV.
    const mayBeDecimals = /^(\s*[-−]?\d+(,\d+)?[\r\n]+)+$/.test(`${text}\n`) && text.includes(",");
    if (this.#apply() && mayBeDecimals) this.#say("The commas were taken to separate two columns.");
    return true;
  }

  #apply(): boolean {
    if (!this.#check()) return false;
    const value = valueOfCells(this.#cells);
    if (value === valueOfCells(cellsOf(this.#value ?? ""))) return true;
    this.#value = value;
    this.#set(value);
    return true;
  }

  /** Marks the cells that hold no number, names the first, and returns whether all is well. */
  #check(): boolean {
    const inputs = this.#inputs.flat();
    const bad = inputs.filter(({ value }) => entryOf(value) === undefined);
    for (const input of inputs) {
      setAttribute(input, "aria-invalid", String(bad.includes(input)));
      input.title = input.value;
    }
    const [first] = bad;
    const fault = first?.value.trim() ? `“${first.value.slice(0, 40)}” is not` : "it needs";
    const advice = "a number such as 0.25 or 1/4. The run keeps the last matrix.";
    this.#say(first ? `${first.ariaLabel}: ${fault} ${advice}` : "");
    return !first;
  }

  #say(text: string): void {
    setText(this.#message, text);
  }
}

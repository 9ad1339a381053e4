import { button, element } from "../../../dom.ts";
import { type DataSource, sourceOfText } from "../source.ts";
import {
  blankDraft,
  type Cells,
  type Draft,
  fitsGrid,
  isBlank,
  parseCopied,
  sourceOfDraft,
} from "./grid-cells.ts";

const fewestLines = 9;
const longestPaste = 500_000;

export interface GridActions {
  /** `renumbers` says whether rows that were there have moved. */
  use(source: DataSource | undefined, renumbers: boolean): void;
  /** More was pasted than the grid holds. */
  overflow(source: DataSource): void;
  leave(): void;
}

/** A small spreadsheet of text fields. It keeps an empty row and column to go on typing in. */
export class GridEditor {
  readonly element: HTMLElement;
  readonly #table = element("table", { "aria-label": "Cells to type in" });
  readonly #inputs: HTMLInputElement[][] = [];
  readonly #draft: Draft;
  readonly #actions: GridActions;
  #rowStart: number | undefined;

  constructor(actions: GridActions, draft: Draft = blankDraft()) {
    this.#draft = draft;
    this.#actions = actions;
    const hint =
      "Names go in the top line. Tab, Enter and the arrow keys move about; Ctrl+Enter uses the data. Cells pasted from a spreadsheet spread out. An emptied row is dropped.";
    this.element = element(
      "div",
      { class: "grid-editor" },
      element("p", { class: "hint" }, hint),
      element("div", { class: "sheet" }, this.#table),
      element(
        "div",
        { class: "actions" },
        button("Use this data", () => this.#use(), "button primary"),
        button("Discard", actions.leave),
      ),
    );
    this.#table.addEventListener("pointerdown", () => (this.#rowStart = undefined));
    this.#write(draft.cells, 0, 0);
  }

  get name(): string {
    return this.#draft.name;
  }

  focus(): void {
    this.#inputs[0]?.[0]?.focus();
  }

  get #cells(): Cells {
    return this.#inputs.map((line) => line.map(({ value }) => value));
  }

  #use(): void {
    const cells = this.#cells;
    const renumbers = cells.slice(1, this.#draft.cells.length).some(isBlank);
    this.#actions.use(sourceOfDraft({ ...this.#draft, cells }), renumbers);
  }

  #write(block: Cells, top: number, left: number): void {
    const width = Math.max(...block.map(({ length }) => length));
    this.#grow(Math.max(top + block.length + 1, fewestLines), left + width + 1);
    block.forEach((line, down) => {
      line.forEach((text, across) => {
        const input = this.#inputs[top + down]?.[left + across];
        if (input) input.value = text.replace(/[\r\n]+/g, " ");
      });
    });
  }

  #grow(lines: number, columns: number): void {
    while (this.#inputs.length < lines) {
      const label = this.#inputs.length === 0 ? "name" : String(this.#inputs.length);
      this.#table.insertRow().append(element("th", { scope: "row" }, label));
      this.#inputs.push([]);
    }
    const width = Math.max(columns, this.#inputs[0]?.length ?? 0);
    this.#inputs.forEach((inputs, line) => {
      while (inputs.length < width) {
        const input = this.#input(line, inputs.length);
        this.#table.rows[line]?.insertCell().append(input);
        inputs.push(input);
      }
    });
  }

  #input(line: number, column: number): HTMLInputElement {
    const input = element("input", {
      "aria-label": `${line === 0 ? "Name of" : `Row ${line},`} column ${column + 1}`,
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
      dir: "auto",
    });
    input.addEventListener("input", () => this.#grow(line + 2, column + 2));
    input.addEventListener("keydown", (event) => this.#key(event, input, line, column));
    input.addEventListener("paste", (event) => this.#paste(event, line, column));
    return input;
  }

  #key(event: KeyboardEvent, input: HTMLInputElement, line: number, column: number): void {
    if (event.isComposing) return;
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      this.#use();
      return;
    }
    // As in a spreadsheet, Enter after a run of tabs starts the next row where this one began.
    if (event.key === "Tab") this.#rowStart ??= column;
    const moves: Record<string, [number, number] | false> = {
      Enter: [line + (event.shiftKey ? -1 : 1), this.#rowStart ?? column],
      ArrowDown: [line + 1, column],
      ArrowUp: [line - 1, column],
      ArrowLeft: input.selectionEnd === 0 && [line, column - 1],
      ArrowRight: input.selectionStart === input.value.length && [line, column + 1],
    };
    const move = moves[event.key];
    if (!move) return;
    event.preventDefault();
    this.#rowStart = undefined;
    const next = this.#inputs[move[0]]?.[move[1]];
    next?.focus();
    next?.select();
  }

  #paste(event: ClipboardEvent, line: number, column: number): void {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (!/[\t\r\n]/.test(text)) return;
    event.preventDefault();
    const block = text.length < longestPaste ? parseCopied(text) : undefined;
    if (block?.every(({ length }) => fitsGrid(line + block.length, column + length))) {
      if (block.length > 0) this.#write(block, line, column);
    } else {
      this.#actions.overflow(sourceOfText("Pasted data", text));
    }
  }
}

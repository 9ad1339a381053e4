import type { Reading } from "../../../data/dataset.ts";
import { element } from "../../../dom.ts";
import type { Corrections } from "../../../import/options.ts";
import type { OwnData } from "../own-data.ts";

type Options = [value: string, label: string][];

const separators: Options = [
  [",", "comma"],
  [";", "semicolon"],
  ["\t", "tab"],
  [" ", "white space"],
  ["|", "bar |"],
  [":", "colon"],
  ["", "none"],
];
const decimalMarks: Options = [
  [".", "point 1.5"],
  [",", "comma 1,5"],
];
const dateOrders: Options = [
  ["dmy", "day first"],
  ["mdy", "month first"],
  ["text", "keep as text"],
];
const clocks: Options = [
  ["hours", "hours:minutes"],
  ["minutes", "minutes:seconds"],
];

/** How the student's file was read, with the means to have it read otherwise. */
export class ReadingForm {
  readonly element = element("div", { class: "fields", role: "group", "aria-label": "Reading" });
  readonly #ownData: OwnData;
  /** The reading on show. */
  #reading: Reading | undefined;

  constructor(ownData: OwnData) {
    this.#ownData = ownData;
  }

  show(reading: Reading | undefined): void {
    if (reading !== this.#reading) this.#list(reading);
  }

  #list(reading: Reading | undefined): void {
    this.#reading = reading;
    const focused = this.element.querySelector(":focus")?.id;
    const { separator, decimal, headerRow, dateOrder, sheet, sheets = [] } = reading ?? {};
    const dates = reading && (dateOrder ?? this.#ownData.source?.corrections.dateOrder);
    const sheetOptions: Options = sheets.map((name) => [name, name]);
    if (sheet === undefined) sheetOptions.unshift(["", "all, side by side"]);
    else if (reading?.format === "npz") sheetOptions.unshift(["", "automatic"]);
    const fields = [
      sheets.length > 1 &&
        this.#select(
          reading?.format === "sqlite" ? "Table" : "Sheet",
          "sheet",
          sheetOptions,
          sheet ?? "",
        ),
      this.#select("Separator", "separator", separators, separator),
      this.#select("Decimal mark", "decimal", decimalMarks, decimal),
      headerRow !== undefined && this.#headerField(headerRow),
      this.#select("Dates", "dateOrder", dateOrders, dates),
      this.#select("Times", "clock", clocks, reading?.clock),
    ];
    this.element.replaceChildren(...fields.filter((field) => field instanceof HTMLElement));
    if (focused) document.getElementById(focused)?.focus();
  }

  #select(label: string, key: keyof Corrections, options: Options, value: string | undefined) {
    if (value === undefined) return false;
    const known = options.some(([option]) => option === value);
    const listed: Options = known ? options : [...options, [value, value]];
    const select = element("select", { id: `reading-${key}`, "aria-label": label });
    select.append(...listed.map(([option, text]) => new Option(text, option)));
    select.value = value;
    select.addEventListener("change", () => this.#correct({ [key]: select.value }));
    return element("label", {}, label, select);
  }

  #headerField(line: number): HTMLElement {
    const value = String(line);
    const input = element("input", { id: "reading-header", type: "number", min: "0", value });
    input.addEventListener("change", () => {
      if (input.value === "") input.value = value;
      else this.#correct({ headerRow: input.valueAsNumber });
    });
    return element("label", {}, "Header row (0 for none)", input);
  }

  async #correct(change: Corrections): Promise<void> {
    const { source } = this.#ownData;
    if (!source) return;
    // Another sheet is other data, to which nothing said of this one applies.
    const corrects = change.sheet === undefined;
    const corrections = corrects
      ? { ...source.corrections, ...change }
      : { sheet: change.sheet || undefined };
    const loaded = await this.#ownData.load({ ...source, corrections }, { corrects });
    if (!loaded) this.#list(this.#reading);
  }
}

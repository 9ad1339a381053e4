import type { NumberColumn } from "../../../data/dataset.ts";
import type { PackedDataset } from "../../../data/packed.ts";
import { button, element, setText } from "../../../dom.ts";
import type { Correlation } from "../../../engine/statistics.ts";
import { formatCount } from "../../../format.ts";
import type { Summaries } from "./summaries.ts";

const mostColumns = 16;
/** The worker holds the columns of a matrix together. */
const mostCells = 16_000_000;

function cellOf(correlation: Correlation | undefined): HTMLElement {
  if (!correlation) return element("td", {}, "…");
  const { r, pairs } = correlation;
  const over = `over ${formatCount(pairs)} rows`;
  if (Number.isNaN(r)) return element("td", { title: `Undefined: no spread ${over}` }, "–");
  const text = r
    .toFixed(3)
    .replace(/^-(?=[0.]*$)/, "")
    .replace("-", "−");
  const cell = element("td", { title: `r = ${r} ${over}`, "data-sign": r < 0 ? "-" : "+" }, text);
  cell.style.setProperty("--strength", String(Math.abs(r)));
  return cell;
}

function matrixOf(columns: NumberColumn[], rows: Correlation[][]): HTMLElement[] {
  const head = (scope: string, { name }: NumberColumn) =>
    element("th", { scope, title: name }, element("bdi", {}, name));
  const line = (column: NumberColumn, i: number) => {
    const cells = columns.map((_, j) => cellOf(rows[Math.max(i, j)]?.[Math.min(i, j)]));
    return element("tr", {}, head("row", column), ...cells);
  };
  const names = columns.map((column) => head("col", column));
  return [
    element("thead", {}, element("tr", {}, element("td"), ...names)),
    element("tbody", {}, ...columns.map(line)),
  ];
}

/** The correlation matrix, for wide data a block of neighbouring columns at a time. */
export class CorrelationView {
  readonly element: HTMLElement;
  readonly #summaries: Summaries;
  readonly #table = element("table", { "aria-label": "Correlations" });
  readonly #extent = element("span");
  readonly #pager: HTMLElement;
  readonly #from = element("input", { type: "number", min: "1", value: "1" });
  #drawn: { rows: Correlation[][]; length: number } | undefined;
  #size = mostColumns;
  #asked = 0;

  constructor(summaries: Summaries, redraw: () => void) {
    this.#summaries = summaries;
    const turn = (pages: number) => () => {
      const wish = (Math.round(this.#from.valueAsNumber) || 1) + pages * this.#size;
      this.#from.valueAsNumber = Math.min(Math.max(wish, 1), Number(this.#from.max));
      this.#asked = this.#from.valueAsNumber - 1;
      redraw();
    };
    this.#from.addEventListener("change", turn(0));
    this.#pager = element(
      "div",
      { class: "fields" },
      this.#extent,
      element("label", {}, "From column", this.#from),
      button("Previous", turn(-1)),
      button("Next", turn(1)),
    );
    this.element = element(
      "div",
      { class: "correlations" },
      element(
        "p",
        { class: "hint" },
        "Pearson's r, each over the rows that are not excluded and have both values. A dash means that a column is constant there.",
      ),
      this.#pager,
      element("div", { class: "matrix", tabindex: "0" }, this.#table),
    );
  }

  clear(): void {
    this.#from.value = "1";
    this.#asked = 0;
    this.#drawn = undefined;
  }

  show(dataset: PackedDataset): void {
    const numeric = dataset.columns.filter((column) => column.type !== "text");
    this.#size = Math.max(Math.min(mostColumns, Math.floor(mostCells / dataset.rows)), 2);
    this.#from.max = String(Math.max(numeric.length - this.#size, 0) + 1);
    const columns = numeric.slice(this.#asked, this.#asked + this.#size);
    const range = `${formatCount(this.#asked + 1)} to ${formatCount(this.#asked + columns.length)}`;
    setText(this.#extent, `Only columns ${range} of ${formatCount(numeric.length)} are shown.`);
    this.#pager.hidden = columns.length === numeric.length;

    const rows = this.#summaries.correlations(columns);
    if (rows === this.#drawn?.rows && rows.length === this.#drawn.length) return;
    this.#drawn = { rows, length: rows.length };
    const none = element("caption", {}, "A correlation needs two columns of numbers.");
    this.#table.replaceChildren(...(columns.length < 2 ? [none] : matrixOf(columns, rows)));
  }
}

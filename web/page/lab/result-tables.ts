import { button, element, setText } from "../../dom.ts";
import { mostShown, withShownColumns } from "../../engine/shown-table.ts";
import type { ResultTable } from "../../engine/types.ts";
import { formatCount, formatNumber } from "../../format.ts";
import { Throttle } from "../../throttle.ts";
import { WarningLine } from "./warnings.ts";

/** Tables are costly to lay out, so out of sight they follow the run more slowly. */
const intervalMs = { seen: 250, unseen: 1000 };

const gap = "—";

function cellText(value: number | string): string {
  if (typeof value === "string") return value;
  return Number.isNaN(value) ? gap : formatNumber(value, 6);
}

type Export = (table: ResultTable, beside: Element) => void;

/** One table. While its shape stays, only the text of its cells is written. */
export class TableView {
  readonly element: HTMLElement;
  readonly #heading = element("h2");
  readonly #scroller = element("div", { class: "scroller", tabindex: "0", role: "group" });
  readonly #gaps = element("p", { class: "help" }, `${gap} stands where a number has no value.`);
  readonly #opener: HTMLElement;
  readonly #exportLabel: string;
  #table: ResultTable;
  #shape = "";
  #cells: Text[][] = [];

  constructor(table: ResultTable, exportTable: Export, exportLabel = "Export") {
    this.#exportLabel = exportLabel;
    this.#table = table;
    this.#opener = button(exportLabel, () => exportTable(this.#table, this.#opener));
    const heading = element("div", { class: "heading" }, this.#heading, this.#opener);
    this.element = element("section", {}, heading, this.#scroller, this.#gaps);
  }

  show(table: ResultTable): void {
    this.#table = table;
    const shown = withShownColumns(table);
    const { title, columns, totalRows, totalColumns } = shown;
    const shape = JSON.stringify([
      title,
      totalRows,
      totalColumns,
      columns.map(({ label, values }) => [label, values.length]),
    ]);
    if (shape !== this.#shape) this.#build(shown);
    this.#shape = shape;
    let hasGaps = false;
    for (const [row, cells] of this.#cells.entries()) {
      for (const [column, cell] of cells.entries()) {
        const value = columns[column]?.values[row] ?? "";
        setText(cell, cellText(value));
        hasGaps ||= Number.isNaN(value);
      }
    }
    if (this.#gaps.hidden === hasGaps) this.#gaps.hidden = !hasGaps;
  }

  #build({ key, title, columns: shown, totalRows, totalColumns = 0 }: ResultTable): void {
    const allRows = totalRows ?? shown[0]?.values.length ?? 0;
    const rowCount = Math.min(shown[0]?.values.length ?? 0, mostShown.rows);
    const looks = shown.map(({ values }) => ({
      class: typeof values[0] === "string" ? "" : "number",
    }));
    this.#cells = Array.from({ length: rowCount }, () => shown.map(() => new Text()));
    const rows = this.#cells.map((cells) =>
      element("tr", {}, ...cells.map((cell, index) => element("td", looks[index], cell))),
    );
    const head = shown.map(({ label }, index) =>
      element("th", { ...looks[index], scope: "col" }, label),
    );
    const omissions = [
      allRows > rowCount && `${rowCount} of ${formatCount(allRows)} rows`,
      totalColumns > shown.length && `${shown.length} of ${totalColumns} columns`,
    ].filter(Boolean);
    this.#heading.textContent = title;
    this.#scroller.ariaLabel = title;
    this.#opener.ariaLabel = `${this.#exportLabel} ${title}`;
    this.#scroller.replaceChildren(
      element(
        "table",
        { "data-table": key, "aria-label": title },
        omissions.length > 0 && element("caption", {}, `The first ${omissions.join(" and ")}.`),
        element("thead", {}, element("tr", {}, ...head)),
        element("tbody", {}, ...rows),
      ),
    );
  }
}

/** A lab's tables, which follow the run a few times a second at most. */
export class ResultTables {
  readonly warningLine = new WarningLine();
  readonly element = element("div", { class: "tables" });
  readonly #export: Export;
  #views = new Map<string, TableView>();
  readonly #throttle = new Throttle(() => intervalMs[this.#seen ? "seen" : "unseen"]);
  #seen = false;

  constructor(exportTable: Export) {
    this.#export = exportTable;
    new IntersectionObserver((entries) => {
      this.#seen = entries.at(-1)?.isIntersecting ?? false;
      if (this.#seen) this.#throttle.flush();
    }).observe(this.element);
  }

  show(tables: ResultTable[]): void {
    this.#throttle.run(() => this.#write(tables));
  }

  #write(tables: ResultTable[]): void {
    if (tables.map(({ key }) => key).join() !== [...this.#views.keys()].join()) {
      this.#views = new Map(tables.map((table) => [table.key, new TableView(table, this.#export)]));
      const sections = [...this.#views.values()].map((view) => view.element);
      this.element.replaceChildren(
        ...(tables.length > 0 ? [this.warningLine.element, ...sections] : []),
      );
    }
    for (const table of tables) this.#views.get(table.key)?.show(table);
  }
}

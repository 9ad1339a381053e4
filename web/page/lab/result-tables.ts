import { button, element } from "../../dom.ts";
import type { ResultTable } from "../../engine/types.ts";
import { formatCount, formatNumber } from "../../format.ts";

const mostColumns = 12;
const intervalMs = 250;
/** Laying out thousands, several times a second, would stall the page. */
const mostRows = 100;

function tableOf({ key, title, columns, totalRows }: ResultTable): HTMLElement {
  const shown = columns.slice(0, mostColumns);
  const given = shown[0]?.values.length ?? 0;
  const rowCount = Math.min(given, mostRows);
  const alignment = shown.map(({ values }) => ({
    class: typeof values[0] === "string" ? "" : "number",
  }));
  const cell = (value: number | string | undefined) =>
    typeof value === "number" ? formatNumber(value, 6) : value;
  const rows = Array.from({ length: rowCount }, (_, row) =>
    element(
      "tr",
      {},
      ...shown.map(({ values }, index) => element("td", alignment[index], cell(values[row]))),
    ),
  );
  const head = shown.map(({ label }, index) =>
    element("th", { ...alignment[index], scope: "col" }, label),
  );
  const omissions = [
    (totalRows ?? given) > rowCount && `${rowCount} of ${formatCount(totalRows ?? given)} rows`,
    columns.length > shown.length && `${shown.length} of ${columns.length} columns`,
  ].filter(Boolean);
  return element(
    "table",
    { "data-table": key, "aria-label": title },
    omissions.length > 0 && element("caption", {}, `The first ${omissions.join(" and ")}.`),
    element("thead", {}, element("tr", {}, ...head)),
    element("tbody", {}, ...rows),
  );
}

/** A lab's tables. They follow the run a few times a second, and keep their scroll positions. */
export class ResultTables {
  readonly element = element("div", { class: "tables" });
  #sections = new Map<
    string,
    { section: HTMLElement; heading: HTMLElement; scroller: HTMLElement }
  >();
  readonly #export: (table: ResultTable, beside: Element) => void;
  #tables: ResultTable[] = [];
  #waiting: ResultTable[] | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(exportTable: (table: ResultTable, beside: Element) => void) {
    this.#export = exportTable;
  }

  show(tables: ResultTable[]): void {
    this.#waiting = tables;
    if (this.#timer === undefined) this.#flush();
  }

  #flush(): void {
    const tables = this.#waiting;
    this.#waiting = undefined;
    this.#timer = tables && setTimeout(() => this.#flush(), intervalMs);
    if (!tables) return;
    this.#tables = tables;
    if (tables.map(({ key }) => key).join() !== [...this.#sections.keys()].join()) {
      this.#sections = new Map(
        tables.map(({ key, title }, index) => [key, this.#section(title, index)]),
      );
      this.element.replaceChildren(...[...this.#sections.values()].map(({ section }) => section));
    }
    for (const table of tables) {
      const parts = this.#sections.get(table.key);
      parts?.heading.replaceChildren(table.title);
      parts?.scroller.replaceChildren(tableOf(table));
    }
  }

  #section(title: string, index: number) {
    const opener = button("Export", () => this.#export(this.#tables[index] as ResultTable, opener));
    opener.setAttribute("aria-label", `Export ${title}`);
    const heading = element("h2");
    const scroller = element("div", {
      class: "scroller",
      tabindex: "0",
      role: "group",
      "aria-label": title,
    });
    return {
      section: element(
        "section",
        {},
        element("div", { class: "heading" }, heading, opener),
        scroller,
      ),
      heading,
      scroller,
    };
  }
}

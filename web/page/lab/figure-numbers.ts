import type { Ui } from "#ui";
import { button, element, setAttribute, setText } from "../../dom.ts";
import { mostShown } from "../../engine/shown-table.ts";
import type { ResultTable } from "../../engine/types.ts";
import { csvOf } from "../../export/table-files.ts";
import { formatCount } from "../../format.ts";
import type { TwinPlace } from "../../stage/types.ts";
import { download } from "../hand-over.ts";
import { TableView } from "./result-tables.ts";

const mostRows = 20_000;

/** One table, a page at a time. */
function pagedTable(table: ResultTable, fileName: string): HTMLElement {
  const rows = table.columns[0]?.values.length ?? 0;
  const view = new TableView(table, () => download(fileName, csvOf(table)), "Save as CSV");
  const position = element("span", { "aria-live": "polite" });
  const sample = table.totalRows ? `, evenly picked from ${formatCount(table.totalRows)}` : "";
  let first = 0;
  const turn = (by: number) => {
    if (first + by < 0 || first + by >= rows) return;
    first += by;
    const end = Math.min(first + mostShown.rows, rows);
    const columns = table.columns.map((column) => ({
      ...column,
      values: column.values.slice(first, end),
    }));
    view.show({ key: "figure", title: table.title, columns });
    setText(
      position,
      `Rows ${formatCount(first + 1)} to ${formatCount(end)} of ${formatCount(rows)}${sample}`,
    );
    setAttribute(earlier, "aria-disabled", String(first === 0));
    setAttribute(later, "aria-disabled", String(end === rows));
  };
  const earlier = button("Previous", () => turn(-mostShown.rows));
  const later = button("Next", () => turn(mostShown.rows));
  turn(0);
  const pager =
    rows > mostShown.rows && element("div", { class: "actions" }, earlier, later, position);
  return element("div", {}, view.element, pager);
}

function seriesPicker(tables: ResultTable[], show: (index: number) => void): HTMLElement {
  const options = tables.map(({ title }, index) => new Option(`${index + 1}. ${title}`));
  const menu = element("select", {}, ...options);
  menu.addEventListener("change", () => show(menu.selectedIndex));
  return element("label", {}, "Series ", menu);
}

/** A dialog with a figure's description, and what it draws at this moment as tables. */
export function showNumbers(
  ui: Ui,
  { id, label, description }: TwinPlace,
  name: string,
  warnings: HTMLElement,
): void {
  const tables: ResultTable[] = ui.tables(id, mostRows);
  const holder = element("div", { class: "tables" }, "Nothing is drawn in it yet.");
  const show = (index: number) => {
    const table = tables[index];
    if (table) holder.replaceChildren(pagedTable(table, `${name}-${index + 1}.csv`));
  };
  const close = button("×", () => dialog.close(), "dismiss");
  close.ariaLabel = "Close";
  const dialog = element(
    "dialog",
    { class: "figure-numbers", "aria-label": label, "aria-description": description },
    element("header", {}, element("h2", {}, label), close),
    element("p", {}, description),
    warnings,
    tables.length > 1 && seriesPicker(tables, show),
    holder,
  );
  show(0);
  const closed = new AbortController();
  addEventListener("popstate", () => dialog.close(), { signal: closed.signal });
  dialog.addEventListener("close", () => {
    closed.abort();
    dialog.remove();
  });
  document.body.append(dialog);
  dialog.showModal();
}

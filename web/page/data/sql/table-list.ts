import { button, element } from "../../../dom.ts";
import { counted } from "../../../import/wording.ts";
import type { ListedColumn, ListedFile, ListedTable } from "../../../sql/listing.ts";
import { noticeItem } from "../../notice-item.ts";

/** Tables are listed open until about so many columns show. */
const columnsInView = 24;

function columnItem({ typed, kind, unit }: ListedColumn): HTMLElement {
  const about = [kind, !typed.includes(`(${unit})`) && unit].filter(Boolean).join(", ");
  return element("li", {}, element("code", {}, typed), " ", element("small", {}, about));
}

function tableItem({ typed, rows, columns }: ListedTable, open: boolean): HTMLElement {
  const size = rows === undefined ? "view" : counted(rows, "row");
  const details = element(
    "details",
    {},
    element("summary", {}, element("code", {}, typed), " ", element("small", {}, size)),
    element("ul", {}, ...columns.map(columnItem)),
  );
  details.open = open;
  return details;
}

/** Each file with its tables, and their columns as they have to be typed. */
export function fileItems(files: ListedFile[], remove: (file: string) => void): HTMLElement[] {
  let shown = 0;
  return files.map(({ file, tables, notices, problem }) => {
    const dismiss = button("×", () => remove(file), "dismiss");
    dismiss.ariaLabel = `Remove ${file}`;
    const items = tables.map((table) => {
      const open = shown + table.columns.length <= columnsInView;
      if (open) shown += table.columns.length;
      return tableItem(table, open);
    });
    const remarks = element(
      "details",
      {},
      element("summary", {}, element("small", {}, "How it was read")),
      element("ul", { class: "notices" }, ...notices.map(noticeItem)),
    );
    return element(
      "li",
      {},
      element("div", { class: "sql-file" }, element("bdi", {}, file), dismiss),
      problem !== undefined && element("p", { class: "problem" }, problem),
      ...items,
      notices.length > 0 && remarks,
    );
  });
}

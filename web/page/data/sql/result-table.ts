import { element } from "../../../dom.ts";
import { counted } from "../../../import/wording.ts";
import { hexOf, isNumber, type Value } from "../../../sql/table.ts";
import { shortNumber } from "../panel/cell-text.ts";
import type { ShownResult } from "./protocol.ts";

const mostColumnsShown = 100;

function cell(value: Value): HTMLElement {
  if (value === null) return element("td", { class: "absent" }, "NULL");
  if (value instanceof Uint8Array)
    return element("td", { class: "absent" }, `blob ${hexOf(value)}`);
  const rounds = typeof value === "number" && !Number.isSafeInteger(value);
  const text = rounds ? shortNumber(value, 10) : String(value);
  return element("td", { title: String(value), dir: "auto" }, text);
}

export function describeResult({ rows, columns }: ShownResult): string {
  if (columns.length === 0) return "Done, with no rows to show.";
  return `${counted(rows, "row")}, ${counted(columns.length, "column")}.`;
}

/** Empty if all of it is shown. */
export function describeCut({ rows, columns }: ShownResult): string {
  const shownRows = columns[0]?.values.length ?? 0;
  const cut = [
    shownRows < rows && `${shownRows} of ${counted(rows, "row")}`,
    columns.length > mostColumnsShown &&
      `${mostColumnsShown} of ${counted(columns.length, "column")}`,
  ].filter(Boolean);
  return cut.length > 0 ? `The first ${cut.join(" and ")} are shown. All are used and saved.` : "";
}

export function resultTable(result: ShownResult): HTMLElement {
  const columns = result.columns.slice(0, mostColumnsShown);
  const line = (cells: HTMLElement[]) => {
    cells.forEach((each, at) => {
      each.classList.toggle("number", columns[at]?.values.some(isNumber));
    });
    return element("tr", {}, ...cells);
  };
  const heads = columns.map(({ name, unit }) =>
    element(
      "th",
      { scope: "col", title: name },
      name,
      !name.includes(`(${unit})`) && unit !== "" && element("small", {}, ` ${unit}`),
    ),
  );
  const rows = (columns[0]?.values ?? []).map((_, row) =>
    line(columns.map(({ values }) => cell(values[row] ?? null))),
  );
  return element("table", {}, element("thead", {}, line(heads)), element("tbody", {}, ...rows));
}

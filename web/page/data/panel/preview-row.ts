import type { PackedColumn } from "../../../data/packed.ts";
import { element, setAttribute, setText } from "../../../dom.ts";
import { formatCount } from "../../../format.ts";
import { exactText, shortText } from "./cell-text.ts";

const longestText = 300;

/** One line of the preview, which shows whichever row has scrolled to its place. */
export class PreviewRow {
  readonly element: HTMLElement;
  readonly #box = element("input", { type: "checkbox", tabindex: "-1" });
  readonly #number = element("span");
  readonly #cells = element("div", { class: "cells", role: "none" });
  #row = 0;

  /** Rows count from 0. */
  constructor(toggle: (row: number) => void, point: (row: number) => void) {
    const label = element("label", {}, this.#box, this.#number);
    const head = element("div", { role: "rowheader", "aria-colindex": "1" }, label);
    this.element = element("div", { role: "row" }, head, this.#cells);
    this.element.addEventListener("click", () => point(this.#row));
    this.#box.addEventListener("change", () => toggle(this.#row));
  }

  showFiltered(filtered: boolean): void {
    setAttribute(this.element, "data-filtered", String(filtered));
    setAttribute(this.#number, "title", filtered ? "Left out by the filter" : "");
  }

  /** `used` is undefined where rows cannot be excluded. */
  show(row: number, columns: [index: number, PackedColumn][], used: boolean | undefined): void {
    this.#row = row;
    this.#box.checked = used ?? true;
    this.#box.disabled = used === undefined;
    setAttribute(this.#box, "aria-label", `Use row ${row + 1}`);
    setText(this.#number, formatCount(row + 1));
    setAttribute(this.element, "id", `preview-row-${row}`);
    setAttribute(this.element, "aria-rowindex", String(row + 2));
    setAttribute(this.element, "data-excluded", String(used === false));

    const cells = this.#cells;
    while (cells.children.length > columns.length) cells.lastChild?.remove();
    columns.forEach(([index, column], at) => {
      const cell = cells.children[at] ?? cells.appendChild(element("div", { role: "gridcell" }));
      setText(cell, shortText(column, row).slice(0, longestText));
      setAttribute(cell, "title", exactText(column, row).slice(0, longestText));
      setAttribute(cell, "aria-colindex", String(index + 2));
      setAttribute(cell, "data-type", column.type);
    });
  }
}

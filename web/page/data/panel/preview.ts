import type { PackedColumn, PackedDataset } from "../../../data/packed.ts";
import { element, setAttribute } from "../../../dom.ts";
import type { RoleUse } from "../lab-data.ts";
import { ColumnHead, headLabels } from "./column-head.ts";
import type { Worked } from "./formula-view.ts";
import { PreviewRow } from "./preview-row.ts";
import { ScrollAxis } from "./scroll-axis.ts";
import type { Summaries } from "./summaries.ts";

export interface PreviewState extends Worked {
  roles: RoleUse[];
  /** Counted from 1. Undefined where rows cannot be excluded. */
  excluded: Set<number> | undefined;
}

export interface PreviewActions {
  /** The row counts from 1. */
  toggleRow(row: number): void;
  assignRole(column: string, key: string): void;
  redraw(): void;
}

/** The data as a table of any size: only the cells in view exist. */
export class Preview {
  readonly element = element("div", { class: "preview", role: "grid", tabindex: "0" });
  readonly #across = new ScrollAxis(144);
  readonly #down = new ScrollAxis(26);
  readonly #track = element("div", { role: "none" });
  readonly #window = element("div", { class: "window", role: "none" });
  readonly #corner = element("div", { class: "corner", "aria-hidden": "true" }, ...headLabels());
  readonly #headCells = element("div", { class: "cells", role: "none" });
  readonly #body = element("div", { role: "rowgroup" });
  readonly #summaries: Summaries;
  readonly #actions: PreviewActions;
  readonly #heads = new Map<PackedColumn, ColumnHead>();
  readonly #rows: PreviewRow[] = [];
  #state: PreviewState | undefined;
  #current = 0;
  #toReveal = false;

  constructor(summaries: Summaries, actions: PreviewActions) {
    this.#summaries = summaries;
    this.#actions = actions;
    const grid = this.element;
    grid.ariaLabel = "Rows of the data. Space excludes or restores a row.";
    grid.style.setProperty("--column-width", `${this.#across.itemSize}px`);
    grid.style.setProperty("--row-height", `${this.#down.itemSize}px`);
    const head = { class: "head", role: "row", "aria-rowindex": "1" };
    this.#window.append(element("div", head, this.#corner, this.#headCells), this.#body);
    this.#track.append(this.#window);
    grid.append(this.#track);

    grid.addEventListener("scroll", () => {
      this.#across.follow(grid.scrollLeft);
      this.#down.follow(grid.scrollTop);
      actions.redraw();
    });
    grid.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    grid.addEventListener("keydown", (event) => this.#key(event));
    new ResizeObserver(actions.redraw).observe(grid);
  }

  /** The row counts from 0. */
  goTo(row: number): void {
    const last = (this.#state?.dataset.rows ?? Infinity) - 1;
    this.#current = Math.max(Math.min(row, last), 0);
    this.#toReveal = true;
    this.#actions.redraw();
  }

  /** Lets go of the data. */
  clear(): void {
    this.#state = undefined;
    this.#heads.clear();
    this.#headCells.replaceChildren();
    this.#body.replaceChildren();
    this.#rows.length = 0;
    this.#current = 0;
    this.#across.moveBy(-Infinity);
    this.#down.moveBy(-Infinity);
  }

  show(state: PreviewState): void {
    const grown = state.dataset.columns.length > (this.#state?.dataset.columns.length ?? Infinity);
    this.#state = state;
    const { dataset, roles } = state;
    setAttribute(this.element, "aria-rowcount", String(dataset.rows + 1));
    setAttribute(this.element, "aria-colcount", String(dataset.columns.length + 1));
    setAttribute(this.element, "data-roles", String(roles.length > 0));
    this.#place(dataset, grown);

    const { indices, shift } = this.#across.visible;
    const columns = indices.map((at): [number, PackedColumn] => [
      at,
      dataset.columns[at] as PackedColumn,
    ]);
    this.#window.style.setProperty("--shift-x", `${-Math.round(shift)}px`);
    this.#showHeads(columns, state);
    this.#showRows(columns, state);
  }

  #place({ rows, columns }: PackedDataset, showLastColumn: boolean): void {
    const { clientWidth: width, clientHeight: height } = this.element;
    const [across, down] = [this.#across, this.#down];
    across.measure(columns.length, width - this.#corner.offsetWidth);
    down.measure(rows, height - this.#corner.offsetHeight);
    if (showLastColumn) across.reveal(columns.length - 1);
    if (this.#toReveal) down.reveal(this.#current);
    this.#toReveal = false;

    Object.assign(this.#window.style, { width: `${width}px`, height: `${height}px` });
    this.#track.style.width = across.track > 0 ? `${width + across.track}px` : "100%";
    this.#track.style.height = down.track > 0 ? `${height + down.track}px` : "100%";
    // Setting a position that is already there would stop a flick.
    const { scrollLeft, scrollTop } = this.element;
    if (Math.hypot(scrollLeft - across.position, scrollTop - down.position) >= 2) {
      this.element.scrollTo(Math.round(across.position), Math.round(down.position));
    }
  }

  /** A head stays in place while it is in view, so that its menu keeps the focus. */
  #showHeads(columns: [number, PackedColumn][], { dataset, roles, unused }: PreviewState): void {
    const inView = columns.map(([, column]) => column);
    for (const [column, head] of this.#heads) {
      if (inView.includes(column)) continue;
      if (head.element.contains(document.activeElement)) this.element.focus();
      head.element.remove();
      this.#heads.delete(column);
    }
    const summaries = this.#summaries.of(inView);
    columns.forEach(([index, column], at) => {
      let head = this.#heads.get(column);
      if (!head) {
        head = new ColumnHead(column, index, (key) => this.#actions.assignRole(column.name, key));
        this.#heads.set(column, head);
        this.#headCells.insertBefore(head.element, this.#headCells.children[at] ?? null);
        head.element.addEventListener("focusin", () => {
          this.#across.reveal(index);
          this.#actions.redraw();
        });
      }
      head.showSummary(summaries[at], dataset.rows - unused.length);
      head.showRoles(roles);
    });
  }

  #showRows(columns: [number, PackedColumn][], { excluded, kept }: PreviewState): void {
    const { indices, shift } = this.#down.visible;
    for (const spare of this.#rows.splice(indices.length)) spare.element.remove();
    this.#body.style.translate = `0 ${-Math.round(shift)}px`;
    indices.forEach((row, at) => {
      const line = this.#rows[at] ?? this.#addRow();
      line.show(row, columns, excluded && !excluded.has(row + 1));
      line.showFiltered(kept?.[row] === 0);
      setAttribute(line.element, "aria-selected", String(row === this.#current));
    });
    setAttribute(this.element, "aria-activedescendant", `preview-row-${this.#current}`);
  }

  #addRow(): PreviewRow {
    const line = new PreviewRow(
      (row) => this.#actions.toggleRow(row + 1),
      (row) => {
        this.element.focus({ preventScroll: true });
        this.goTo(row);
      },
    );
    this.#rows.push(line);
    this.#body.append(line.element);
    return line;
  }

  /** On a compressed track, a notch of the wheel would otherwise leap over rows. */
  #wheel(event: WheelEvent): void {
    if (event.ctrlKey || !(this.#down.compressed || this.#across.compressed)) return;
    event.preventDefault();
    const scale = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : this.#down.itemSize;
    const { deltaX, deltaY, shiftKey } = event;
    this.#across.moveBy(scale * (shiftKey ? deltaX || deltaY : deltaX));
    this.#down.moveBy(shiftKey ? 0 : scale * deltaY);
    this.#actions.redraw();
  }

  #key(event: KeyboardEvent): void {
    if (event.target !== this.element || event.altKey) return;
    const { pageItems } = this.#down;
    const stride = event.ctrlKey || event.metaKey ? Infinity : 1;
    const down = (rows: number) => () => this.goTo(this.#current + rows);
    const across = (columns: number) => () => this.#across.moveBy(columns * this.#across.itemSize);
    const moves: Record<string, () => void> = {
      ArrowDown: down(stride),
      ArrowUp: down(-stride),
      PageDown: down(pageItems),
      PageUp: down(-pageItems),
      End: down(Infinity),
      Home: down(-Infinity),
      ArrowRight: across(stride),
      ArrowLeft: across(-stride),
      " ": () => {
        if (this.#state?.excluded) this.#actions.toggleRow(this.#current + 1);
        this.goTo(this.#current);
      },
    };
    const move = moves[event.key];
    if (!move) return;
    event.preventDefault();
    move();
    this.#actions.redraw();
  }
}

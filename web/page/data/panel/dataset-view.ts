import type { Notice } from "../../../data/dataset.ts";
import type { PackedDataset } from "../../../data/packed.ts";
import { button, element, setAttribute, setText, whenChanged } from "../../../dom.ts";
import { ownData as ownId } from "../../../engine/types.ts";
import { formatList } from "../../../import/wording.ts";
import { noticeItem } from "../../notice-item.ts";
import type { OwnData } from "../own-data.ts";
import { CorrelationView } from "./correlation-view.ts";
import { FormulaView } from "./formula-view.ts";
import { Preview } from "./preview.ts";
import { ReadingForm } from "./reading-form.ts";
import { RoleList } from "./role-list.ts";
import { assignRole } from "./roles.ts";
import type { ShownData } from "./shown-data.ts";
import type { Summaries } from "./summaries.ts";

/** All that the panel says of one data set: its reading, roles, rows and correlations. */
export class DatasetView {
  readonly element: HTMLElement;
  readonly #shown: ShownData;
  readonly #summaries: Summaries;
  readonly #reading: ReadingForm;
  readonly #roles: RoleList;
  readonly #formulas: FormulaView;
  readonly #preview: Preview;
  readonly #correlations: CorrelationView;
  readonly #notices = element("ul", { class: "notices" });
  readonly #problem = element("p", { class: "problem", role: "status" });
  readonly #exclusions = element("span", { class: "exclusions", role: "status" });
  readonly #restore: HTMLButtonElement;
  readonly #goTo = element("input", { type: "number", min: "1" });
  readonly #tabs: Record<"rows" | "correlations", HTMLButtonElement>;
  readonly #redraw: () => void;
  #tab: "rows" | "correlations" = "rows";
  #dataset: PackedDataset | undefined;

  readonly #listNotices = whenChanged((notices: Notice[]) =>
    this.#notices.replaceChildren(...notices.map(noticeItem)),
  );

  constructor(shown: ShownData, ownData: OwnData, summaries: Summaries, redraw: () => void) {
    const redrawing =
      <Args extends unknown[]>(work: (...args: Args) => void) =>
      (...args: Args) => {
        work(...args);
        shown.follow(shown.openLab);
        redraw();
      };
    this.#shown = shown;
    this.#summaries = summaries;
    this.#redraw = redraw;
    this.#reading = new ReadingForm(ownData);
    this.#roles = new RoleList(redrawing((changes) => shown.user?.change(changes)));
    this.#formulas = new FormulaView(redraw);
    this.#correlations = new CorrelationView(summaries, redraw);
    this.#preview = new Preview(summaries, {
      toggleRow: redrawing((row) => shown.toggleRow(row)),
      assignRole: redrawing((name, key) => shown.user?.change(assignRole(shown.roles, name, key))),
      redraw,
    });
    const restoreAll = redrawing(() => {
      shown.excluded = [];
      this.#tabs[this.#tab].focus();
    });
    this.#restore = button("Restore all", restoreAll, "link");
    this.#tabs = {
      rows: button(
        "Rows",
        redrawing(() => (this.#tab = "rows")),
        "chip",
      ),
      correlations: button(
        "Correlations",
        redrawing(() => (this.#tab = "correlations")),
        "chip",
      ),
    };
    this.#goTo.addEventListener("change", () => {
      if (this.#goTo.value !== "") this.showRow(Math.round(this.#goTo.valueAsNumber));
    });
    this.element = this.#layOut();
  }

  /** The row counts from 1. */
  showRow(row: number): void {
    this.#tab = "rows";
    this.#preview.goTo(row - 1);
    this.#redraw();
  }

  focusRows(): void {
    this.#preview.element.focus();
  }

  /** Lets go of the data. */
  clear(): void {
    this.#dataset = undefined;
    this.#summaries.stop();
    this.#formulas.clear();
    this.#preview.clear();
    this.#correlations.clear();
    this.#goTo.value = "";
  }

  show(dataset: PackedDataset): void {
    if (dataset !== this.#dataset) this.clear();
    this.#dataset = dataset;
    const { id, roles, excluded, user } = this.#shown;
    this.#reading.show(id === ownId ? dataset.reading : undefined);
    this.#listNotices(dataset.notices);
    this.#roles.show(roles);
    setText(this.#problem, user?.snapshot.problem ?? "");
    setText(this.#exclusions, describeExcluded(excluded));
    this.#restore.hidden = !excluded?.length;
    // A link may name rows that do not exist. The lab says so, and they can be restored here.
    const real = excluded?.filter((row) => Number.isInteger(row) && row <= dataset.rows);
    const worked = this.#formulas.show(dataset, user, real ?? []);
    this.#summaries.exclude(worked.unused);

    for (const [name, tab] of Object.entries(this.#tabs)) {
      setAttribute(tab, "aria-current", String(name === this.#tab));
    }
    const onRows = this.#tab === "rows";
    this.#preview.element.hidden = !onRows;
    this.#correlations.element.hidden = onRows;
    if (onRows) this.#preview.show({ ...worked, roles, excluded: real && new Set(real) });
    else this.#correlations.show(worked.dataset);
  }

  #layOut(): HTMLElement {
    const bar = element(
      "div",
      { class: "fields views" },
      ...Object.values(this.#tabs),
      element("p", {}, this.#exclusions, " ", this.#restore),
      element("label", {}, "Go to row", this.#goTo),
    );
    const above = [
      this.#reading.element,
      this.#notices,
      this.#roles.element,
      this.#formulas.element,
      this.#problem,
      bar,
    ];
    const views = [this.#preview.element, this.#correlations.element];
    return element("div", { class: "dataset-view" }, ...above, ...views);
  }
}

function describeExcluded(rows: number[] | undefined): string {
  if (!rows) return "This lab uses every row.";
  if (rows.length === 0) return "Untick a row to exclude it.";
  const numbers = formatList(rows.slice(0, 5).map(String), rows.length);
  return `Excluded, also from the figures below: ${rows.length === 1 ? "row" : "rows"} ${numbers}.`;
}

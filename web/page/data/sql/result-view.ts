import { button, element, setText } from "../../../dom.ts";
import type { TextFormat } from "../../../sql/text-formats.ts";
import { noticeItem } from "../../notice-item.ts";
import type { DataSource } from "../source.ts";
import type { ShownResult } from "./protocol.ts";
import { describeCut, resultTable } from "./result-table.ts";

export interface Outcome extends ShownResult {
  query: NonNullable<DataSource["query"]>;
}

export interface ResultActions {
  use(outcome: Outcome): void;
  keep(outcome: Outcome): void;
  save(outcome: Outcome, format: TextFormat | "sqlite"): void;
}

/** The last result, and what can be done with it. */
export class ResultView {
  readonly element: HTMLElement;
  readonly #notices = element("ul", { class: "notices" });
  readonly #rows = element("div", {
    class: "sql-rows",
    tabindex: "0",
    role: "region",
    "aria-label": "Result",
  });
  readonly #age = element("p", { class: "stale" });
  readonly #cut = element("p", { class: "hint" });
  readonly #forRows: HTMLButtonElement[];
  readonly #actions: HTMLElement;
  #outcome: Outcome | undefined;

  constructor({ use, keep, save }: ResultActions) {
    const action = (label: string, work: (outcome: Outcome) => void, className?: string) =>
      button(label, () => this.#outcome && work(this.#outcome), className);
    const saving = (label: string, format: TextFormat | "sqlite") => {
      const control = action(label, (outcome) => save(outcome, format));
      control.ariaLabel = `Save as ${label}`;
      return control;
    };
    this.#forRows = [
      action("Use as the data", use, "button primary"),
      action("Keep as a table", keep),
    ];
    const formats = [saving("CSV", "csv"), saving("JSON", "json"), saving("SQLite", "sqlite")];
    this.#actions = element(
      "div",
      { class: "actions" },
      ...this.#forRows,
      element("div", { class: "sql-formats" }, "Save as", ...formats),
    );
    this.element = element(
      "div",
      { class: "sql-result", hidden: "" },
      this.#age,
      this.#notices,
      this.#actions,
      this.#rows,
      this.#cut,
    );
  }

  get outcome(): Outcome | undefined {
    return this.#outcome;
  }

  show(outcome: Outcome): void {
    this.#outcome = outcome;
    this.element.hidden = false;
    this.#notices.replaceChildren(...outcome.notices.map(noticeItem));
    this.#actions.hidden = !outcome.database;
    this.#rows.hidden = !outcome.database;
    for (const control of this.#forRows) control.disabled = outcome.rows === 0;
    this.#rows.replaceChildren(resultTable(outcome));
    setText(this.#cut, describeCut(outcome));
    this.#rows.scrollTo(0, 0);
  }

  markStale(stale: boolean): void {
    setText(this.#age, stale ? "This result is from before the last change." : "");
  }
}

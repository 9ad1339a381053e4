import type { NumberColumn } from "../../../data/dataset.ts";
import { levelOf, type PackedColumn, type PackedTextColumn } from "../../../data/packed.ts";
import { element, setAttribute, setText, whenChanged } from "../../../dom.ts";
import type { NumberSummary } from "../../../engine/statistics.ts";
import { formatCount } from "../../../format.ts";
import type { RoleUse } from "../lab-data.ts";
import { meanText, shortNumber, timeText } from "./cell-text.ts";
import type { TextSummary } from "./level-counts.ts";
import { canRelease, roleNames, suits } from "./roles.ts";
import type { Summary } from "./summaries.ts";

/** What is shown, and what a hover tells. */
type Figure = [text: string, title: string];

type Figures = Partial<Record<string, Figure>>;

function textFigures(column: PackedTextColumn, { distinct, commonest }: TextSummary): Figures {
  return {
    mean: [`${formatCount(distinct)} distinct`, ""],
    histogram: ["", `Commonest: ${levelOf(column, commonest)}`],
  };
}

function numberFigures(
  column: NumberColumn,
  { mean, sd, min, max, count }: NumberSummary,
): Figures {
  const time = column.type === "time";
  const write = (value: number) => (time ? timeText(column, value) : shortNumber(value));
  return {
    mean: time ? [write(Math.round(mean)), write(mean)] : [meanText(mean, sd), String(mean)],
    sd: count > 1 ? [`${shortNumber(sd, 6)}${time ? " s" : ""}`, String(sd)] : ["undefined", ""],
    histogram: ["", `From ${write(min)} to ${write(max)}`],
  };
}

function figuresOf(column: PackedColumn, summary: Summary | undefined): Figures {
  if (!summary?.count) return {};
  return column.type === "text"
    ? textFigures(column, summary as TextSummary)
    : numberFigures(column, summary as NumberSummary);
}

/** The labels of the lines of a head, for the corner of the table. */
export function headLabels(): HTMLElement[] {
  const labels = { name: "", type: "type", role: "role", histogram: "histogram" };
  const lines = { ...labels, missing: "missing", mean: "mean", sd: "deviation" };
  return Object.entries(lines).map(([line, label]) => element("div", { "data-line": line }, label));
}

/** A column's name, type, role and summary, at the top of the preview. */
export class ColumnHead {
  readonly element: HTMLElement;
  readonly #column: PackedColumn;
  readonly #role = element("select");
  readonly #histogram = element("div", { "data-line": "histogram", role: "img" });
  readonly #figures = {
    missing: element("span"),
    mean: element("span"),
    sd: element("span"),
  };

  readonly #drawBars = whenChanged((bins: number[]) => {
    const tallest = Math.max(...bins);
    const bars = bins.map(() => element("i"));
    bars.forEach((bar, at) => {
      // One outlier among a million must still be seen.
      bar.style.height = bins[at] ? `max(1px, ${(100 * bins[at]) / tallest}%)` : "0";
    });
    this.#histogram.replaceChildren(...bars);
  });

  readonly #listRoles = whenChanged((options: [key: string, label: string, allowed: boolean][]) =>
    this.#role.replaceChildren(
      ...options.map(([key, label, allowed]) =>
        Object.assign(new Option(label, key), { disabled: !allowed }),
      ),
    ),
  );

  constructor(column: PackedColumn, index: number, assign: (key: string) => void) {
    const { name, type, unit } = column;
    const { missing, mean, sd } = this.#figures;
    const line = (id: string, label: string, figure: HTMLElement) =>
      element("div", { "data-line": id }, element("b", { class: "unseen" }, label), figure);
    this.#column = column;
    this.#role.ariaLabel = `Role of ${name}`;
    this.#role.addEventListener("change", () => assign(this.#role.value));
    this.element = element(
      "div",
      { role: "columnheader", "aria-colindex": String(index + 2), "data-type": type },
      element("div", { "data-line": "name", title: name }, element("bdi", {}, name)),
      element("div", { "data-line": "type" }, type, unit && " · ", element("bdi", {}, unit)),
      element("div", { "data-line": "role" }, this.#role),
      this.#histogram,
      line("missing", "missing ", missing),
      line("mean", type === "text" ? "" : "mean ", mean),
      line("sd", type === "text" ? "" : "deviation ", sd),
    );
  }

  showSummary(summary: Summary | undefined, keptRows: number): void {
    const figures = figuresOf(this.#column, summary);
    if (summary) figures.missing = [formatCount(keptRows - summary.count), ""];
    for (const [id, node] of Object.entries(this.#figures)) {
      const [text, title] = figures[id] ?? [summary ? "" : "…", ""];
      setText(node, text);
      setAttribute(node, "title", title);
    }
    const range = figures.histogram?.[1] ?? "";
    setAttribute(this.#histogram, "title", range);
    setAttribute(this.#histogram, "aria-label", `Histogram. ${range}`);
    this.#drawBars(summary?.bins ?? []);
  }

  showRoles(uses: RoleUse[]): void {
    const holding = uses.filter(({ names }) => names.includes(this.#column.name));
    const held = holding.find(({ automatic }) => !automatic) ?? holding[0];
    const option = (use: RoleUse): [string, string, boolean] => [
      use.parameter.key,
      roleNames[use.parameter.role] + (use === held && use.automatic ? " (auto)" : ""),
      suits(use, this.#column),
    ];
    this.#listRoles([["", roleNames.none, !held || canRelease(held)], ...uses.map(option)]);
    const key = held?.parameter.key ?? "";
    if (this.#role.value !== key) this.#role.value = key;
    setAttribute(this.element, "data-used", String(held !== undefined));
  }
}

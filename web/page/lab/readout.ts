import type { Notice } from "../../data/dataset.ts";
import { button, element, setAttribute, setText, whenChanged } from "../../dom.ts";
import type { Metric } from "../../engine/types.ts";
import { metricText } from "../../export/result-text.ts";
import { formatCount } from "../../format.ts";
import type { PinnedView, Snapshot } from "../../worker/protocol.ts";
import { noticeItem } from "../notice-item.ts";
import { WarningLine } from "./warnings.ts";

function stateOf({ problem, run, seeking }: Snapshot, playing: boolean): string {
  if (problem !== undefined) return "stopped";
  if (!run) return "preparing";
  if (seeking !== undefined) return "replaying";
  return run.status === "running" && !playing ? "paused" : run.status;
}

function sentenceOf({ problem, preparing = 0, run }: Snapshot): string {
  return (
    problem ?? run?.report.sentence ?? `Getting the data ready: ${Math.floor(100 * preparing)} %.`
  );
}

function comparisonOf({ step, differences }: PinnedView): string {
  const listed = differences.map(({ name, was, now }) => `${name} was ${was}, and is now ${now}`);
  const detail = listed.length > 0 ? `${listed.join("; ")}.` : "change a setting to compare.";
  return `In grey, the run pinned at step ${formatCount(step)}: ${detail}`;
}

/** A line must not end between a number and its error or its per cent sign. */
const unbroken = (text: string) =>
  text.replaceAll(" ± ", "\u00a0±\u00a0").replaceAll(" %", "\u00a0%");

/** The badge says the state, which a sentence that must stand alone may begin with. */
function afterBadge(state: string, sentence: string): string {
  const repeated = new RegExp(`^${state}(?::|(?= after )) (.)`, "i");
  return sentence.replace(repeated, (_, first) =>
    /[a-z]/.test(first) ? first.toUpperCase() : first,
  );
}

/** The state sentence, the metrics and the notices: HTML, so that they can be read and copied. */
export class Readout {
  /** The notices that put the numbers in doubt. */
  warnings: Notice[] = [];
  readonly #badge = element("span", { class: "badge" });
  readonly #sentence = element("span", { class: "sentence" });
  readonly #warningLine = new WarningLine();
  readonly #announcer = element("div", { class: "unseen", role: "status" });
  readonly #metrics = element("dl", { class: "metrics" });
  readonly #notices = element("ul", { class: "notices" });
  readonly #comparison = element("p", { class: "comparison" });
  readonly #quote: (metric: Metric, beside: Element) => void;
  #shown: Metric[] = [];
  #cells: { value: HTMLElement; pinned: HTMLElement }[] = [];

  readonly #listMetrics = whenChanged((metrics: Pick<Metric, "key" | "label" | "help">[]) => {
    this.#cells = metrics.map(({ key }, index) => {
      const value = button("", () => this.#quote(this.#shown[index] as Metric, value), "");
      value.dataset.metric = key;
      return { value, pinned: element("span", { "data-pinned": key }) };
    });
    this.#metrics.replaceChildren(
      ...metrics.map(({ label, help }, index) => {
        const { value, pinned } = this.#cells[index] ?? {};
        return element(
          "div",
          { title: help },
          element("dt", {}, label),
          element("dd", {}, value, pinned),
        );
      }),
    );
  });

  readonly #listNotices = whenChanged((notices: Notice[]) =>
    this.#notices.replaceChildren(...notices.map(noticeItem)),
  );

  constructor(
    slots: { status: HTMLElement; results: HTMLElement },
    quote: (metric: Metric, beside: Element) => void,
  ) {
    this.#quote = quote;
    const state = element(
      "div",
      { class: "state" },
      element("p", {}, this.#badge, this.#sentence),
      this.#warningLine.element,
    );
    slots.status.replaceChildren(state, this.#announcer);
    slots.results.replaceChildren(this.#metrics, this.#comparison, this.#notices);
  }

  show(snapshot: Snapshot, playing: boolean, dataNotices: Notice[]): void {
    const state = stateOf(snapshot, playing);
    const sentence = afterBadge(state, sentenceOf(snapshot));
    const report = snapshot.run?.report;
    this.#showNotices([...(report?.notices ?? []), ...dataNotices]);
    if (this.#badge.textContent !== state) {
      const doubts = this.warnings.map(({ message }) => ` Warning: ${message}`);
      setText(this.#announcer, `${state}. ${sentence}${doubts.join("")}`);
    }
    setText(this.#badge, state);
    setAttribute(this.#badge, "data-state", state);
    this.#badge.classList.toggle("stepless", snapshot.run?.step === 0);
    setText(this.#sentence, unbroken(sentence));

    const metrics = report?.metrics.filter(({ quiet }) => !quiet) ?? [];
    this.#listMetrics(metrics.map(({ key, label, help }) => ({ key, label, help })));
    this.#shown = metrics;
    for (const [index, { value, pinned }] of this.#cells.entries()) {
      const metric = metrics[index] as Metric;
      const other = snapshot.pinned?.metrics.find(
        ({ key, label }) => key === metric.key && label === metric.label,
      );
      setText(value, metricText(metric));
      value.classList.toggle("missing", Number.isNaN(metric.value));
      setText(pinned, other ? `pinned: ${metricText(other)}` : "");
    }
    setText(this.#comparison, snapshot.pinned ? comparisonOf(snapshot.pinned) : "");
  }

  get sentence(): string {
    return this.#sentence.textContent;
  }

  #showNotices(notices: Notice[]): void {
    this.warnings = notices.filter(({ warning }) => warning);
    this.#warningLine.show(this.warnings);
    this.#metrics.classList.toggle("doubtful", this.warnings.length > 0);
    this.#listNotices([...this.warnings, ...notices.filter(({ warning }) => !warning)]);
  }
}

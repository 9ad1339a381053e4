import type { Notice } from "../../data/dataset.ts";
import { element, setAttribute, setText, whenChanged } from "../../dom.ts";
import type { Metric } from "../../engine/types.ts";
import type { Snapshot } from "../../worker/protocol.ts";
import { formatMeasurement } from "../format.ts";

export function stateOf({ problem, run }: Snapshot, playing: boolean): string {
  if (problem !== undefined) return "stopped";
  if (!run) return "preparing";
  return run.status === "running" && !playing ? "paused" : run.status;
}

function sentenceOf({ problem, preparing = 0, run }: Snapshot): string {
  return (
    problem ?? run?.report.sentence ?? `Getting the data ready: ${Math.floor(100 * preparing)} %.`
  );
}

export function metricText({ value, error, percent }: Metric): string {
  if (!percent || Number.isNaN(value)) return formatMeasurement(value, error);
  const shown = error === undefined ? Number((100 * value).toPrecision(4)) : 100 * value;
  return `${formatMeasurement(shown, error && 100 * error)} %`;
}

export function noticeItem({ code, message, warning }: Notice): HTMLElement {
  return element("li", { "data-code": code, class: warning ? "warning" : "" }, message);
}

/** The state sentence, the metrics and the notices: HTML, so that they can be read and copied. */
export class Readout {
  readonly #badge = element("span", { class: "badge" });
  readonly #sentence = element("span", { class: "sentence" });
  readonly #announcer = element("div", { class: "unseen", role: "status" });
  readonly #metrics = element("dl", { class: "metrics" });
  readonly #notices = element("ul", { class: "notices" });
  #values: HTMLElement[] = [];

  readonly #listMetrics = whenChanged((metrics: Pick<Metric, "key" | "label" | "help">[]) => {
    this.#values = metrics.map(({ key }) => element("dd", { "data-metric": key }));
    this.#metrics.replaceChildren(
      ...metrics.map(({ label, help }, index) =>
        element("div", { title: help }, element("dt", {}, label), this.#values[index]),
      ),
    );
  });

  readonly #listNotices = whenChanged((notices: Notice[]) =>
    this.#notices.replaceChildren(...notices.map(noticeItem)),
  );

  constructor(slots: { status: HTMLElement; results: HTMLElement }) {
    const state = element("p", { class: "state" }, this.#badge, this.#sentence);
    slots.status.replaceChildren(state, this.#announcer);
    slots.results.replaceChildren(this.#metrics, this.#notices);
  }

  show(snapshot: Snapshot, playing: boolean, dataNotices: Notice[]): void {
    const state = stateOf(snapshot, playing);
    const sentence = sentenceOf(snapshot);
    if (this.#badge.textContent !== state) setText(this.#announcer, `${state}. ${sentence}`);
    setText(this.#badge, state);
    setAttribute(this.#badge, "data-state", state);
    setText(this.#sentence, sentence);

    const report = snapshot.run?.report;
    const metrics = report?.metrics.filter(({ quiet }) => !quiet) ?? [];
    this.#listMetrics(metrics.map(({ key, label, help }) => ({ key, label, help })));
    metrics.forEach((metric, index) => {
      setText(this.#values[index] as HTMLElement, metricText(metric));
    });
    const notices = [...(report?.notices ?? []), ...dataNotices];
    this.#listNotices(notices.sort((a, b) => Number(b.warning ?? 0) - Number(a.warning ?? 0)));
  }
}

import { element } from "../../dom.ts";
import type { Metric, ResultTable } from "../../engine/types.ts";
import { metricText, type Notation, quoteMetric, quoteTable } from "../../export/result-text.ts";
import type { TwinPlace } from "../../stage/types.ts";
import { copy, download, offer } from "../hand-over.ts";
import { figureSvg, pngOf } from "./figure-files.ts";
import type { Readout } from "./readout.ts";
import type { Services } from "./services.ts";
import { warningList } from "./warnings.ts";

/** The menus through which figures, tables and results leave the page, past any warnings. */
export class Exports {
  readonly #lab: string;
  readonly #services: Services;
  readonly #readout: () => Readout;

  constructor(lab: string, services: Services, readout: () => Readout) {
    this.#lab = lab;
    this.#services = services;
    this.#readout = readout;
  }

  figure(id: string, beside: Element): void {
    const { stage, loadAsset } = this.#services;
    const shape = stage.element.querySelector(`[data-twin=figure][data-id="${id}"]`) ?? beside;
    const svg = () => figureSvg(stage.ui, id, shape.getBoundingClientRect(), loadAsset);
    const name = `${this.#lab}-${id}`;
    const choices = {
      SVG: async () => download(`${name}.svg`, await svg()),
      PNG: async () => download(`${name}.png`, await pngOf(await svg())),
    };
    offer("Save this figure", beside, choices, this.#services.messages);
  }

  figureNumbers(figure: TwinPlace): void {
    const { stage, messages } = this.#services;
    const doubts = warningList(figure.id === "sweep" ? [] : this.#readout().warnings);
    import("./figure-numbers.ts").then(
      ({ showNumbers }) => showNumbers(stage.ui, figure, `${this.#lab}-${figure.id}`, doubts),
      () => messages.show("The table could not be fetched."),
    );
  }

  table(shown: ResultTable, beside: Element): void {
    // The page holds only the first rows of the run's tables, and all of a sweep's.
    const whole = async () => {
      const tables =
        shown.key === "sweep" ? [shown] : ((await this.#services.engine.wholeRun())?.tables ?? []);
      const table = tables.find(({ key }) => key === shown.key);
      if (!table) throw new Error("The run no longer has this table.");
      return table;
    };
    const name = `${this.#lab}-${shown.key}`;
    const files = () => import("../../export/table-files.ts");
    const quote = async (notation: Notation) =>
      copy(quoteTable(await whole(), notation), beside, "Copied.");
    const choices = {
      CSV: async () => download(`${name}.csv`, (await files()).csvOf(await whole())),
      ".npy": async () => download(`${name}.npy`, (await files()).npyOf(await whole())),
      "Copy as text": () => quote("text"),
      "Copy as LaTeX": () => quote("latex"),
    };
    const doubts = shown.key !== "sweep" && warningList(this.#readout().warnings);
    offer(shown.title, beside, choices, this.#services.messages, doubts);
  }

  metric(metric: Metric, beside: Element): void {
    const quote = (notation: Notation) => () =>
      copy(quoteMetric(metric, notation), beside, "Copied.");
    const { messages } = this.#services;
    const { sentence, warnings } = this.#readout();
    const remarks = [element("p", { class: "help" }, metric.help), warningList(warnings)];
    if (Number.isNaN(metric.value)) {
      // Its help, the state of the run or a warning says why.
      const state = element("p", { class: "help" }, sentence);
      offer(`${metric.label} has no value here`, beside, {}, messages, state, ...remarks);
    } else {
      const choices = { "Copy as text": quote("text"), "Copy as LaTeX": quote("latex") };
      offer(`${metric.label} = ${metricText(metric)}`, beside, choices, messages, ...remarks);
    }
  }
}

import { isBundled } from "../../data/bundled.ts";
import { button, element, showPopover } from "../../dom.ts";
import { excludeKey, ownData as ownId } from "../../engine/types.ts";
import { formatCount } from "../../format.ts";
import type { Stage } from "../../stage/stage.ts";
import type { Messages } from "../messages.ts";
import { datasetOf, excludedIn, type OpenLab, toggled } from "./lab-data.ts";
import type { OwnData } from "./own-data.ts";
import type { DataPanel } from "./panel/panel.ts";
import { type DataSource, pairsOfSource, sourceOfFiles } from "./source.ts";
import { acceptDrops, acceptPastes } from "./ways-in.ts";

/** The page's handle on data: the header's buttons, every way in, and the panel. */
export class DataTools {
  readonly element: HTMLElement;
  readonly #input = element("input", { type: "file", multiple: "", hidden: "" });
  readonly #ownData: OwnData;
  readonly #messages: Messages;
  #panel: DataPanel | undefined;
  #picking: "data" | "labels" = "data";
  #openLab: OpenLab | undefined;
  #rowOffer: HTMLElement | undefined;
  #linkLoad: AbortController | undefined;

  constructor(ownData: OwnData, messages: Messages) {
    this.#ownData = ownData;
    this.#messages = messages;
    this.element = element(
      "div",
      { class: "data-tools" },
      button("Load data", () => this.pickFile(), "button load-data"),
      button("Data", () => this.#openPanel()),
      this.#input,
      ownData.card.element,
      acceptDrops(ownData),
    );
    this.#input.addEventListener("change", () => this.#takePicked());
    this.#input.addEventListener("cancel", () => this.#setPurpose("data"));
    acceptPastes(ownData, messages);
    ownData.addEventListener("change", () => this.follow(undefined));
  }

  pickFile(purpose: "data" | "labels" = "data"): void {
    this.#setPurpose(purpose);
    this.#input.click();
  }

  /** Says what was loaded, where no lab is open to show it. */
  announce(): void {
    const { name, notices = [] } = this.#ownData.dataset ?? {};
    const notes = notices.map(({ message }) => message);
    if (notes.length > 0) this.#messages.show(notes.join(" "));
    this.#messages.show(`${name} is loaded. Choose a lab for it.`);
  }

  /** To be told of each state of the open lab, and when there is none. */
  follow(openLab: OpenLab | undefined): void {
    this.#openLab = openLab;
    // The row on offer is one of the data that was in use.
    if (!openLab) this.#rowOffer?.remove();
    if (openLab && datasetOf(openLab.snapshot) === ownId) {
      const { scene, shown } = openLab.snapshot;
      this.#ownData.choices.remember(openLab.lab, scene.values, shown);
    }
    this.#panel?.follow(openLab);
  }

  /** Whether the data that a link names, if it names any, is the data in hand. */
  holds(linked: DataSource | undefined): boolean {
    const written = (source?: DataSource) => JSON.stringify(pairsOfSource(source));
    return !linked || written(linked) === written(this.#ownData.source);
  }

  /** Gives up on the data of the link before. Returns whether this link has what it names. */
  async loadLinked(linked: DataSource | undefined): Promise<boolean> {
    this.#linkLoad?.abort();
    if (!linked || this.holds(linked)) return true;
    this.#linkLoad = new AbortController();
    return this.#ownData.load(linked, { signal: this.#linkLoad.signal });
  }

  /** For a click on a point: its row from 0, its place on the stage, and whether it can move. */
  offerRow([index = 0, x = 0, y = 0, movable]: number[], stage: Stage): void {
    const openLab = this.#openLab;
    const excluded = openLab && excludedIn(openLab);
    if (!excluded) return void stage.liftPoint();
    const row = index + 1;
    const toggle = button(excluded.includes(row) ? "Restore this row" : "Exclude this row", () => {
      popover.hidePopover();
      openLab.change({ [excludeKey]: toggled(excludedIn(openLab) ?? [], row) });
    });
    const id = datasetOf(openLab.snapshot) ?? "";
    const show = button("Show in the table", () => {
      popover.hidePopover();
      this.#openPanel(row);
    });
    const move = button("Move", () => {
      popover.hidePopover();
      stage.liftPoint();
    });
    const actions = [toggle, (id === ownId || isBundled(id)) && show, Boolean(movable) && move];
    const title = `Row ${formatCount(row)}`;
    const popover = element(
      "div",
      { role: "dialog", "aria-label": title },
      element("strong", {}, title),
      element("div", { class: "actions" }, ...actions),
    );
    this.#rowOffer = popover;
    const { left, top } = stage.element.getBoundingClientRect();
    showPopover(popover, document.body, new DOMRect(left + x - 8, top + y - 8, 16, 16));
  }

  async #openPanel(row?: number): Promise<void> {
    const loaded = await import("./panel/panel.ts").catch(() => undefined);
    if (!loaded) return this.#messages.show("The data panel could not be fetched.");
    this.#panel ??= new loaded.DataPanel({
      ownData: this.#ownData,
      messages: this.#messages,
      pickFile: (purpose) => this.pickFile(purpose),
    });
    this.#panel.follow(this.#openLab);
    this.#panel.open(row);
  }

  #takePicked(): void {
    const source = sourceOfFiles([...(this.#input.files ?? [])]);
    this.#input.value = "";
    if (source.files.length === 0) return;
    if (this.#picking === "labels") this.#ownData.addLabels(source);
    else this.#ownData.load(source, { mayBeLabels: true });
    this.#setPurpose("data");
  }

  #setPurpose(purpose: "data" | "labels"): void {
    this.#picking = purpose;
    this.#input.multiple = purpose === "data";
  }
}

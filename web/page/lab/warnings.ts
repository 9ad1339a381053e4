import type { Notice } from "../../data/dataset.ts";
import { button, element, setText, showPopover } from "../../dom.ts";
import { noticeItem } from "../notice-item.ts";

export function warningList(warnings: Notice[]): HTMLElement {
  return element("ul", { class: "notices" }, ...warnings.map(noticeItem));
}

/** One line that says that the numbers beside it are in doubt, and opens to say all of why. */
export class WarningLine {
  readonly element = button("", () => this.#open(), "warning-line");
  readonly #count = element("strong");
  readonly #first = element("span");
  #warnings: Notice[] = [];

  constructor() {
    this.element.append(this.#count, " ", this.#first);
    this.element.hidden = true;
  }

  show(warnings: Notice[]): void {
    const [first] = warnings;
    this.#warnings = warnings;
    if (this.element.hidden === Boolean(first)) this.element.hidden = !first;
    setText(this.#count, warnings.length > 1 ? `${warnings.length} warnings` : "Warning");
    setText(this.#first, first?.message ?? "");
  }

  #open(): void {
    const list = warningList(this.#warnings);
    const popover = element("div", { role: "dialog", "aria-label": "Warnings" }, list);
    showPopover(popover, document.body, this.element.getBoundingClientRect());
  }
}

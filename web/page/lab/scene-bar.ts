import { button, element, setAttribute, setText } from "../../dom.ts";
import type { LabInfo } from "../../engine/types.ts";
import type { Toolbar } from "./toolbar.ts";

/** The presets of a lab, and the student's data as one more scene. */
export class SceneBar {
  readonly element: HTMLElement;
  readonly #lab: LabInfo;
  readonly #links: HTMLElement[];
  readonly #own: HTMLButtonElement;
  readonly #row = element("nav", { "aria-label": "Scenes" });
  readonly #description = element("p");
  #current: HTMLElement | null = null;

  constructor(lab: LabInfo, useOwnData: () => void, toolbar: Toolbar) {
    this.#lab = lab;
    this.#links = lab.presets.map(({ id, title }) =>
      element("a", { class: "chip", href: `#${lab.id}?preset=${id}` }, title),
    );
    this.#own = button("", useOwnData, "chip");
    this.#own.hidden = true;
    this.#row.append(...this.#links, this.#own);
    this.element = element(
      "div",
      { class: "scenes" },
      this.#row,
      this.#description,
      toolbar.opener,
      toolbar.element,
    );
    new ResizeObserver(() => this.#revealCurrent()).observe(this.#row);
  }

  show(presetId: string | undefined, own: { name: string; inUse: boolean } | undefined): void {
    const preset = this.#lab.presets.find(({ id }) => id === presetId);
    this.#links.forEach((link, index) => {
      setAttribute(link, "aria-current", String(this.#lab.presets[index] === preset));
    });
    if (this.#own.hidden === Boolean(own)) this.#own.hidden = !own;
    setText(this.#own, own?.name ?? "");
    setAttribute(this.#own, "aria-current", String(own?.inUse ?? false));
    setText(this.#description, preset?.description ?? this.#lab.summary);
    const current = this.#row.querySelector<HTMLElement>("[aria-current=true]");
    if (current === this.#current) return;
    this.#current = current;
    this.#revealCurrent();
  }

  /** On a narrow screen the row scrolls. `scrollIntoView` would move the page as well. */
  #revealCurrent(): void {
    if (!this.#current) return;
    const { offsetLeft, offsetWidth } = this.#current;
    this.#row.scrollLeft = offsetLeft - (this.#row.clientWidth - offsetWidth) / 2;
  }
}

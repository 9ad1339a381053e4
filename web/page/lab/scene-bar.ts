import { button, element, setAttribute, setText } from "../../dom.ts";
import type { LabInfo } from "../../engine/types.ts";

/** The presets of a lab, and the student's data as one more scene. */
export class SceneBar {
  readonly element: HTMLElement;
  readonly #lab: LabInfo;
  readonly #links: HTMLElement[];
  readonly #own: HTMLButtonElement;
  readonly #description = element("p");

  constructor(lab: LabInfo, useOwnData: () => void, toolbar: HTMLElement) {
    this.#lab = lab;
    this.#links = lab.presets.map(({ id, title }) =>
      element("a", { class: "chip", href: `#${lab.id}?preset=${id}` }, title),
    );
    this.#own = button("", useOwnData, "chip");
    this.#own.hidden = true;
    const scenes = element("nav", { "aria-label": "Scenes" }, ...this.#links, this.#own);
    this.element = element("div", { class: "scenes" }, scenes, this.#description, toolbar);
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
  }
}

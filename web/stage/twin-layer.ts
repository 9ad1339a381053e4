import { button, element, setAttribute } from "../dom.ts";
import { controlTwin, entry, type Twin } from "./control-twins.ts";
import type { Control, SliderControl } from "./controls.ts";
import { figureTwin, handleTwin, type StageInput } from "./figure-twins.ts";
import type { TwinPlace } from "./types.ts";

interface Placed extends Twin {
  place: TwinPlace;
}

/** The HTML over the canvas, in the order in which ImGui laid things out. */
export class TwinLayer {
  readonly element = element("div", { class: "twins" });
  readonly #input: StageInput;
  readonly #slots: Record<string, HTMLElement>;
  readonly #controls = new Map<string, Control>();
  #twins = new Map<string, Placed>();

  constructor(input: StageInput, slots: Record<string, HTMLElement>) {
    this.#input = input;
    this.#slots = slots;
  }

  /** A control that goes is remembered, since its twin can still fire as it loses the focus. */
  setControls(controls: Control[]): void {
    for (const control of controls) this.#controls.set(control.id, control);
  }

  /** A remembered control would keep the whole page of its lab alive. */
  clear(): void {
    this.place([]);
    this.#controls.clear();
  }

  refresh(wanted: (id: string) => boolean): void {
    for (const twin of this.#twins.values()) {
      if (wanted(twin.place.id)) this.#refresh(twin);
    }
  }

  place(places: TwinPlace[]): void {
    const earlier = this.#twins;
    this.#twins = new Map();
    for (const place of places) {
      const key = `${place.kind}:${place.id}`;
      const kept = earlier.get(key);
      earlier.delete(key);
      const twin = { ...(kept ?? this.#create(place)), place };
      this.#twins.set(key, twin);
      if (JSON.stringify(kept?.place) !== JSON.stringify(place)) this.#move(twin);
    }
    for (const gone of earlier.values()) {
      gone.element.remove();
      gone.dispose?.();
    }

    // An element that is moved loses the focus, so only those out of order are.
    let expected = this.element.firstChild;
    for (const twin of this.#twins.values()) {
      if (twin.element === expected) expected = expected.nextSibling;
      else this.element.insertBefore(twin.element, expected);
    }
  }

  #move(twin: Placed): void {
    const { kind, id, x, y, width, height } = twin.place;
    const { style, dataset } = twin.element;
    Object.assign(style, { left: `${x}px`, top: `${y}px`, width: `${width}px` });
    if (kind !== "slot") style.height = `${height}px`;
    Object.assign(dataset, { twin: kind, id });
    this.#refresh(twin);
  }

  #create({ kind, id }: TwinPlace): Twin {
    const still = (element: HTMLElement): Twin => ({ element, refresh() {} });
    const latest = () => this.#controls.get(id) as Control;
    const resetView = () => {
      this.#input.ui.resetView(id);
      this.#input.redraw();
    };
    switch (kind) {
      case "control":
        return controlTwin(latest);
      case "entry":
        return entry(latest as () => SliderControl);
      case "slot":
        return still(this.#slots[id] as HTMLElement);
      case "figure":
        return still(figureTwin(id, this.#input));
      case "handle":
        return still(handleTwin(this.#input));
      case "reset-view":
        return still(button("", resetView, ""));
      case "table":
        return still(button("", () => this.#showTable(id), ""));
      case "export": {
        const opener = button("", () => this.#input.exportFigure(id, opener), "");
        return still(opener);
      }
    }
  }

  #showTable(id: string): void {
    const figure = this.#twins.get(`figure:${id}`);
    if (figure) this.#input.tabulateFigure(figure.place);
  }

  #refresh({ element, place, refresh }: Placed): void {
    const control = this.#controls.get(place.id);
    const describe = (label: string, attribute: string, text: string) => {
      setAttribute(element, "aria-label", label);
      setAttribute(element, attribute, text);
    };
    if (place.kind === "figure") {
      const { description, hint, keys } = place;
      describe(
        place.label,
        "aria-description",
        [description, hint, keys].filter(Boolean).join(" "),
      );
      setAttribute(element, "data-keys", keys);
    } else if (place.kind === "table") {
      describe(`The numbers of ${place.label}`, "title", "Description and numbers");
    } else if (place.kind === "reset-view") {
      describe(`Reset the view of ${place.label}`, "title", "Reset the view");
    } else if (place.kind === "export") {
      describe(`Save the figure ${place.label}`, "title", "Save as SVG or PNG");
    } else if (control && place.kind === "control") {
      const value = control.kind === "picker" ? `: ${control.text}` : "";
      describe(control.label + value, "title", control.help);
    } else if (control && place.kind === "entry") {
      describe(`${control.label}, typed`, "title", "Type an exact value");
    }
    refresh();
  }
}

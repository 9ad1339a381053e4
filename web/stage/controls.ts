import { fractionOf, type SliderScale } from "./slider-scale.ts";
import type { Widget } from "./types.ts";

// One description of a control serves both the widget that ImGui draws and its twin.

interface Common {
  id: string;
  label: string;
  help: string;
  faint?: boolean;
}

export interface Typed {
  /** As it is drawn. */
  text: string;
  /** As it is edited, with every digit. */
  exact: string;
  /** A phone's keypads have no minus sign and no letter e. Its whole keyboard where absent. */
  keyboard?: "numeric" | "decimal";
  enter(text: string): void;
}

export interface SliderControl extends Common, Typed {
  kind: "slider";
  value: number;
  scale: SliderScale;
  marks: { value: number; label: string }[];
  set(value: number): void;
}

export interface FieldControl extends Common, Typed {
  kind: "field";
  /** Every keystroke counts, as in a search. */
  immediate?: boolean;
  /** A long text goes on in further lines. */
  wraps?: boolean;
}

export interface SelectControl extends Common {
  kind: "select";
  options: { id: string; label: string }[];
  value: string;
  set(id: string): void;
}

/** A choice of several. */
export interface PickerControl extends Common {
  kind: "picker";
  options: { id: string; label: string }[];
  chosen: string[];
  text: string;
  /** What choosing nothing means. */
  clearLabel: string;
  set(ids: string[]): void;
}

export interface SwitchControl extends Common {
  kind: "toggle" | "disclosure";
  on: boolean;
  set(on: boolean): void;
}

export interface ButtonControl extends Common {
  kind: "button";
  press(): void;
}

/** ImGui draws its label and leaves room for the rest, as for typing and typeset mathematics. */
export interface HtmlControl extends Common {
  kind: "html";
  content: HTMLElement;
  height: number;
}

export type HtmlContent = Pick<HtmlControl, "kind" | "content" | "height">;

/** Its height follows the element's. */
export function htmlContent(content: HTMLElement, resized: () => void): HtmlContent {
  const sized: HtmlContent = { kind: "html", content, height: 30 };
  new ResizeObserver(() => {
    sized.height = content.offsetHeight || sized.height;
    resized();
  }).observe(content);
  return sized;
}

export type Control =
  | SliderControl
  | FieldControl
  | SelectControl
  | PickerControl
  | SwitchControl
  | ButtonControl
  | HtmlControl;

export function widgetOf(control: Control): Widget {
  const { id, label, faint = false } = control;
  const plain = { id, label, faint, text: "", fraction: 0, on: false, marks: [], height: 0 };
  switch (control.kind) {
    case "slider": {
      const { scale, text, value } = control;
      const marks = control.marks.map(({ value, label }) => ({
        fraction: fractionOf(scale, value),
        label,
      }));
      return { ...plain, kind: "slider", text, fraction: fractionOf(scale, value), marks };
    }
    case "select": {
      const text = control.options.find(({ id }) => id === control.value)?.label ?? control.value;
      return { ...plain, kind: "select", text };
    }
    case "picker":
      return { ...plain, kind: "select", text: control.text };
    case "field":
      return { ...plain, kind: control.wraps ? "paragraph" : "field", text: control.text };
    case "html":
      return { ...plain, kind: "html", height: control.height };
    case "button":
      return { ...plain, kind: "button" };
    default:
      return { ...plain, kind: control.kind, on: control.on };
  }
}

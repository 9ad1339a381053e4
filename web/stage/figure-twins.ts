import type { Ui } from "#ui";
import { element } from "../dom.ts";

const keyStep = 24;
const panKeys: Record<string, [number, number]> = {
  ArrowLeft: [keyStep, 0],
  ArrowRight: [-keyStep, 0],
  ArrowUp: [0, keyStep],
  ArrowDown: [0, -keyStep],
};
const zoomKeys: Record<string, number> = { "+": 1.25, "=": 1.25, "-": 0.8 };

export interface StageInput {
  ui: Ui;
  /** A pointer's place on the canvas. */
  placeOf(event: MouseEvent): { x: number; y: number };
  redraw(): void;
  exportFigure(id: string, beside: Element): void;
}

/** Hands presses to ImGui, which works out drags and clicks. */
function forwardPresses(target: HTMLElement, { ui, placeOf, redraw }: StageInput): void {
  const press = (event: PointerEvent, down: boolean) => {
    if (!event.isPrimary || event.button !== 0) return;
    const { x, y } = placeOf(event);
    ui.movePointer(x, y);
    ui.pressPointer(down);
    if (down) target.setPointerCapture(event.pointerId);
    redraw();
  };
  target.addEventListener("pointerdown", (event) => press(event, true));
  target.addEventListener("pointerup", (event) => press(event, false));
}

export function figureTwin(id: string, input: StageInput): HTMLElement {
  const { ui, placeOf, redraw } = input;
  const figure = element("div", { role: "img", tabindex: "0" });
  forwardPresses(figure, input);
  // The plain wheel belongs to the page. A pinch on a touchpad arrives with Ctrl held.
  figure.addEventListener(
    "wheel",
    (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      ui.zoom(id, Math.exp(-Math.max(-25, Math.min(event.deltaY, 25)) / 100), placeOf(event));
      redraw();
    },
    { passive: false },
  );
  figure.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [shift, factor] = [panKeys[event.key], zoomKeys[event.key]];
    if (shift) ui.pan(id, ...shift);
    else if (factor) ui.zoom(id, factor, undefined);
    else if (event.key === "0") ui.resetView(id);
    else return;
    event.preventDefault();
    redraw();
  });
  return figure;
}

/** Keeps a finger that drags the handle from scrolling the page. */
export function handleTwin(input: StageInput): HTMLElement {
  const handle = element("div", { "aria-hidden": "true" });
  forwardPresses(handle, input);
  return handle;
}

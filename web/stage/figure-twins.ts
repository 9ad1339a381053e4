import type { Ui } from "#ui";
import { element } from "../dom.ts";
import { FigureKeys } from "./figure-keys.ts";
import type { TwinPlace } from "./types.ts";

interface Place {
  x: number;
  y: number;
}

export interface StageInput {
  ui: Ui;
  /** A pointer's place on the canvas. */
  placeOf(pointer: { clientX: number; clientY: number }): Place;
  redraw(): void;
  exportFigure(id: string, beside: Element): void;
  tabulateFigure(figure: TwinPlace): void;
}

/** Ends a press so that it is no click. */
export function cancelPress(ui: Ui): void {
  ui.losePointer();
  ui.pressPointer(false);
}

/** Hands presses to ImGui, which works out drags and clicks. */
function forwardPresses(target: HTMLElement, { ui, placeOf, redraw }: StageInput): void {
  const press = (event: PointerEvent, down: boolean) => {
    const { x, y } = placeOf(event);
    ui.movePointer(x, y);
    ui.pressPointer(down);
    redraw();
  };
  target.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    target.setPointerCapture(event.pointerId);
    ui.useFinger(event.pointerType === "touch");
    press(event, true);
    // The twin may be gone by the time of the release.
    const ending = new AbortController();
    const end = (last: PointerEvent) => {
      if (last.pointerId !== event.pointerId) return;
      if (last.type === "pointerup") press(last, false);
      ending.abort();
    };
    addEventListener("pointerup", end, { signal: ending.signal });
    addEventListener("pointercancel", end, { signal: ending.signal });
  });
}

/** One finger scrolls the page, unless it lands on something to drag. Two pinch the figure. */
function followFingers(figure: HTMLElement, id: string, { ui, placeOf, redraw }: StageInput): void {
  let last: { middle: Place; spread: number } | undefined;
  const follow = (event: TouchEvent) => {
    const [one, other] = [...event.targetTouches].map(placeOf);
    const before = last;
    last = undefined;
    if (!one || !event.cancelable) return;
    if (other || (event.type === "touchstart" && ui.fingerEdits(one.x, one.y))) {
      event.preventDefault();
    }
    if (!other) return;
    const middle = { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2 };
    last = { middle, spread: Math.max(Math.hypot(one.x - other.x, one.y - other.y), 1) };
    if (before && event.type === "touchmove") {
      ui.zoom(id, last.spread / before.spread, before.middle);
      ui.pan(id, middle.x - before.middle.x, middle.y - before.middle.y);
    } else {
      cancelPress(ui);
    }
    redraw();
  };
  figure.addEventListener("touchstart", follow, { passive: false });
  figure.addEventListener("touchmove", follow, { passive: false });
}

export function figureTwin(id: string, input: StageInput): HTMLElement {
  const { ui, placeOf, redraw } = input;
  // Screen readers pass the arrow keys to an application, and keep them from an image.
  const figure = element("div", {
    role: "application",
    "aria-roledescription": "figure",
    tabindex: "0",
  });
  forwardPresses(figure, input);
  followFingers(figure, id, input);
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
  const keys = new FigureKeys(ui, id);
  redraw();
  figure.addEventListener("keydown", (event) => {
    if (!keys.press(event)) return;
    event.preventDefault();
    redraw();
  });
  for (const type of ["blur", "pointerdown"]) {
    figure.addEventListener(type, () => {
      keys.leave();
      redraw();
    });
  }
  return figure;
}

/** Keeps a finger that drags the handle from scrolling the page. */
export function handleTwin(input: StageInput): HTMLElement {
  const handle = element("div", { "aria-hidden": "true" });
  forwardPresses(handle, input);
  return handle;
}

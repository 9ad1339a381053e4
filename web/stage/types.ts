/** What src/ui/widgets.h draws. */
export interface Widget {
  kind: "slider" | "select" | "field" | "paragraph" | "toggle" | "button" | "disclosure" | "html";
  id: string;
  label: string;
  text: string;
  fraction: number;
  on: boolean;
  faint: boolean;
  height: number;
  marks: { fraction: number; label: string }[];
}

/** Where an HTML element must lie over the canvas. See src/ui/surface.h. */
export interface TwinPlace {
  kind: "control" | "entry" | "slot" | "figure" | "handle" | "reset-view" | "table" | "export";
  id: string;
  label: string;
  description: string;
  hint: string;
  keys: string;
  x: number;
  y: number;
  width: number;
  height: number;
}

/** How an action stands to the one before: a piece of a stroke adds to it, a drag replaces it. */
export type Sequel = "none" | "adds" | "replaces";

/** A lab's action, or a click in the named figure: the row, the pixel, and 1 if it can be moved. */
export interface Gesture {
  kind: "action" | "row";
  name: string;
  args: number[];
  sequel: Sequel;
}

export interface FrameOutput {
  height: number;
  unsettled: boolean;
  cursor: string;
  /** What the keyboard's cursor has come to, if it has moved. */
  spoken: string;
  gestures: Gesture[];
  twins?: TwinPlace[];
}

/** See src/lab/sweep_figure.h. */
export interface SweepCurve {
  title: string;
  hint: string;
  parameter: string;
  metric: string;
  meanName: string;
  theoryName: string;
  logarithmic: boolean;
  values: number[];
  means: number[];
  errors: number[];
  theory: number[];
  doubtful: number[];
}

export interface SvgOptions {
  width: number;
  height: number;
  dark: boolean;
  marksOnly: boolean;
  /** Gives a data: URL. The bytes are valid only during the call. */
  encodePicture(width: number, height: number, rgba: Uint8Array): string;
}

export const fontFamily = "Converge Sans";
export const fontFiles = { regular: "fonts/regular.ttf", semibold: "fonts/semibold.ttf" };

import { fontFamily } from "./types.ts";

const widestText = 2048;
/** Where Source Sans 3 puts the baseline in its line. */
const baseline = 0.754;

let context: CanvasRenderingContext2D | null = null;

/** Draws a line in scripts that our font lacks, shaped by the browser. See src/ui/typeface.h. */
export function rasterizeText(text: string, size: number, lineHeight: number, strong: boolean) {
  context ??= document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  if (!context) return { width: 1, height: 1, coverage: new Uint8Array(1) };
  const font = `${strong ? 600 : 400} ${size}px "${fontFamily}", system-ui, sans-serif`;
  context.font = font;
  const width = Math.min(Math.ceil(context.measureText(text).width) + 1, widestText);
  const height = Math.ceil(lineHeight);
  // Sizing a canvas clears it, and its font too.
  Object.assign(context.canvas, { width, height });
  context.font = font;
  context.fillText(text, 0, Math.floor(baseline * lineHeight) + 1);
  const { data } = context.getImageData(0, 0, width, height);
  // Letters are black. An emoji has colours of its own, and its light parts get less ink.
  const coverage = new Uint8Array(width * height).map((_, pixel) => {
    const green = data[4 * pixel + 1] ?? 0;
    const alpha = data[4 * pixel + 3] ?? 0;
    return alpha * (1 - green / 300);
  });
  return { width, height, coverage };
}

import type { Ui } from "#ui";
import type { LoadAsset } from "../../assets.ts";
import { fontFiles, type SvgOptions } from "../../stage/types.ts";

/** About 460 dots an inch across a page's width. */
const pngScale = 4;

function canvasOf(width: number, height: number): CanvasRenderingContext2D {
  const context = Object.assign(document.createElement("canvas"), { width, height }).getContext(
    "2d",
  );
  if (!context) throw new Error("The browser gave no canvas to draw on.");
  return context;
}

function encodePicture(width: number, height: number, rgba: Uint8Array): string {
  const context = canvasOf(width, height);
  context.putImageData(new ImageData(new Uint8ClampedArray(rgba), width, height), 0, 0);
  return context.canvas.toDataURL();
}

function dataUrl(blob: Blob): Promise<string> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.readAsDataURL(blob);
  });
}

/** A figure as it is on screen, on white paper, with the font inside it. */
export async function figureSvg(
  ui: Ui,
  id: string,
  shape: DOMRect,
  loadAsset: LoadAsset,
): Promise<Blob> {
  const width = 720;
  const height = Math.round(width * Math.min(Math.max(shape.height / shape.width, 0.6), 1));
  const options: SvgOptions = { width, height, dark: false, marksOnly: false, encodePicture };
  const svg = ui.svg(id, options);
  const face = async (path: string, weight: number) => {
    const source = await dataUrl(new Blob([await loadAsset(path)], { type: "font/ttf" }));
    return `@font-face { font-family: "Source Sans 3"; font-weight: ${weight}; src: url(${source}); }`;
  };
  const style = `<style>${await face(fontFiles.regular, 400)}${await face(fontFiles.semibold, 600)}</style>`;
  return new Blob([svg.replace(/<\/svg>\s*$/, `${style}\n$&`)], { type: "image/svg+xml" });
}

export async function pngOf(svg: Blob): Promise<Blob> {
  const image = new Image();
  image.src = await dataUrl(svg);
  await image.decode();
  const context = canvasOf(pngScale * image.width, pngScale * image.height);
  context.drawImage(image, 0, 0, context.canvas.width, context.canvas.height);
  const png = await new Promise<Blob | null>((resolve) => context.canvas.toBlob(resolve));
  if (!png) throw new Error("The browser could not make the picture.");
  return png;
}

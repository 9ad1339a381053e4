import type { NumberColumn } from "../../data/dataset.ts";
import { checkCount, checkShape, mostPixels } from "../limits.ts";
import type { Source } from "../source.ts";
import type { ArrayTable } from "./array.ts";

export interface Picture {
  height: number;
  width: number;
  /** Grey, grey and alpha, RGB, or RGBA. */
  channels: number;
  samples: Uint8Array | Uint8ClampedArray | Uint16Array;
  /** The index of the pixel that is shown at a place, if they are not stored row by row. */
  pixelAt?: (row: number, column: number) => number;
}

export function checkPictureSize(name: string, height: number, width: number): void {
  checkCount(name, height * width, mostPixels, "pixel");
  checkShape(name, height, width);
}

/** A matrix of grey levels, by the luma weights of ITU-R BT.601, on a white background. */
export function greyTable(picture: Picture, { notices }: Source): ArrayTable {
  const {
    height,
    width,
    channels,
    samples,
    pixelAt = (row, column) => row * width + column,
  } = picture;
  const white = samples instanceof Uint16Array ? 65_535 : 255;
  let [coloured, transparent] = [false, false];
  const greyAt = (at: number) => {
    const red = samples[at] ?? 0;
    const green = channels < 3 ? red : (samples[at + 1] ?? 0);
    const blue = channels < 3 ? red : (samples[at + 2] ?? 0);
    const opacity = channels % 2 === 0 ? (samples[at + channels - 1] ?? 0) / white : 1;
    coloured ||= red !== green || red !== blue;
    transparent ||= opacity < 1;
    return Math.round(
      (opacity * (299 * red + 587 * green + 114 * blue)) / 1000 + (1 - opacity) * white,
    );
  };
  const columns = Array.from({ length: width }, (_, column): NumberColumn => {
    const values = white === 255 ? new Uint8Array(height) : new Float64Array(height);
    for (let row = 0; row < height; row++) values[row] = greyAt(channels * pixelAt(row, column));
    return { name: "", unit: "", type: "number", values };
  });
  if (coloured) notices.add("made-grey", () => "0.299 red + 0.587 green + 0.114 blue");
  if (transparent) notices.add("made-grey", () => "transparent parts on white");
  return { rows: height, columns };
}

import { decode } from "jpeg-js";
import { mostPixels } from "../limits.ts";
import { type Contents, decoding, type Source } from "../source.ts";
import { viewOf } from "./array.ts";
import { checkPictureSize, greyTable, type Picture } from "./picture.ts";

/** The segments before the image data, each a marker and a body. */
function* segmentsOf(bytes: Uint8Array): Generator<[marker: number, body: DataView]> {
  for (let at = 2; at + 4 <= bytes.length && bytes[at] === 0xff && bytes[at + 1] !== 0xda; ) {
    const end = at + 2 + viewOf(bytes).getUint16(at + 2);
    yield [bytes[at + 1] ?? 0, viewOf(bytes.subarray(at + 4, end))];
    at = end;
  }
}

/** The orientation tag of an Exif segment: phones store a picture as the sensor lay. */
function orientationIn(exif: DataView): number | undefined {
  const tiff = 6;
  if (exif.byteLength < tiff + 8 || exif.getUint32(0) !== 0x45786966) return undefined;
  const little = exif.getUint8(tiff) === 0x49;
  const directory = tiff + exif.getUint32(tiff + 4, little);
  const count = directory + 2 <= exif.byteLength ? exif.getUint16(directory, little) : 0;
  const end = Math.min(directory + 2 + 12 * count, exif.byteLength);
  for (let at = directory + 2; at + 12 <= end; at += 12) {
    if (exif.getUint16(at, little) === 0x0112) return exif.getUint16(at + 8, little);
  }
  return undefined;
}

function upright(stored: Picture, orientation: number): Picture {
  const { width, height } = stored;
  const turned = orientation >= 5 && orientation <= 8;
  const [flipsX, flipsY] = [[2, 3, 7, 8].includes(orientation), [3, 4, 6, 7].includes(orientation)];
  const pixelAt = (row: number, column: number) => {
    const x = turned ? row : column;
    const y = turned ? column : row;
    return (flipsY ? height - 1 - y : y) * width + (flipsX ? width - 1 - x : x);
  };
  return { ...stored, ...(turned && { width: height, height: width }), pixelAt };
}

function decodeJpeg(bytes: Uint8Array, name: string): Picture {
  let orientation: number | undefined;
  for (const [marker, body] of segmentsOf(bytes)) {
    if (marker >= 0xc0 && marker <= 0xc2)
      checkPictureSize(name, body.getUint16(1), body.getUint16(3));
    if (marker === 0xe1) orientation ??= orientationIn(body);
  }
  const { width, height, data } = decode(bytes, {
    useTArray: true,
    formatAsRGBA: false,
    tolerantDecoding: false,
    maxResolutionInMP: mostPixels / 1e6,
    maxMemoryUsageInMB: 768,
  });
  if (width * height === 0) throw new Error("it has no pixels");
  return upright({ width, height, channels: 3, samples: data }, orientation ?? 1);
}

export async function readJpeg(bytes: Uint8Array, source: Source): Promise<Contents> {
  const picture = await decoding(source.name, "JPEG picture", () => decodeJpeg(bytes, source.name));
  return { ...greyTable(picture, source), reading: { format: "jpeg" } };
}

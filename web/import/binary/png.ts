import { convertIndexedToRgb, type DecodedPng, decode } from "fast-png";
import { InputError } from "../../input-error.ts";
import { type Contents, decoding, type Source } from "../source.ts";
import { viewOf } from "./array.ts";
import { unpackedSize } from "./inflate.ts";
import { checkPictureSize, greyTable, type Picture } from "./picture.ts";

const signatureLength = 8;

/** Each chunk is its length, its type, its data and a checksum. */
function chunksOf(bytes: Uint8Array): { type: string; whole: Uint8Array }[] {
  const chunks = [];
  for (let at = signatureLength; chunks.at(-1)?.type !== "IEND"; ) {
    const end = at + 12 + (at + 12 <= bytes.length ? viewOf(bytes).getUint32(at) : 0);
    if (end > bytes.length) throw new Error("it ends early");
    chunks.push({
      type: String.fromCharCode(...bytes.subarray(at + 4, at + 8)),
      whole: bytes.subarray(at, end),
    });
    at = end;
  }
  return chunks;
}

const joined = async (parts: Uint8Array[]) =>
  new Uint8Array(await new Blob(parts as BlobPart[]).arrayBuffer());

/** Only the chunks that make the picture, once they are known to unpack to no more than it needs. */
async function checkedPng(bytes: Uint8Array, name: string): Promise<Uint8Array> {
  const chunks = chunksOf(bytes);
  const ofType = (types: RegExp) =>
    chunks.filter(({ type }) => types.test(type)).map(({ whole }) => whole);
  const [header, ...further] = ofType(/IHDR/);
  if (header?.length !== 25 || further.length > 0) throw new Error("its header cannot be read");
  const [width, height] = [viewOf(header).getUint32(8), viewOf(header).getUint32(12)];
  if (width * height === 0) throw new Error("it has no pixels");
  checkPictureSize(name, height, width);
  const [depth = 0, , , , interlaced] = header.subarray(16);
  if (interlaced && depth < 8) {
    throw new InputError(
      `${name} is an interlaced PNG of fewer than 8 bits a pixel, which cannot be read. Save it without interlacing.`,
    );
  }
  const most = (8 * width + 8) * (height + 8);
  const packed = await joined(ofType(/IDAT/).map((chunk) => chunk.subarray(8, -4)));
  if ((await unpackedSize(packed, "deflate", most)) > most)
    throw new Error("it unpacks to more than its size needs");
  return joined([bytes.subarray(0, signatureLength), ...ofType(/IHDR|PLTE|tRNS|IDAT|IEND/)]);
}

/** Grey levels of 1, 2 or 4 bits are read as a palette from black to white. */
function pictureOf(png: DecodedPng): Picture {
  const { width, height, depth, channels, data } = png;
  if (channels > 1 || (!png.palette && depth >= 8))
    return { width, height, channels, samples: data };
  const levels = 2 ** depth;
  const palette =
    png.palette ?? Array.from({ length: levels }, (_, level) => [(255 * level) / (levels - 1)]);
  const samples = convertIndexedToRgb({ ...png, palette });
  return { width, height, channels: samples.length / (width * height), samples };
}

export async function readPng(bytes: Uint8Array, source: Source): Promise<Contents> {
  const picture = await decoding(source.name, "PNG picture", async () =>
    pictureOf(decode(await checkedPng(bytes, source.name), { checkCrc: true })),
  );
  return { ...greyTable(picture, source), reading: { format: "png" } };
}

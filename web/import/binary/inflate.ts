import { InputError } from "../../input-error.ts";
import { largestFile } from "../limits.ts";
import { decoding } from "../source.ts";

/** Fed in slices, because a browser unpacks all that it is given at once. */
function inflate(
  packed: Uint8Array,
  format: CompressionFormat,
): ReadableStreamDefaultReader<Uint8Array> {
  const slice = 65_536;
  let at = 0;
  const slices = new ReadableStream<BufferSource>({
    pull(controller) {
      if (at < packed.length)
        controller.enqueue(packed.subarray(at, at + slice) as Uint8Array<ArrayBuffer>);
      else controller.close();
      at += slice;
    },
  });
  return slices.pipeThrough(new DecompressionStream(format)).getReader();
}

/** The size that a stream unpacks to, found without keeping it. Infinity if it passes the limit. */
export async function unpackedSize(
  packed: Uint8Array,
  format: CompressionFormat,
  limit: number,
): Promise<number> {
  const reader = inflate(packed, format);
  for (let size = 0; size <= limit; ) {
    const { value } = await reader.read();
    if (!value) return size;
    size += value.length;
  }
  await reader.cancel();
  return Infinity;
}

/** Measured first, since the size that a gzip file declares cannot be trusted. */
export function gunzip(packed: Uint8Array, name: string): Promise<Uint8Array> {
  return decoding(name, "gzip file", async () => {
    const size = await unpackedSize(packed, "gzip", largestFile);
    if (size > largestFile) {
      throw new InputError(
        `${name} is too large: it unpacks to more than the limit of ${largestFile / 1e6} MB.`,
      );
    }
    const bytes = new Uint8Array(size);
    const reader = inflate(packed, "gzip");
    for (let at = 0; ; ) {
      const { value } = await reader.read();
      if (!value) return bytes;
      bytes.set(value, at);
      at += value.length;
    }
  });
}

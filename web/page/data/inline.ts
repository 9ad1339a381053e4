import { InputError } from "../../input-error.ts";
import type { DataSource, Origin } from "./source.ts";

// A small file can stand in a link in place of its address: inline:NAME:GZIP_IN_BASE64URL.

const scheme = "inline:";
/** Longer links are cut by some mail programs and course platforms. */
const longestInline = 6000;
const largestTried = 200_000;

export const isInline = (url: string) => url.startsWith(scheme);

export function fileOfInline(url: string): File {
  const split = url.lastIndexOf(":");
  try {
    const binary = atob(
      url
        .slice(split + 1)
        .replaceAll("-", "+")
        .replaceAll("_", "/"),
    );
    const bytes = Uint8Array.from(binary, (letter) => letter.charCodeAt(0));
    return new File([bytes], url.slice(scheme.length, split));
  } catch {
    throw new InputError("The data in this link is damaged. It may have been cut short.");
  }
}

async function inlined(origin: Origin): Promise<Origin | undefined> {
  const { file, url } = origin;
  if (url) return origin;
  if (!file || file.size > largestTried) return undefined;
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  const isGzip = first === 0x1f && second === 0x8b;
  const packed = isGzip ? file.stream() : file.stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  if (bytes.length > 0.75 * longestInline) return undefined;
  const text = btoa(String.fromCharCode(...bytes))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
  return { file, url: `${scheme}${file.name}:${text}` };
}

/** The source with an address for each of its files, unless one is too large for a link. */
export async function linkable(source: DataSource): Promise<DataSource | undefined> {
  const data = source.files[0] && (await inlined(source.files[0]));
  const labels = source.labels && (await inlined(source.labels));
  return data && (labels || !source.labels) ? { ...source, files: [data], labels } : undefined;
}

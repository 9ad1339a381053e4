import { Uint8ArrayReader, ZipReader } from "@zip.js/zip.js/lib/zip-core-custom.js";
import { checkCount, checkFileSize } from "../limits.ts";
import { decoding } from "../source.ts";

export interface ZipEntry {
  name: string;
  /** When unpacked. */
  size: number;
  /** Checked against the declared size and checksum. */
  read(): Promise<Uint8Array>;
}

const mostEntries = 10_000;
const kind = "zip archive (.xlsx or .npz)";

/** The files of an archive, none of them unpacked yet. */
export function openZip(bytes: Uint8Array, archive: string): Promise<ZipEntry[]> {
  return decoding(archive, kind, async () => {
    const reader = new ZipReader(new Uint8ArrayReader(bytes), {
      checkCrc32: true,
      useWebWorkers: false,
    });
    const entries: ZipEntry[] = [];
    for await (const entry of reader.getEntriesGenerator()) {
      if (entry.directory) continue;
      const unpack = async () => {
        checkFileSize(`${archive}, when unpacked,`, entry.uncompressedSize);
        const unpacked = new Uint8Array(entry.uncompressedSize);
        let at = 0;
        const write = (chunk: Uint8Array) => {
          unpacked.set(chunk, at);
          at += chunk.length;
        };
        await entry.getData(new WritableStream({ write }));
        return unpacked;
      };
      entries.push({
        name: entry.filename,
        size: entry.uncompressedSize,
        read: () => decoding(archive, kind, unpack),
      });
      checkCount(archive, entries.length, mostEntries, "packed file");
    }
    return entries;
  });
}

export const totalSize = (entries: ZipEntry[]) => entries.reduce((sum, { size }) => sum + size, 0);

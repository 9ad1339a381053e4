import { zipSync } from "fflate";
import { openZip } from "../../import/binary/zip.ts";
import { checkFileSize } from "../../import/limits.ts";
import type { Corrections } from "../../import/options.ts";
import { InputError } from "../../input-error.ts";
import type { DataSource, Origin } from "../data/source.ts";
import { checkedWork, type Work } from "./work.ts";

// A zip archive: work.json, and the student's files as they were loaded.

const format = "converge-lab-work";
export const workVersion = 1;
const index = "work.json";

export interface SavedWork {
  work: Work;
  source: DataSource | undefined;
}

interface Index extends Work {
  format: string;
  version: number;
  /** The names that the entries "data" and "labels" had as files. */
  data?: { name: string; labelsName?: string; corrections: Corrections };
}

export async function writeWork({ work, source }: SavedWork): Promise<Uint8Array<ArrayBuffer>> {
  const [data, labels] = [source?.files[0]?.file, source?.labels?.file];
  const described: Index = {
    format,
    version: workVersion,
    ...work,
    data: source &&
      data && { name: data.name, labelsName: labels?.name, corrections: source.corrections },
  };
  const entries: Record<string, Uint8Array> = {
    [index]: new TextEncoder().encode(JSON.stringify(described)),
  };
  if (data) entries.data = new Uint8Array(await data.arrayBuffer());
  if (labels) entries.labels = new Uint8Array(await labels.arrayBuffer());
  // Packing a large file would hold the page up.
  return zipSync(entries, { level: (data?.size ?? 0) < 2e6 ? 6 : 0 }) as Uint8Array<ArrayBuffer>;
}

async function unpackWork(file: File): Promise<SavedWork> {
  const entries = await openZip(new Uint8Array(await file.arrayBuffer()), file.name);
  const read = (wanted: string) => {
    const entry = entries.find(({ name }) => name === wanted);
    if (!entry) throw new InputError(`“${wanted}” is missing from it.`);
    return entry.read() as Promise<Uint8Array<ArrayBuffer>>;
  };
  const origin = async (entry: string, name: string): Promise<Origin> => ({
    file: new File([await read(entry)], name),
  });

  const described: Index = JSON.parse(new TextDecoder().decode(await read(index)));
  if (described.format !== format || !Number.isInteger(described.version)) {
    throw new InputError("it does not say that it is saved work.");
  }
  if (described.version > workVersion) throw new NewerWorkError();
  const { data } = described;
  return {
    work: checkedWork(described),
    source: data && {
      files: [await origin("data", data.name)],
      labels: data.labelsName === undefined ? undefined : await origin("labels", data.labelsName),
      corrections: { ...data.corrections },
    },
  };
}

class NewerWorkError extends Error {}

export async function readWork(file: File): Promise<SavedWork> {
  checkFileSize(file.name, file.size);
  try {
    return await unpackWork(file);
  } catch (error) {
    throw new InputError(
      error instanceof NewerWorkError
        ? `${file.name} was saved by a newer release of Converge Lab, and cannot be opened by this one.`
        : `${file.name} is damaged, and was not opened: ${error instanceof InputError && !error.message.includes(file.name) ? error.message : "it cannot be unpacked and read."}`,
    );
  }
}

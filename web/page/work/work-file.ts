import { zipSync } from "fflate";
import { openZip } from "../../import/binary/zip.ts";
import { checkFileSize } from "../../import/limits.ts";
import type { Corrections } from "../../import/options.ts";
import { InputError } from "../../input-error.ts";
import type { DataSource, Origin } from "../data/source.ts";
import { checkedWork, type Work } from "./work.ts";

// A zip archive: work.json, and the student's files as they were loaded.

const format = "converge-lab-work";
export const workVersion = 2;
const index = "work.json";

export interface SavedWork {
  work: Work;
  source: DataSource | undefined;
}

/** The names that the entries "data" and "labels" had as files, and how they were read. */
interface Described {
  name: string;
  labelsName?: string;
  corrections: Corrections;
  table?: string;
}

/** Version 2 added the query, so version 1 reads as version 2 without one. */
interface Index extends Work {
  format: string;
  version: number;
  data?: Described;
  query?: { script: string; tables: Described[] };
}

const isCorrection = ([key, value]: [string, unknown]) =>
  typeof value === (key === "headerRow" ? "number" : "string");

function checkedCorrections(stored: Corrections): Corrections {
  if (Object.entries(stored).every(isCorrection)) return stored;
  throw new InputError("its description of how to read the data is not whole.");
}

const tableFolder = (at: number) => `tables/${at + 1}/`;

export async function writeWork({ work, source }: SavedWork): Promise<Uint8Array<ArrayBuffer>> {
  const files = new Map<string, File>();
  const describe = (each: DataSource | undefined, folder = ""): Described | undefined => {
    const [data, labels] = [each?.files[0]?.file, each?.labels?.file];
    if (!each || !data) return undefined;
    files.set(`${folder}data`, data);
    if (labels) files.set(`${folder}labels`, labels);
    const { corrections, table } = each;
    return { name: data.name, labelsName: labels?.name, corrections, table };
  };
  const query = source?.query && {
    script: source.query.script,
    tables: source.query.tables.map((each, at) => describe(each, tableFolder(at)) as Described),
  };
  // Work without a query stays open to releases that know only version 1.
  const version = query ? workVersion : 1;
  const described: Index = { format, version, ...work, data: describe(source), query };
  const entries: Record<string, Uint8Array> = {
    [index]: new TextEncoder().encode(JSON.stringify(described)),
  };
  let size = 0;
  for (const [entry, file] of files) {
    entries[entry] = new Uint8Array(await file.arrayBuffer());
    size += file.size;
  }
  // It could not be opened again.
  if (query) checkFileSize("With the query's tables, it", size + 1e6);
  // Packing a large file would hold the page up.
  return zipSync(entries, { level: size < 2e6 ? 6 : 0 }) as Uint8Array<ArrayBuffer>;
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
  const sourceOf = async (each: Described, folder = ""): Promise<DataSource> => ({
    files: [await origin(`${folder}data`, each.name)],
    labels:
      each.labelsName === undefined ? undefined : await origin(`${folder}labels`, each.labelsName),
    corrections: checkedCorrections({ ...each.corrections }),
    ...(typeof each.table === "string" && { table: each.table }),
  });

  const described: Index = JSON.parse(new TextDecoder().decode(await read(index)));
  if (described.format !== format || !Number.isInteger(described.version)) {
    throw new InputError("it does not say that it is saved work.");
  }
  if (described.version > workVersion) throw new NewerWorkError();
  const { data, query } = described;
  const work = checkedWork(described);
  const source = data && (await sourceOf(data));
  if (source && query) {
    if (typeof query.script !== "string") throw new InputError("its query is not whole.");
    const tables = query.tables.map((each, at) => sourceOf(each, tableFolder(at)));
    source.query = { script: query.script, tables: await Promise.all(tables) };
  }
  return { work, source };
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

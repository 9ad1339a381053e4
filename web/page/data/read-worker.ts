import { type Assets, loaderOf } from "../../assets.ts";
import { buffersOf, type PackedDataset, pack } from "../../data/packed.ts";
import {
  AmbiguousFileError,
  type Answer,
  checkFileSize,
  readDatasets,
  type SourceFile,
} from "../../import/read.ts";
import { InputError } from "../../input-error.ts";
import { databaseReader } from "../../sql/database-reader.ts";
import { download } from "./download.ts";
import { fileOfInline, isInline } from "./inline.ts";
import type { DataSource, Origin } from "./source.ts";

export interface ReadRequest {
  source: DataSource;
  /** The address against which relative ones are resolved. */
  page: string;
  assets: Assets;
}

export interface Progress {
  task: string;
  fraction?: number;
}

/** The source comes back with its files fetched, so that reading it again needs no network. */
export type ReadOutcome =
  | { type: "read"; dataset: PackedDataset; source: DataSource }
  | { type: "question"; question: string; answers: Answer[]; source: DataSource }
  | { type: "failure"; message: string };

export type ReadReply = ReadOutcome | ({ type: "progress" } & Progress);

const reportedPercents = new Map<string, number>();

function report(task: string, fraction?: number): void {
  const percent = fraction === undefined ? -1 : Math.floor(100 * fraction);
  if (reportedPercents.get(task) === percent) return;
  reportedPercents.set(task, percent);
  postMessage({ type: "progress", task, fraction } satisfies ReadReply);
}

async function open(origin: Origin, page: string): Promise<SourceFile & { origin: Origin }> {
  const fetching = (fraction?: number) => report(`Fetching ${origin.url}`, fraction);
  if (!origin.file && !isInline(origin.url)) fetching();
  const file =
    origin.file ??
    (isInline(origin.url) ? fileOfInline(origin.url) : await download(origin.url, page, fetching));
  const { name } = file;
  checkFileSize(name, file.size);
  report(`Reading ${name}`);
  const buffer = await file.arrayBuffer().catch(() => {
    throw new InputError(`${name} cannot be opened. It may be a folder, or have been moved.`);
  });
  // A copy can still be read after the file on disk has been saved over.
  const copy = new File([buffer], name);
  return { name, bytes: new Uint8Array(buffer), origin: { ...origin, file: copy } };
}

async function read({ source, page, assets }: ReadRequest): Promise<ReadOutcome> {
  const { corrections } = source;
  if (source.files.length > 2) {
    throw new InputError(
      `Load one file, or one of data with one of labels, not ${source.files.length} files. To join tables, add them under Data, SQL.`,
    );
  }
  const files = await Promise.all(source.files.map((origin) => open(origin, page)));
  const labels = source.labels && (await open(source.labels, page));
  const task = `Reading ${files.map(({ name }) => name).join(" and ")}`;
  const onProgress = (fraction: number) => report(task, fraction);
  const readDatabase = databaseReader(loaderOf(assets));
  try {
    const dataset = await readDatasets(files, { ...corrections, labels, onProgress, readDatabase });
    if (files[0]?.name !== dataset.name) files.reverse();
    const [data, other = labels] = files;
    const settled = {
      ...source,
      files: data ? [data.origin] : [],
      labels: other?.origin,
      corrections,
    };
    return { type: "read", dataset: pack(dataset), source: settled };
  } catch (error) {
    if (!(error instanceof AmbiguousFileError)) throw error;
    const atHand = {
      ...source,
      files: files.map(({ origin }) => origin),
      labels: labels?.origin,
      corrections,
    };
    return { type: "question", question: error.question, answers: error.answers, source: atHand };
  }
}

self.onmessage = async ({ data }: MessageEvent<ReadRequest>) => {
  const outcome = await read(data).catch((error: Error): ReadOutcome => {
    const known = error instanceof InputError;
    const message = known ? error.message : `The file could not be read: ${error.message}.`;
    return { type: "failure", message };
  });
  postMessage(outcome, { transfer: outcome.type === "read" ? buffersOf(outcome.dataset) : [] });
};

import type { Assets } from "../../../assets.ts";
import type { Notice } from "../../../data/dataset.ts";
import type { ListedFile } from "../../../sql/listing.ts";
import type { Value } from "../../../sql/table.ts";
import type { TextFormat } from "../../../sql/text-formats.ts";
import type { DataSource } from "../source.ts";

export interface ShownResult {
  /** Of the table in `database`. */
  name: string;
  rows: number;
  /** With the first rows only. */
  columns: { name: string; unit: string; values: Value[] }[];
  /** The whole result, so that it outlasts the worker. Undefined if it has no columns. */
  database: Blob | undefined;
  notices: Notice[];
  /** The places, among the sources, of those that the script needs, with what it calls them. */
  used: { at: number; table: string }[];
}

export interface Jobs {
  open(sources: DataSource[], assets: Assets): ListedFile[];
  run(script: string): ShownResult;
  asText(database: Blob, format: TextFormat): Blob;
  allTables(script: string): Blob;
}

export type SqlRequest<Job extends keyof Jobs = keyof Jobs> = {
  job: Job;
  args: Parameters<Jobs[Job]>;
};

export interface Failure {
  message: string;
  /** The place in the script. */
  offset?: number;
}

/** The job was ended from outside. */
export const cancelled: Failure = { message: "Cancelled." };

export type SqlReply = { done: unknown } | { failure: Failure };

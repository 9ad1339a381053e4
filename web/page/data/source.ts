import type { Corrections } from "../../import/options.ts";

/** A file at hand, or the address of one. Once fetched, it has both. */
export type Origin = { file: File; url?: string } | { file?: undefined; url: string };

/** All that is needed to load data again. It can be posted, and stored in IndexedDB. */
export interface DataSource {
  /** One file or, until they have been read, data and labels in either order. */
  files: Origin[];
  labels?: Origin;
  corrections: Corrections;
  /** What a query has called it. */
  table?: string;
  /** Set if the file is the result of a query. It is read as it is, and the query is not run again. */
  query?: { script: string; tables: DataSource[] };
}

export const sourceOfFiles = (files: File[], corrections: Corrections = {}): DataSource => ({
  files: files.map((file) => ({ file })),
  corrections,
});

export const sourceOfText = (name: string, text: string, corrections?: Corrections) =>
  sourceOfFiles([new File([text], name)], corrections);

const correctionKeys = {
  separator: "separator",
  decimal: "decimal",
  header_row: "headerRow",
  date_order: "dateOrder",
  clock: "clock",
  sheet: "sheet",
} as const;

/** The keys of a link that concern its data. No lab may use them. */
export const sourceKeys = ["data", "labels", ...Object.keys(correctionKeys)];

export function sourceOfPairs(pairs: Map<string, string>): DataSource | undefined {
  const [url, labels] = [pairs.get("data"), pairs.get("labels")];
  if (!url) return undefined;
  const corrections: Corrections = {};
  for (const [key, field] of Object.entries(correctionKeys)) {
    const text = pairs.get(key);
    if (text === undefined) continue;
    if (field === "headerRow") corrections[field] = Number(text);
    else corrections[field] = text;
  }
  return { files: [{ url }], labels: labels ? { url: labels } : undefined, corrections };
}

/** Empty if some of the data came from this computer, since a link could not bring it back. */
export function pairsOfSource(source: DataSource | undefined): [key: string, text: string][] {
  const url = source?.files[0]?.url;
  if (!url || (source.labels && !source.labels.url)) return [];
  const pairs: [string, string | number | undefined][] = [
    ["data", url],
    ["labels", source.labels?.url],
  ];
  for (const [key, field] of Object.entries(correctionKeys)) {
    pairs.push([key, source.corrections[field]]);
  }
  return pairs.flatMap(([key, value]) => (value === undefined ? [] : [[key, String(value)]]));
}

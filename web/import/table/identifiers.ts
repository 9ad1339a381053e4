import { kindOf } from "./cells.ts";
import type { Draft } from "./draft.ts";

const endName =
  /^(?:source|target|src|dst|dest(?:ination)?|origin|from|to|node|vertex|parent|child|u|v)[ _]?(?:node)?[ _]?(?:id|[12ab])?$/i;
const identifierName =
  /(?:^|[\W_])(?:id|code|zip|postcode|plz|phone|isbn|serial|barcode|sample|subject|key|label|class)$/i;

const isWhole = ({ store }: Draft) =>
  !store.hasFractions && !store.levels.some((level) => /^-?\d*[.,]\d+$/.test(level));

/** The share of the first cells of one column that also occur among those of the other. */
function overlap(one: Draft, other: Draft, rows: number): number {
  const cellsOf = ({ store }: Draft) =>
    Array.from({ length: Math.min(rows, 100_000) }, (_, row) => store.get(row));
  const [cells, others] = [cellsOf(one), new Set(cellsOf(other))];
  return cells.filter((cell) => others.has(cell)).length / cells.length;
}

/** As the first column of measurements does, and that of links hardly ever. */
function rises({ store }: Draft, rows: number): boolean {
  const { values } = store;
  return !values.subarray(1, rows).some((value, above) => value <= (values[above] ?? NaN));
}

/** Whether the first two columns name nodes, some by a word or by digits that are not a quantity. */
export function hasNamedNodes(drafts: Draft[], rows: number, file: string): boolean {
  const [source, target] = drafts;
  if (!source || !target) return false;
  const ends = [source, target];
  if (!ends.some((end) => end.words + end.oddIntegers > 0) || !ends.every(isWhole)) return false;
  if (ends.every(({ name }) => endName.test(name)) && source.name !== "u") return true;
  if (/\.(?:edges|edgelist|el|ncol)(?:\.gz)?$/i.test(file)) return true;
  if (drafts.length > 3 || ends.some(({ times }) => times > 0)) return false;
  const sharesSpelling = source.store.levels.some(
    (level) => target.store.hasLevel(level) && kindOf(level) !== "missing",
  );
  const shared = Math.max(overlap(source, target, rows), overlap(target, source, rows));
  if (source.name !== "")
    return sharesSpelling && shared >= 0.6 && ends.some(({ type }) => type === "text");
  return sharesSpelling || (shared >= 0.6 && !(rows > 4 && rises(source, rows)));
}

const isIdentifierName = (name: string) =>
  identifierName.test(name.replace(/(?<=[a-z])(?=I[dD]$)/, " "));

/** Whether a column of this name is likely to hold identifiers or nodes. U is a voltage. */
export const suggestsNames = (name: string) =>
  isIdentifierName(name) || (name.length > 1 && endName.test(name));

/** Whether a column of digits holds names, such as postcodes, that a number would change. */
export const isIdentifier = (draft: Draft) =>
  draft.oddIntegers > 0 && isIdentifierName(draft.name) && isWhole(draft);

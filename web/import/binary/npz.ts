import { InputError } from "../../input-error.ts";
import { AmbiguousFileError } from "../ambiguous-file.ts";
import { checkFileSize, checkShape } from "../limits.ts";
import { type Contents, noteSheet, requestedSheet, type Source } from "../source.ts";
import { formatList, quoted } from "../wording.ts";
import { type ArrayTable, arrayTable, product, type StoredArray } from "./array.ts";
import { parseNpy } from "./npy.ts";
import { isSparse, sparseTable } from "./sparse.ts";
import { totalSize, type ZipEntry } from "./zip.ts";

type Named = [name: string, array: StoredArray];

const rowsOf = ([, { shape }]: Named) => shape[0] ?? 0;
const widthOf = ([, { shape, fields }]: Named) => product(shape.slice(1)) * fields.length;
const isVector = (named: Named) => widthOf(named) === 1;
const isLabels = ([name]: Named) =>
  /^(?:y|labels?|targets?|class(?:es)?)(?:$|[_\d])|_(?:y|labels?)$/i.test(name);

/** Vectors of one length are plainly the columns of a table, beside at most one matrix or stack. */
function belongTogether(arrays: Named[]): boolean {
  const isSplit = ["train", "test"].every((part) =>
    arrays.some(([name]) => name.toLowerCase().includes(part)),
  );
  const isOneLength = new Set(arrays.map(rowsOf)).size === 1;
  return isOneLength && !isSplit && arrays.filter((named) => !isVector(named)).length <= 1;
}

/** A chosen matrix keeps its labels, as x_train keeps y_train. */
function withItsLabels(chosen: Named, arrays: Named[]): Named[] {
  const part = (name: string) => /train|test|val/i.exec(name)?.[0];
  const labels = arrays.filter(
    (named) =>
      isVector(named) &&
      isLabels(named) &&
      rowsOf(named) === rowsOf(chosen) &&
      part(named[0]) === part(chosen[0]),
  );
  return chosen[1].shape.length === 3 && labels.length === 1 ? [chosen, ...labels] : [chosen];
}

function combine(arrays: Named[], source: Source): ArrayTable {
  const ordered = arrays.toSorted((a, b) => Number(isVector(a)) - Number(isVector(b)));
  checkShape(
    source.name,
    Math.max(...ordered.map(rowsOf)),
    ordered.reduce((sum, named) => sum + widthOf(named), 0),
  );
  const labelsPictures = ordered.length === 2 && ordered[0]?.[1].shape.length === 3;
  const tables = ordered.map(([name, array], index) =>
    arrayTable(array, labelsPictures && index === 1 ? "label" : name, source),
  );
  if (ordered.length > 1)
    source.notices.add("arrays-combined", () => formatList(ordered.map(([name]) => quoted(name))));
  return { rows: 0, ...tables[0], columns: tables.flatMap(({ columns }) => columns) };
}

function whichArray(arrays: Named[], file: string): AmbiguousFileError {
  const answers = arrays.map(([sheet, { shape }]) => ({
    label: `${sheet} (${shape.join(" × ")})`,
    options: { sheet },
  }));
  return new AmbiguousFileError(
    `${file} holds arrays that do not make one table: ${formatList(answers.map(({ label }) => label))}. Which should be read?`,
    answers,
    "--sheet NAME",
  );
}

/** An array that cannot be read stands in the way only if it is needed. */
async function unpack(
  entries: ZipEntry[],
  file: string,
): Promise<Map<string, StoredArray | InputError>> {
  checkFileSize(`${file}, when unpacked,`, totalSize(entries));
  const arrays = new Map<string, StoredArray | InputError>();
  for (const entry of entries) {
    const name = entry.name.slice(0, -".npy".length);
    const bytes = await entry.read();
    try {
      arrays.set(name, parseNpy(bytes, `${quoted(name)} in ${file}`));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      arrays.set(name, error);
    }
  }
  return arrays;
}

export async function readNpz(entries: ZipEntry[], source: Source): Promise<Contents> {
  const unpacked = await unpack(
    entries.filter(({ name }) => name.endsWith(".npy")),
    source.name,
  );
  const sheets = [...unpacked.keys()];
  const sheet = isSparse(sheets) ? undefined : requestedSheet(source, sheets);
  const readable: Named[] = [];
  for (const [name, array] of unpacked) {
    if (!(array instanceof InputError)) readable.push([name, array]);
    else if (sheet === undefined || sheet === name) throw array;
  }
  if (isSparse(sheets))
    return { ...sparseTable(new Map(readable), source), reading: { format: "npz" } };

  const chosen = readable.find(([name]) => name === sheet);
  // Single values are settings that were saved along with the data.
  const candidates = readable.filter(([, { shape }]) => product(shape) > 1);
  const arrays = chosen
    ? withItsLabels(chosen, readable)
    : candidates.length > 0
      ? candidates
      : readable;
  if (!chosen && !belongTogether(arrays)) throw whichArray(arrays, source.name);
  const table = combine(arrays, source);
  const only = arrays.length === 1 ? arrays[0]?.[0] : undefined;
  if (!chosen && only !== undefined) noteSheet(source, only, sheets);
  else if (!chosen) {
    for (const [name] of readable.filter((named) => !arrays.includes(named)))
      source.notices.add("fields-skipped", () => quoted(name));
  }
  return { ...table, reading: { format: "npz", sheet: sheet ?? only, sheets } };
}

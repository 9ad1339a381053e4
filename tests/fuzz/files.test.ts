import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { crc32, deflateSync, gzipSync, inflateSync } from "node:zlib";
import * as fc from "fast-check";
import { unzipSync, zipSync } from "fflate";
import { csvOf, npyOf } from "../../web/export/table-files.ts";
import { AmbiguousFileError, readDataset } from "../../web/import/read.ts";
import { file, fixture, fixtures, idx, npy, tableOf } from "../web/import/support.ts";
import { edited, editedBytes, editsWith, oddText, swapped, swaps } from "./edits.ts";
import { fuzz, unlessRefused } from "./fuzz.ts";
import { assertSound } from "./sound-table.ts";

const samples = ["as-saved", "written"].flatMap((folder) =>
  readdirSync(join(fixtures, folder)).map((name) => `${folder}/${name}`),
);
const sampleLike = (pattern) => fc.constantFrom(...samples.filter((path) => pattern.test(path)));

/** A question about the file is answered, as a student would answer it. */
async function assertReadOrRefused(bytes, options = {}, given = bytes.toString("latin1")) {
  const read = (settled, questionsLeft) =>
    readDataset(file(bytes), settled).catch((error) => {
      if (!(error instanceof AmbiguousFileError) || questionsLeft === 0) throw error;
      return read({ ...settled, ...error.answers[0].options }, questionsLeft - 1);
    });
  const dataset = await unlessRefused(() => read(options, 3), given);
  if (dataset) assertSound(dataset, given);
}

const cells = [
  ...["1", "-2.5", "3,5", "1,000", "1.000,5", "1e5", "007", "(4)", "5 %", "$6", "7 mm", "1e400"],
  ...["2024-01-31", "01/02/2024", "31.1.24", "3 Feb 2024", "1:30", "23:59:59", "2024-02-30T25:00Z"],
  ...["", "NA", "inf", "x", "t (s)", "(m)", "Total", "A -> B", '"a, b"', '"', "# note", "---"],
];
const separators = [",", ";", "\t", " ", "|", ", "];
const textPieces = [...cells, "\n\n", "sep=;\n", "```\n", "//", " {'weight': 2}", "\ufeff"];
const corrections = fc.record(
  {
    separator: fc.constantFrom("comma", "space", "none", "tab", "\\", ".", "-", "\ufeff"),
    decimal: fc.constantFrom(".", ","),
    headerRow: fc.nat(6),
    dateOrder: fc.constantFrom("dmy", "mdy", "text"),
    clock: fc.constantFrom("hours", "minutes"),
  },
  { requiredKeys: [] },
);
const someCorrections = fc.oneof(fc.constant({}), corrections);

fuzz(
  "text files with damage",
  300,
  fc.tuple(sampleLike(/\.(?:csv|txt)$/i), editsWith(textPieces), someCorrections),
  ([path, edits, options]) =>
    assertReadOrRefused(Buffer.from(edited(fixture(path).bytes.toString(), edits)), options),
);

fuzz(
  "tables and edge lists of odd cells",
  300,
  fc.tuple(
    fc.array(fc.array(fc.constantFrom(...cells), { maxLength: 4 }), { maxLength: 8 }),
    fc.constantFrom(...separators),
    editsWith(textPieces),
    someCorrections,
  ),
  ([rows, separator, edits, options]) => {
    const text = rows.map((row) => row.join(separator)).join("\n");
    return assertReadOrRefused(Buffer.from(edited(text, edits)), options);
  },
);

const documents = [
  [
    { t: 1, place: { x: 2, y: [3, 4] }, name: "a" },
    { t: 2, place: null, name: "b" },
  ],
  [
    ["x", "y"],
    [1, 2],
  ],
  { x: [1, 2], y: ["a", "b"], note: "c" },
  { x: { a: 1, constructor: 2 }, y: { a: 3 } },
  { columns: ["x", "y"], data: [[1, 2]] },
  { nodes: [{ id: "a" }], links: [{ source: "a", target: "b" }] },
];
const jsonPieces = ["NaN", "-Infinity", "null", "[", '{"a":', "}\n{", "// note\n", "//", '\\"'];

fuzz(
  "JSON of every layout, with other values and with damage",
  400,
  fc.tuple(fc.constantFrom(...documents), fc.oneof(swaps, editsWith(jsonPieces)), fc.boolean()),
  ([document, changes, keepNested]) => {
    const text = changes.some((change) => "value" in change)
      ? JSON.stringify(swapped(document, changes) ?? null)
      : edited(JSON.stringify(document), changes);
    return assertReadOrRefused(Buffer.from(text), { keepNested });
  },
);

const dtypes = ["<f8", ">f2", "|u1", "|b1", "<i8", "<U2", "|S3", "<U0", "<M8[ns]", "<m8[W]", "|V4"];
const words = ["\0\0\0\0", "\xff\xff\xff\xff", "\x7f\xff\xff\xff", "\0\0\xf0\x7f", "\xff", "\x80"];
const binaryEdits = editsWith([...words, ...dtypes, "True", "('a', '<f8'), ", "1, "]);
const sizes = fc.constantFrom(0, 1, 2, 3, 4, 99_999, 19_999_999, 2 ** 32 - 1);

fuzz(
  "arrays whose headers claim any shape and type",
  200,
  fc.tuple(fc.constantFrom(...dtypes, "idx"), fc.array(sizes, { maxLength: 4 }), fc.nat(16)),
  ([dtype, shape, itemSize]) => {
    const length = shape.reduce((total, size) => total * size, itemSize);
    const data = Array(Math.min(length, 500)).fill(0xf0);
    return assertReadOrRefused(dtype === "idx" ? idx(shape, data) : npy(dtype, shape, data));
  },
);

fuzz(
  "binary files with damage, also inside and outside gzip",
  150,
  fc.tuple(sampleLike(/\.(?:np[yz]|xlsx|png|jpg)$/), binaryEdits, fc.nat(4)),
  ([path, edits, packing]) => {
    const { bytes } = fixture(path);
    const damaged = editedBytes(packing === 3 ? gzipSync(bytes) : bytes, edits);
    return assertReadOrRefused(packing === 4 ? gzipSync(damaged) : damaged);
  },
);

// Checksums would stop nearly all damage at the door, so these are packed again after it.

function withEditedEntry(path, which, edits) {
  const entries = unzipSync(fixture(path).bytes);
  const names = Object.keys(entries).filter((name) => !/theme|docProps|^_rels|^\[/.test(name));
  const name = names[which % names.length];
  return Buffer.from(zipSync({ ...entries, [name]: editedBytes(entries[name], edits) }));
}

fuzz(
  "archives of arrays and sparse matrices, with a damaged array",
  80,
  fc.tuple(sampleLike(/\.npz$/), fc.nat(9), binaryEdits),
  (input) => assertReadOrRefused(withEditedEntry(...input)),
);

const xmlPieces = [
  ...['<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>', "<row/>", "<c><v>2</v></c>"],
  ...[' t="s"', ' t="d"', ' t="b"', ' t="e"', ' s="1"', '<c r="ZZZZZZ9"/>', "&#0;", "<!--", "<a>"],
];

fuzz(
  "workbooks with damaged XML",
  60,
  fc.tuple(sampleLike(/\.xlsx$/), fc.nat(9), editsWith(xmlPieces)),
  (input) => assertReadOrRefused(withEditedEntry(...input)),
);

function withEditedChunk(png, which, edits) {
  const chunks = [];
  for (let at = 8; at < png.length; at += 12 + png.readUInt32BE(at)) {
    const data = png.subarray(at + 8, at + 8 + png.readUInt32BE(at));
    chunks.push({ type: png.subarray(at + 4, at + 8), data });
  }
  const chosen = chunks[which % (chunks.length - 1)];
  chosen.data =
    String(chosen.type) === "IDAT"
      ? deflateSync(editedBytes(inflateSync(chosen.data), edits))
      : editedBytes(chosen.data, edits);
  const word = (value) => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
  const parts = chunks.flatMap(({ type, data }) => [
    ...[word(data.length), type, data],
    word(crc32(Buffer.concat([type, data]))),
  ]);
  return Buffer.concat([png.subarray(0, 8), ...parts]);
}

fuzz(
  "pictures with a damaged chunk",
  100,
  fc.tuple(
    sampleLike(/\.png$/),
    fc.nat(5),
    editsWith([...words, ..."\x01\x02\x03\x04\x06\x08\x10"]),
  ),
  ([path, which, edits]) => assertReadOrRefused(withEditedChunk(fixture(path).bytes, which, edits)),
);

const finite = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
// CSV puts an apostrophe before what a spreadsheet would run as a formula, also after a semicolon.
const label = oddText
  .map((text) => `a${text.toWellFormed().replace(/\p{C}|\s/gu, "")}z`.normalize())
  .filter((text) => !/;[=+\-@]/.test(text));

fuzz(
  "a table that is saved as CSV or .npy is read back exactly",
  100,
  fc.array(fc.tuple(finite, finite, label), { minLength: 1 }),
  async (rows) => {
    const keys = ["x", "y", "name"];
    const columns = keys.map((key, at) => ({ key, values: rows.map((row) => row[at]) }));
    const expected = Object.fromEntries(columns.map(({ key, values }) => [key, values]));
    for (const write of [csvOf, npyOf]) {
      assert.deepEqual(tableOf(await readDataset(file(write({ columns })))), expected, write.name);
    }
  },
);

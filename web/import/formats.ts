import { InputError } from "../input-error.ts";
import { gunzip } from "./binary/inflate.ts";
import type { Contents, Reader, Source } from "./source.ts";
import { decodeText } from "./text/decode.ts";
import { readDelimited } from "./text/delimited.ts";
import { looksLikeJson, readJson } from "./text/json.ts";

const asCsv = "Export the table as CSV.";
const unpack = "Unpack it first, or pack it with gzip.";
const asPng = "Save it as PNG or JPEG.";

// Formats are told by their first bytes, as Latin-1 text, since names are often wrong.
// biome-ignore-start lint/suspicious/noControlCharactersInRegex: signatures are binary
const gzipSignature = /^\x1f\x8b/;

const readers: [signature: RegExp, load: () => Promise<Reader>][] = [
  [/^\x93NUMPY/, async () => (await import("./binary/npy.ts")).readNpy],
  [/^\0\0[\x08\x09\x0b-\x0e][\x01-\x04]/, async () => (await import("./binary/idx.ts")).readIdx],
  [/^PK(?:\x03\x04|\x05\x06)/, async () => readZip],
  [/^\x89PNG/, async () => (await import("./binary/png.ts")).readPng],
  [/^\xff\xd8\xff/, async () => (await import("./binary/jpeg.ts")).readJpeg],
];

const refusals: [signature: RegExp, kind: string, advice: string][] = [
  [/^%PDF-/, "a PDF document", "Copy the table into a spreadsheet, or paste it here."],
  [
    /^\xd0\xcf\x11\xe0/,
    "an old .xls workbook, or an Office file with a password",
    "Save it as .xlsx without a password, or as CSV.",
  ],
  [
    /^\x80[\x02-\x05]|^\((?:[dl]p\d+\n|c\w+[.\w]*\n)|^c(?:numpy|copy_reg)[.\w]*\n\w+\np\d/,
    "a Python pickle, which could run code when opened",
    "In Python, load it and save it again with numpy.save(name, array) or DataFrame.to_csv(name).",
  ],
  [/^\x89HDF|^CDF[\x01\x02]/, "an HDF5 or netCDF file", "Save the array with numpy.save."],
  [/^MATLAB \d/, "a MATLAB file", "Export the matrix with writematrix."],
  [/^PAR1[\x00-\x1f]|^ARROW1\0/, "a Parquet or Arrow file", asCsv],
  [/^RD[XA]\d\n|^X\n\0\0\0/, "an R data file", "Export the table with write.csv."],
  [/^\{\\rtf/, "a rich-text document", "Save it as plain text."],
  [
    /^BZh\d1AY|^\xfd7zXZ|^7z\xbc\xaf|^Rar!\x1a|^\x28\xb5\x2f\xfd|^.{257}ustar/s,
    "an archive of a kind that is not read here",
    unpack,
  ],
  [
    /^GIF8[79]a|^II\*\0|^MM\0\*|^RIFF....WEBP|^....ftyp(?:heic|avif|mif1)|^BM....\0\0\0\0/s,
    "a picture of a kind that is not read here",
    asPng,
  ],
  [/^\x7fELF|^MZ.\0/s, "a program", "Choose a file of data."],
  [
    /^%%MatrixMarket/,
    "a Matrix Market file",
    "In Python, load it with scipy.io.mmread and save it with scipy.sparse.save_npz.",
  ],
  [/^version https:\/\/git-lfs/, "a Git LFS pointer", "Download the file that it points to."],
];
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: signatures are binary

const binaryExtension = /\.(npy|npz|xlsx|png|jpe?g)(?:\.gz)?$/i;

async function readZip(bytes: Uint8Array, source: Source): Promise<Contents> {
  const entries = await (await import("./binary/zip.ts")).openZip(bytes, source.name);
  const names = entries.map(({ name }) => name);
  if (names.includes("xl/workbook.xml"))
    return (await import("./binary/xlsx.ts")).readXlsx(entries, source);
  if (names.some((name) => name.endsWith(".npy")))
    return (await import("./binary/npz.ts")).readNpz(entries, source);
  const cause = names.some((name) => name.endsWith(".pkl"))
    ? "holds a pickle, as PyTorch writes it. Save the tensor with numpy.save(name, tensor.numpy())"
    : names.some((name) => /^(?:mimetype|\[Content_Types\]\.xml|Index\/.*\.iwa)$/.test(name))
      ? "is an office document, but not an .xlsx workbook. Save the table as .xlsx or CSV"
      : "is a zip archive, but neither an .xlsx workbook nor an .npz. Unpack it and load a file from it";
  throw new InputError(`${source.name} ${cause}.`);
}

function readText(bytes: Uint8Array, source: Source): Contents {
  const text = decodeText(bytes, source);
  const [, markup] =
    /^\s*<(!doctype|html|head|body|table|div|meta|!--|\?xml|svg)/i.exec(text.slice(0, 1000)) ?? [];
  if (markup) {
    const kind = /xml|svg/i.test(markup)
      ? "an XML document"
      : "a web page (HTML), such as an error or a preview page";
    throw new InputError(
      `${source.name} is ${kind}, not a table. Download the data itself, as CSV.`,
    );
  }
  const [, extension] = binaryExtension.exec(source.name) ?? [];
  if (extension && !text.trim().includes("\n")) {
    throw new InputError(
      `${source.name} is not a real .${extension} file: it is damaged, truncated or of another kind.`,
    );
  }
  return looksLikeJson(text) ? readJson(text, source) : readDelimited(text, source);
}

const startOf = (bytes: Uint8Array) => String.fromCharCode(...bytes.subarray(0, 300));

export const isDatabase = (bytes: Uint8Array) => startOf(bytes).startsWith("SQLite format 3\0");

export async function unpacked(file: Uint8Array, name: string): Promise<Uint8Array> {
  let bytes = file;
  // A server may compress a .gz file once more.
  for (let layer = 0; layer < 2 && gzipSignature.test(startOf(bytes)); layer++) {
    bytes = await gunzip(bytes, name);
  }
  return bytes;
}

export async function readContents(file: Uint8Array, source: Source): Promise<Contents> {
  const bytes = await unpacked(file, source.name);
  if (bytes.length === 0) throw new InputError(`${source.name} is empty.`);
  const { readDatabase } = source.options;
  if (readDatabase && isDatabase(bytes)) return readDatabase(bytes, source);
  const start = startOf(bytes);
  const reader = readers.find(([signature]) => signature.test(start));
  if (reader) return (await reader[1]())(bytes, source);
  const refusal = refusals.find(([signature]) => signature.test(start));
  if (refusal) throw new InputError(`${source.name} is ${refusal[1]}. ${refusal[2]}`);
  return readText(bytes, source);
}

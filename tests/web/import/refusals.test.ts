import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { crc32, deflateSync, gzipSync } from "node:zlib";
import { unzipSync, zipSync } from "fflate";
import { largestFile } from "../../../web/import/read.ts";
import { fixture, idx, npy, read, refuses } from "./support.ts";

const latin1 = (text) => Buffer.from(text, "latin1");

function png(width, height, pixels) {
  const word = (value) => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
  const chunk = (type, ...parts) => {
    const body = Buffer.concat([latin1(type), ...parts]);
    return Buffer.concat([word(body.length - 4), body, word(crc32(body))]);
  };
  return Buffer.concat([
    latin1("\x89PNG\r\n\x1a\n"),
    chunk("IHDR", word(width), word(height), latin1("\x08\0\0\0\0")),
    chunk("IDAT", deflateSync(pixels)),
    chunk("IEND"),
  ]);
}

function hugeJpeg() {
  const { bytes } = fixture("written/turned.jpg");
  const frame = bytes.indexOf(latin1("\xff\xc0"));
  return bytes.fill(0xf0, frame + 5, frame + 9);
}

function workbookWithFarCell() {
  const files = unzipSync(fixture("as-saved/blank-cell.xlsx").bytes);
  const path = "xl/worksheets/sheet1.xml";
  const far = '<row r="1000000"><c r="XFD1000000"><v>1</v></c></row></sheetData>';
  return zipSync({
    ...files,
    [path]: Buffer.from(Buffer.from(files[path]).toString().replace("</sheetData>", far)),
  });
}

function npzDeclaring(size) {
  const archive = Buffer.from(zipSync({ "a.npy": npy("|u1", [10_000], Buffer.alloc(10_000)) }));
  archive.writeUInt32LE(size, archive.indexOf("PK\x01\x02") + 24);
  return archive;
}

const refusals = {
  "an empty file": ["", /is empty/],
  "blank lines": ["\n \n", /is empty/],
  "a header alone": ["time,voltage\n", /no rows of data/],
  "decimal commas between commas": ["x,y\n1,5,2,5\n3,5,4,1", /line 2.*decimal/],
  "truncated JSON": ['[{"a": 1},', /not valid JSON/],
  "an error page": ["<!DOCTYPE html><title>404</title>", /web page/],
  "a PDF": ["%PDF-1.7\n1 0 obj", /PDF/],
  "an old workbook": [latin1("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"), /\.xls.*Save it as \.xlsx/],
  "a pickle": [latin1("\x80\x04\x95\x05"), /pickle.*numpy\.save/],
  "an array of objects": [fixture("written/objects.npy").bytes, /pickled.*numpy\.save/],
  "complex numbers": [fixture("written/complex.npy").bytes, /complex/],
  "colour pictures": [npy("|u1", [1, 2, 2, 3], Buffer.alloc(12)), /4 dimensions/],
  "a zip of other files": [zipSync({ "a.txt": latin1("1") }), /Unpack it/],
  "UTF-16 without its mark": [Buffer.from("x,y\n1,2\n3,4\n", "utf16le"), /UTF-8/],
  "a truncated array": [npy("<f8", [4], Buffer.alloc(20)), /truncated.*32 bytes/],
  "a truncated gzip file": [gzipSync("x\n1\n2\n").subarray(0, -5), /truncated gzip/],
  "a huge .npy shape": [npy("<f8", [100_000, 100_000]), /too large/],
  "a huge IDX shape": [idx([4e9, 28, 28]), /too large/],
  "a huge PNG": [png(50_000, 50_000, Buffer.alloc(1)), /too large/],
  "a PNG that unpacks past its size": [png(2, 2, Buffer.alloc(1e6)), /unpacks to more/],
  "a huge JPEG": [hugeJpeg(), /too large/],
  "a huge sheet": [workbookWithFarCell(), /too large/],
  "an archive that declares too much": [npzDeclaring(2e9), /too large/],
  "an archive that declares too little": [npzDeclaring(200), /damaged/],
  "a row that widens a long table": [
    `${"1,2\n".repeat(10_000)}${"1,".repeat(10_000)}`,
    /too large/,
  ],
};

for (const [name, [contents, cause]] of Object.entries(refusals)) {
  test(`${name} is refused with its cause`, () => refuses(read(contents), cause));
}

test("a gzip file that unpacks past the limit is refused", async () => {
  const bomb = gzipSync(Buffer.alloc(largestFile + 1), { level: 1 });
  await refuses(read(bomb), /unpacks to more than the limit/);
});

test("the command line refuses an oversized file by its size", (context) => {
  const folder = mkdtempSync(join(tmpdir(), "converge-lab-"));
  context.after(() => rmSync(folder, { recursive: true }));
  const path = join(folder, "huge.csv");
  writeFileSync(path, "");
  truncateSync(path, 10 * largestFile);
  const cli = join(import.meta.dirname, "../../../dist/cli.js");
  const { status, stdout, stderr } = spawnSync(process.execPath, [cli, "inspect", path], {
    encoding: "utf8",
  });
  assert.deepEqual([status, stdout], [2, ""]);
  assert.match(stderr, /too large: 4,000 MB/);
});

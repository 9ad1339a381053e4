import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { inspectDataset } from "../../../web/import/inspect.ts";
import { readDataset } from "../../../web/import/read.ts";

export const fixtures = join(import.meta.dirname, "../../fixtures");

export const fixture = (path) => ({
  name: basename(path),
  bytes: readFileSync(join(fixtures, path)),
});
export const file = (contents, name = "data.csv") => ({ name, bytes: Buffer.from(contents) });
export const read = (contents, options = {}) => readDataset(file(contents), options);

export const valuesOf = (dataset) =>
  inspectDataset(dataset, true).columns.map(({ values }) => values);
export const tableOf = (dataset) =>
  Object.fromEntries(
    inspectDataset(dataset, true).columns.map(({ name, values }) => [name, values]),
  );
export const noticeOf = (dataset, code) =>
  dataset.notices.find((notice) => notice.code === code)?.message ?? "";

export const refuses = (reading, message) =>
  assert.rejects(reading, { name: "InputError", message });

export function npy(dtype, shape, data = []) {
  const header = `{'descr': '${dtype}', 'fortran_order': False, 'shape': (${shape.join()},), }\n`;
  const start = Buffer.from(
    `\x93NUMPY\x01\0${String.fromCharCode(header.length)}\0${header}`,
    "latin1",
  );
  return Buffer.concat([start, Buffer.from(data)]);
}

export function idx(shape, data = []) {
  const header = Buffer.from([0, 0, 8, shape.length, ...shape.flatMap(() => [0, 0, 0, 0])]);
  for (const [axis, size] of shape.entries()) header.writeUInt32BE(size, 4 + 4 * axis);
  return Buffer.concat([header, Buffer.from(data)]);
}

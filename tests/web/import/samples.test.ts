import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { readDataset } from "../../../web/import/read.ts";
import { needsSharedData, readPath, sharedData } from "../../support/lab.ts";
import { fixture, noticeOf, tableOf, valuesOf } from "./support.ts";

const expectedIn = (folder) =>
  Object.entries(JSON.parse(fixture(`${folder}/expected.json`).bytes.toString()));

for (const [name, expected] of expectedIn("as-saved")) {
  test(`${name} gives its values, gzipped too`, async () => {
    const { bytes } = fixture(`as-saved/${name}`);
    for (const source of [
      { name, bytes },
      { name: `${name}.gz`, bytes: gzipSync(bytes) },
    ]) {
      const dataset = await readDataset(source);
      const columns = dataset.columns.filter(({ type }) => type === "number");
      assert.deepEqual(valuesOf({ ...dataset, columns }), expected.numeric_columns);
      for (const [index, start] of (expected.names_start_with ?? []).entries()) {
        assert.ok(columns[index].name.startsWith(start), columns[index].name);
      }
    }
  });
}

for (const [name, expected] of expectedIn("written")) {
  test(`${name} gives what NumPy or Pillow reads`, async () => {
    assert.deepEqual(valuesOf(await readDataset(fixture(`written/${name}`))), expected);
  });
}

for (const [path, rows, columns] of [
  ["real/cms_zmumu.csv", 10851, 7],
  ["real/genomes1000_aisnp.csv", 2504, 130],
  ["real/penguins.csv", 344, 8],
  ["real/us_flights_2008.csv", 5366, 3],
  ["nist/linear/NoInt2.dat", 3, 2],
  ["nist/nonlinear/Nelson.dat", 128, 3],
  ["nist/univariate/NumAcc1.dat", 3, 1],
]) {
  test(`${path} loads without a warning`, needsSharedData, async () => {
    const dataset = await readPath(join(sharedData, path));
    assert.deepEqual([dataset.rows, dataset.columns.length], [rows, columns]);
    assert.deepEqual(
      dataset.notices.filter(({ warning }) => warning),
      [],
    );
  });
}

test(
  "the supernovae keep their names, and the name too many is reported",
  needsSharedData,
  async () => {
    const dataset = await readPath(join(sharedData, "real/pantheon_supernovae.txt"));
    const { name, zcmb } = tableOf(dataset);
    assert.equal(new Set(name).size, 1048);
    assert.equal(zcmb.filter((z) => z < 0.1).length, 211);
    assert.match(noticeOf(dataset, "extra-names"), /biascor/);
  },
);

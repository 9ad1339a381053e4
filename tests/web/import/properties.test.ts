import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { readDataset } from "../../../web/import/read.ts";
import { InputError } from "../../../web/input-error.ts";
import { seededRandom } from "../../support/random.ts";
import { fixture, fixtures, read, tableOf, valuesOf } from "./support.ts";

const chooser = (random) => (choices) => choices[Math.floor(random() * choices.length)];

function randomTable(random) {
  const pick = chooser(random);
  const makers = [
    () => Math.floor(2000 * random()) - 500,
    () => Math.floor(20_000 * random() - 10_000) / 100,
    () => (random() - 0.5) * 10 ** Math.floor(60 * random() - 30),
    () => pick(["oak", "red fox", 'a "b"', "x, y", "p;q", "Ünal", "東京", "two\nlines"]),
  ];
  const rows = pick([3, 5, 12, 40]);
  const names = ["time", "Länge", "θ", "gain", "count"].slice(0, pick([2, 3, 5]));
  return Object.fromEntries(
    names.map((name, column) => {
      const make = pick(column === 0 ? makers.slice(0, 3) : makers);
      const isMissing = (row) => column > 0 && row > 0 && random() < 0.1;
      return [name, Array.from({ length: rows }, (_, row) => (isMissing(row) ? null : make()))];
    }),
  );
}

function inRandomDialect(table, random) {
  const pick = chooser(random);
  const separator = pick([",", ", ", ";", "; ", "\t", "|", " ", "   "]);
  const decimal = separator.startsWith(",") ? "." : pick([".", ","]);
  const missing = pick(separator.startsWith(" ") ? ["NA", "NaN"] : ["", "NA", "#N/A"]);
  const quotesAll = random() < 0.2;
  const write = (value) => {
    if (value === null) return missing;
    if (value.includes?.("\n") && separator.startsWith(" ")) return undefined;
    const text = typeof value === "number" ? String(value).replace(".", decimal) : value;
    const needsQuotes = quotesAll || /["\n]/.test(text) || text.includes(separator[0]);
    return needsQuotes ? `"${text.replaceAll('"', '""')}"` : text;
  };
  const columns = Object.entries(table).map(([name, values]) => [name, ...values].map(write));
  if (columns.flat().includes(undefined)) return inRandomDialect(table, random);
  const lines = columns[0].map((_, row) => columns.map((cells) => cells[row]).join(separator));
  const preamble = pick([[], [], ["# saved, by the logger"], ["Results", ""]]);
  const text = [...preamble, ...lines, ...pick([[], [""]])].join(pick(["\n", "\r\n", "\r"]));
  return pick([
    Buffer.from(text),
    Buffer.from(`\ufeff${text}`),
    Buffer.from(`\ufeff${text}`, "utf16le"),
  ]);
}

test("a random table in a random dialect is read back", async () => {
  for (let seed = 1; seed <= 500; seed++) {
    const random = seededRandom(seed);
    const table = randomTable(random);
    const bytes = inRandomDialect(table, random);
    assert.deepEqual({ seed, ...tableOf(await read(bytes)) }, { seed, ...table });
  }
});

test("numbers of any length are rounded correctly", async () => {
  const random = seededRandom(7);
  const spellings = Array.from({ length: 20_000 }, (_, index) =>
    ((random() - 0.5) * 10 ** (index % 11)).toFixed(1 + (index % 23)),
  );
  const expected = [spellings.map(Number)];
  assert.deepEqual(valuesOf(await read(spellings.join("\n"))), expected);
  assert.deepEqual(
    valuesOf(await read(spellings.join("\n").replaceAll(".", ","), { decimal: "," })),
    expected,
  );
});

const outcomeOf = (name, bytes) =>
  readDataset({ name, bytes }).then(valuesOf, (error) => {
    assert.ok(error instanceof InputError, error.stack);
    return "refused";
  });

for (const folder of ["as-saved", "written"]) {
  for (const name of readdirSync(join(fixtures, folder))) {
    test(`damage to ${name} gives data or an InputError`, async () => {
      const { bytes } = fixture(`${folder}/${name}`);
      const random = seededRandom(bytes.length);
      const anywhere = () => Math.floor(random() * bytes.length);
      const intact = await outcomeOf(name, bytes);
      for (let trial = 0; trial < 20; trial++) {
        const cut = await outcomeOf(name, bytes.subarray(0, anywhere()));
        if (/\.(?:np[yz]|xlsx|png|jpg)$/.test(name)) assert.equal(cut, "refused");
        const changed = await outcomeOf(
          name,
          Uint8Array.from(bytes).with(anywhere(), 256 * random()),
        );
        // These formats carry checksums, so damage can never pass for other numbers.
        if (/\.(?:xlsx|png)$/.test(name) && changed !== "refused")
          assert.deepEqual(changed, intact);
      }
    });
  }
}

import assert from "node:assert/strict";
import * as fc from "fast-check";
import { unzipSync, zipSync } from "fflate";
import { readDataset } from "../../web/import/read.ts";
import { readWork, writeWork } from "../../web/page/work/work-file.ts";
import { convergedCounts, curveOf } from "../../web/sweep/curve.ts";
import { fixture } from "../web/import/support.ts";
import { editedBytes, editsWith, swapped, swaps } from "./edits.ts";
import { fuzz, unlessRefused } from "./fuzz.ts";
import { assertSound } from "./sound-table.ts";

const sample = fc.constantFrom("formats/work-1.converge", "formats/work-2.converge");
const open = (bytes) => readWork(new File([bytes], "sample.converge"));

/** Work that opens can be used and saved again, and is then the same. */
async function assertOpensOrRefused(bytes, given) {
  const saved = await unlessRefused(() => open(bytes), given);
  if (!saved) return;
  const { work, source } = saved;
  assert.deepEqual((await open(await writeWork(saved))).work, work);
  if (work.sweep) {
    const { sweep, metric } = work.sweep;
    assert.equal(curveOf(sweep, metric).mean.length, convergedCounts(sweep).length);
  }
  for (const { files, corrections } of source ? [source, ...(source.query?.tables ?? [])] : []) {
    const [{ file }] = files;
    const held = { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
    await unlessRefused(
      async () => assertSound(await readDataset(held, corrections), given),
      given,
    );
  }
}

fuzz(
  "saved work with damaged bytes",
  60,
  fc.tuple(sample, editsWith(["\xff\xff\xff\xff", "PK\x05\x06"])),
  ([path, edits]) => assertOpensOrRefused(editedBytes(fixture(path).bytes, edits), ""),
);

fuzz(
  "saved work whose index holds other values",
  110,
  fc.tuple(sample, swaps),
  ([path, chosen]) => {
    const entries = unzipSync(fixture(path).bytes);
    const index = JSON.parse(Buffer.from(entries["work.json"]));
    const text = JSON.stringify(swapped(index, chosen) ?? null);
    return assertOpensOrRefused(zipSync({ ...entries, "work.json": Buffer.from(text) }), text);
  },
);

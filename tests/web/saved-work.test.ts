import assert from "node:assert/strict";
import { test } from "node:test";
import { unzipSync, zipSync } from "fflate";
import { readWork } from "../../web/page/work/work-file.ts";
import { fixture } from "./import/support.ts";

const damages = {
  "a sweep's run at no point": ({ sweep }) => Object.assign(sweep.sweep.runs[0], { point: "at" }),
  "a sweep's metric in words": ({ sweep }) => Object.assign(sweep.sweep.runs[0].metrics, { a: "" }),
  "a number for a separator": ({ data }) => Object.assign(data.corrections, { separator: 1 }),
};

for (const [name, damage] of Object.entries(damages)) {
  test(`saved work with ${name} is refused before it is shown`, async () => {
    const entries = unzipSync(fixture("formats/work-1.converge").bytes);
    const index = JSON.parse(Buffer.from(entries["work.json"]));
    damage(index);
    const bytes = zipSync({ ...entries, "work.json": Buffer.from(JSON.stringify(index)) });
    await assert.rejects(readWork(new File([bytes], "a.converge")), /damaged.*is not whole/);
  });
}

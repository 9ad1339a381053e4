import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertClose, lab, needsSharedData, sharedData } from "../../support/lab.ts";

const inspect = (text) => lab.inspect({ name: "data.txt", bytes: new TextEncoder().encode(text) });

test("inspect gives means and deviations, and null where they are undefined", async () => {
  const { columns } = await inspect("a,b,c,d\n1,x,5,0.1\n,y,,0.1\n3,z,,0.1\n");
  assert.deepEqual(
    columns.map(({ mean, sd }) => [mean, sd]),
    [
      [2, Math.SQRT2],
      [null, null],
      [5, null],
      [0.1, 0],
    ],
  );
});

// These two differ only in a last decimal that no double holds. The deviations here are those of
// the nearest doubles, in exact rational arithmetic.
const deviationsOfDoubles = { NumAcc3: 0.1000000000349246, NumAcc4: 0.10000000055879354 };
const names = "Lew Lottery Mavro Michelso NumAcc1 NumAcc2 NumAcc3 NumAcc4 PiDigits".split(" ");

for (const name of names) {
  test(`NIST's ${name} is matched to 12 digits`, needsSharedData, async () => {
    const text = readFileSync(join(sharedData, `nist/univariate/${name}.dat`), "utf8");
    const certified = (symbol) => Number(new RegExp(` ${symbol}:\\s+(\\S+)`).exec(text)[1]);
    const { columns } = await inspect(text.split("\n").slice(60).join("\n"));
    const sd = deviationsOfDoubles[name] ?? certified("s");
    assertClose(columns[0].mean / certified("ybar"), 1, 1e-14);
    assertClose(columns[0].sd / sd, 1, 1e-12);
    assertClose(sd / certified("s"), 1, 1e-8);
  });
}

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertClose, lab, needsSharedData, readText, sharedData } from "../../support/lab.ts";

const codes = ({ notices }) => notices.map(({ code }) => code);

test("the Pantheon supernovae give the reference line", needsSharedData, async () => {
  const rows = readFileSync(join(sharedData, "real/pantheon_supernovae.txt"), "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split(" ").map(Number))
    .filter((cells) => cells[1] < 0.1)
    .map((cells) => [Math.log10(cells[1]), cells[4], cells[5]].join());
  const data = await readText(["log z,mb,dmb", ...rows].join("\n"));
  const { status, metrics, tables } = await lab.run("mcmc", { data });
  const { mean, sd, mcse, ess, exact_mean, exact_sd } = tables.summary;

  assert.equal(status, "converged");
  assertClose(metrics.chi_square, 225.055, 5e-4);
  assertClose(exact_mean, [24.12528, 5.18635], 5e-6);
  assertClose(exact_sd, [0.05461, 0.03758], 5e-6);
  for (const row of [0, 1]) {
    assertClose(mean[row], exact_mean[row], 4 * mcse[row]);
    assertClose(sd[row] / exact_sd[row], 1, 4 / Math.sqrt(2 * ess[row]));
  }
});

test("x, y and the error bars are found by name, or else by order", async () => {
  const body = "1,2,3,5\n2,3,5,4\n3,5,6,8\n4,6,9,7\n";
  for (const [header, expected] of [
    ["x,dx,y,dy", ["x", "y", "dy"]],
    ["sigma,y,other,x", ["x", "y", "sigma"]],
    ["id,time,length,Error", ["time", "length", "Error"]],
    ["I,I_err,U,U_err", ["I", "U", "U_err"]],
    ["a,b,c,d", ["a", "b", ""]],
  ]) {
    const { params } = await lab.run("mcmc", {
      data: await readText(`${header}\n${body}`),
      steps: 0,
    });
    assert.deepEqual([params.x, params.y, params.sigma], expected);
  }
});

test("missing and excluded rows are left out, and error bars can be set aside", async () => {
  const data = await readText("x,y,sigma\n0,0,0.1\n1,2,0.1\n2,1,0.1\n3,,0.1\n4,99,0.1\n");
  const weighted = await lab.run("mcmc", { data, params: { exclude: [5] }, steps: 0 });
  assert.deepEqual(codes(weighted), ["missing-rows", "excluded-rows", "error-bars", "poor-fit"]);
  assertClose(weighted.tables.summary.exact_sd[1], 0.07071068, 1e-8);

  const params = { exclude: [5], error_bars: false };
  const plain = await lab.run("mcmc", { data, params, steps: 0 });
  assertClose(plain.tables.summary.exact_sd[1], Math.sqrt(0.75), 1e-12);
});

test("asking for more steps than the length lengthens the run", async () => {
  const { step, status, metrics } = await lab.run("mcmc", { steps: 60_000 });
  assert.deepEqual([step, status, metrics.draws], [60_000, "converged", 4 * 59_500]);
  assertClose(metrics.mean, -0.3, 4 * metrics.mcse);
});

test("only the presets that are meant to go wrong fail to converge", async () => {
  const failing: string[] = [];
  for (const { id } of lab.list().find((listed) => listed.id === "mcmc").presets) {
    if ((await lab.run("mcmc", { preset: id })).status !== "converged") failing.push(id);
  }
  assert.deepEqual(failing, ["trapped", "funnel"]);
});

test("the listed draws are those of the summary", async () => {
  const params = { length: 700, list_draws: true };
  const { draws, summary } = (await lab.run("mcmc", { preset: "line", params })).tables;
  assert.deepEqual([draws.chain.length, draws.chain.at(-1), draws.draw.at(-1)], [800, 4, 200]);
  const means = [draws.variable_1, draws.variable_2].map(
    (all) => all.reduce((a, b) => a + b) / 800,
  );
  assertClose(means, summary.mean, 1e-12);
});

test("error bars that are too small get a warning", async () => {
  // χ² is 30.7 and then 12, for 10 degrees of freedom.
  const rows = Array.from({ length: 12 }, (_, x) => [x, x + [1, -1, -1, 1][x % 4], 0.5]);
  const run = async (scale) =>
    lab.run("mcmc", {
      data: await readText(`x,y,dy\n${rows.map(([x, y, dy]) => [x, y, scale * dy]).join("\n")}`),
      steps: 0,
    });
  assert.ok(codes(await run(1.25)).includes("poor-fit"));
  assert.ok(!codes(await run(2)).includes("poor-fit"));
});

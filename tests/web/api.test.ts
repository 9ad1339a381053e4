import assert from "node:assert/strict";
import { test } from "node:test";
import { engine } from "../support/engine.ts";
import { assertClose, lab, readText } from "../support/lab.ts";

test("the engine that ships has Eigen's SIMD path on", () => {
  assert.match(engine.simd, /SSE4\.2/);
});

test("a live change lets a run go on, and any other starts it again", async () => {
  const run = await lab.start("pagerank", { data: await readText("from,to\nA,B\n") });
  await run.set({ epsilon: 0.5 });
  assert.equal(run.step(3), 3);
  await run.set({ epsilon: 0.15 });
  assert.equal(run.result().step, 3);
  run.step(Infinity);
  assertClose(run.result().tables.ranking.score, [37 / 57, 20 / 57], 1e-9);

  await run.set({ directed: false });
  assert.equal(run.result().step, 0);
  run.dispose();
});

test("a setting that another makes pointless is named", async () => {
  const codes = async (sampler) => {
    const { notices } = await lab.run("mcmc", { params: { sampler, rungs: 3 }, steps: 1 });
    return notices.map(({ code, message }) => `${code}: ${message}`).join();
  };
  assert.match(await codes("metropolis"), /settings-unused: .* rungs\./);
  assert.doesNotMatch(await codes("tempering"), /settings-unused/);
});

test("a bad change is refused, and the run is as it was", async () => {
  const run = await lab.start("pca");
  run.step(2);
  const before = run.result();
  for (const changes of [{ components: 0 }, { columns: ["absent"] }, { label: "absent" }]) {
    await assert.rejects(run.set(changes), { name: "InputError" });
    assert.deepEqual(run.result(), before);
  }
  run.dispose();
});

test("data that the settings do not use is not passed over in silence", async () => {
  const data = await readText("x,y\n1,2\n2,3\n3,5\n");
  const { notices } = await lab.run("mcmc", { data, params: { target: "banana" }, steps: 1 });
  assert.ok(notices.some(({ code }) => code === "data-unused"));
});

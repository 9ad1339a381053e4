import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAgrees, assertHonest, codesOf } from "../../support/estimates.ts";
import { assertClose, lab, readText } from "../../support/lab.ts";
import { seededRandom } from "../../support/random.ts";

const D = 0.42944;
const header = "t (s),x (µm),y (µm)";

const analyse = async (heading, rows, params = {}) =>
  lab.run("random-walk", { data: await readText(`${heading}\n${rows.join("\n")}\n`), params });

/** Rows of t, x and y for a simulated bead. `pull` is the rate at which a trap draws it back. */
function bead(seed, { rows = 400, uneven = false, drift = 0, noise = 0, pull = 0 } = {}) {
  const random = seededRandom(seed);
  const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  let [t, x, y] = [0, 0, 0];
  return Array.from({ length: rows }, () => {
    const dt = uneven ? -0.1 * Math.log(1 - random()) * (random() < 0.02 ? 100 : 1) : 0.1;
    t += dt;
    const kept = Math.exp(-pull * dt);
    const kick = Math.sqrt(pull > 0 ? (D * (1 - kept ** 2)) / pull : 2 * D * dt);
    x = kept * x + drift * dt + kick * normal();
    y = kept * y + kick * normal();
    return [t, x + noise * normal(), y + noise * normal()];
  });
}

test("the reference bead gives Avogadro's number", async () => {
  // Four steps of ±h in 1 s each give D = 4h²/(2·3).
  const h = Math.sqrt(1.5 * D);
  const rows = [0, h, 2 * h, h, 0].map((x, t) => [t, x + 7 * t]);
  const cautious = await analyse("t (s),x (µm)", rows);
  assert.equal(cautious.metrics.diffusion, null);
  assert.ok(codesOf(cautious).includes("too-short"));

  const { metrics, tables } = await analyse("t (s),x (µm)", rows, { noise: "ignore" });
  assertClose([metrics.diffusion, metrics.diffusion_error], [D, D * Math.sqrt(2 / 3)], 1e-12);
  assertClose(metrics.avogadro, 6.022e23, 0.0005e23);
  assertClose(tables.axes.drift, [7], 1e-12);

  const other = await analyse("t (s),x (µm)", rows, {
    radius: 1,
    viscosity: 2,
    temperature: 300,
    noise: "ignore",
  });
  assertClose(other.metrics.avogadro / metrics.avogadro, 300 / 293.15 / 4, 1e-12);
});

test("the error bar is honest with gaps, drift and position noise", async () => {
  for (const options of [{}, { uneven: true, drift: 20 }, { noise: 0.2, drift: 1 }]) {
    await assertHonest(30, (seed) => analyse(header, bead(seed, options)), "diffusion", D);
  }
});

test("noise too weak to show does not bias D", async () => {
  // It adds 12 % to the squares, which is over two of their errors.
  const noise = Math.sqrt(0.12 * D * 0.1);
  await assertHonest(40, (seed) => analyse(header, bead(seed, { noise })), "diffusion", D);
});

test("a trap does not bias D, with or without noise and gaps", async () => {
  // Left alone, these would take 14 %, 26 % and about 12 % from D.
  for (const options of [{ pull: 1 }, { pull: 2, noise: 0.1 }, { pull: 0.5, uneven: true }]) {
    const run = (seed) => analyse(header, bead(seed, { rows: 500, ...options }));
    await assertHonest(16, run, "diffusion", D);
    assert.ok(codesOf(await run(1)).includes("trap-corrected"));
  }
  const [free, held] = [bead(1, { rows: 5000 }), bead(2, { rows: 5000, pull: 2 })];
  const rows = free.map(([t, x], row) => [t, x, held[row][2]]);
  assertAgrees(await analyse(header, rows), "diffusion", D);
});

test("a noisy track does not get a D just because that came out high", async () => {
  // The error of D is as large as D, so one track in twenty has it two errors above zero.
  const noise = Math.sqrt(20 * D * 0.1);
  for (let seed = 1; seed <= 60; seed++) {
    const result = await analyse(header, bead(seed, { noise }));
    if (result.metrics.diffusion === null) assert.ok(codesOf(result).includes("no-diffusion"));
    else assert.ok(result.metrics.diffusion - D < 2 * result.metrics.diffusion_error);
  }
});

test("the error of D is that of Vestergaard, Blainey and Flyvbjerg", async () => {
  const rows = 20_000;
  const { metrics } = await analyse(header, bead(9, { rows, noise: Math.sqrt(2 * D * 0.1) }));
  const expected = D * Math.sqrt((6 + 4 * 2 + 2 * 2 ** 2) / (2 * rows));
  // The scatter of 212 blocks, which may widen it, is itself known to 5 %.
  assertClose(metrics.diffusion_error / expected, 1.05, 0.1);
  assertAgrees({ metrics }, "plain_diffusion", 3 * D);
});

test("units, order and layout do not change D", async () => {
  const rows = bead(1, { rows: 100 });
  const expected = (await analyse(header, rows)).metrics.diffusion;
  const scaled = (time, length) => rows.map(([t, x, y]) => [t * time, x * length, y * length]);
  const cases = [
    ["time_ms,X_nm,Y_nm", scaled(1e3, 1e3)],
    ["Time [min],x [m],y [m]", scaled(1 / 60, 1e-6)],
    ["t/s,x/mm,y/mm", scaled(1, 1e-3)],
    ["t,x,y\nms,um,um", scaled(1e3, 1)],
    ["frame,x_px,y_px", scaled(10, 5), { frame_rate: 10, pixel_size: 0.2 }],
    [
      "row,Slice n°,Area,XM,YM",
      rows.map(([, x, y], row) => [row, 2 * row, x * y, x, y]),
      { frame_rate: 20, pixel_size: 1 },
    ],
    ["a,b,c", scaled(1e3, 1e-3), { time_unit: "ms", length_unit: "mm" }],
    ["x (nm),y (µm),mass,t (s)", rows.map(([t, x, y]) => [x * 1e3, y, x * y, t])],
    [`frame,${header},z (µm)`, rows.map((row, frame) => [frame, ...row, 0])],
    [header, [...rows, rows[5]].toReversed()],
    [header, rows.map(([t, x, y]) => [t + 1e5, x + 1e6, y])],
  ];
  for (const [heading, values, params] of cases) {
    const { metrics } = await analyse(heading, values, params);
    assertClose(metrics.diffusion, expected, 1e-8);
    assertClose(metrics.avogadro * expected, 6.022e23 * D, 1e20);
  }
});

test("without units there is no Avogadro's number", async () => {
  for (const heading of ["t,x,y", "t (s),x (px),y (px)", "t (s),x (10^-6 m),y (10^-6 m)"]) {
    const result = await analyse(heading, bead(2));
    assertAgrees(result, "diffusion", D);
    assert.equal(result.metrics.avogadro, null);
    assert.ok(codesOf(result).includes("units-unknown"));
  }
});

test("missing cells, rounded times and a mistracked frame leave D right", async () => {
  const rows = bead(3, { rows: 3000 }).map(([t, x, y], row) => [
    (t / 3).toFixed(2),
    row % 7 === 3 ? "" : x + (row === 99 ? 50 : 0),
    y,
  ]);
  const result = await analyse(header, rows);
  assertAgrees(result, "diffusion", 3 * D);
  assert.match(result.notices.find(({ code }) => code === "jumps").message, /rows 100 and 101/);
});

test("a few mistracked frames in a short track are not heavy tails", async () => {
  const rows = bead(11, { rows: 200 }).map(([t, x, y], row) => [t, row % 50 === 9 ? x + 9 : x, y]);
  assertAgrees(await analyse(header, rows), "diffusion", D);
});

test("rows where the tracker has lost the bead do not dilute D", async () => {
  const rows = bead(10, { rows: 2000 });
  const held = rows.map((row, i) => (i > 500 && i < 1200 ? [row[0], ...rows[500].slice(1)] : row));
  const result = await analyse(header, held);
  assertAgrees(result, "diffusion", D);
  assert.ok(codesOf(result).includes("frozen-rows"));
});

test("motion blur is allowed for", async () => {
  const fine = bead(4, { rows: 20_000 });
  const exposure = (frame, column) =>
    fine.slice(10 * frame, 10 * frame + 10).reduce((sum, row) => sum + row[column], 0) / 10;
  const rows = Array.from({ length: 2000 }, (_, frame) => [0, 1, 2].map((c) => exposure(frame, c)));
  const result = await analyse(header, rows);
  assertAgrees(result, "diffusion", D);
  assertAgrees(result, "step_correlation", 99 / 402);
});

test("what is not Brownian motion gets no D", async () => {
  const rows = bead(5, { rows: 2000 });
  const betweenWalls = (x) => Math.abs(x - 4 * Math.round(x / 4));
  const cases = [
    ["not-diffusive", rows.map(([t, x, y]) => [t, x + 0.02 * t * t, y + 0.02 * t * t])],
    ["coarse-positions", rows.map(([t, x, y]) => [t, Math.round(x / 3), Math.round(y / 3)])],
    ["unequal-axes", rows.map(([t, x, y]) => [t, x, 3 * y])],
    ["no-diffusion", rows.map(([t]) => [t, 3 * t, -t])],
    ["no-diffusion", bead(5, { pull: 20 })],
    ["walls", rows.map(([t, x, y]) => [t, betweenWalls(x), betweenWalls(y)])],
  ];
  for (const [code, values] of cases) {
    const result = await analyse(header, values);
    assert.ok(codesOf(result).includes(code), `${code} is not among ${codesOf(result)}`);
    assert.deepEqual([result.metrics.diffusion, result.metrics.avogadro], [null, null]);
  }
});

test("a table that is not one track is refused", async () => {
  const rows = bead(7, { rows: 20 });
  await assert.rejects(analyse(header, [...rows, ...bead(8, { rows: 20 })]), /two places/);
  await assert.rejects(analyse(header, rows.slice(0, 1)), /from 5 to/);
  const untimed = rows.map(([, x, y]) => [x, y]);
  await assert.rejects(analyse("x,y", untimed), /column of times/);
  await assert.rejects(analyse("t (s),x (µm),y", rows), /cannot be matched/);
  const labelled = rows.map((row, index) => [...row, index >> 4]);
  await assert.rejects(analyse(`${header},particle`, labelled), /several particles/);
});

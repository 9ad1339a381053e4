import assert from "node:assert/strict";
import { test } from "node:test";
import { assertClose, lab, readText } from "../../support/lab.ts";

// Expected values that are not closed forms come from SciPy and statsmodels.

const typed = (params) => lab.run("hypothesis-tests", { params: { repeats: 0, ...params } });
const runOn = async (text, params = {}) =>
  lab.run("hypothesis-tests", { data: await readText(text), params: { repeats: 0, ...params } });
const codes = ({ notices }) => notices.map(({ code }) => code);
const repeated = (line, count) => `${line}\n`.repeat(count);

function assertMetrics({ metrics }, expected, tolerance = 2e-7) {
  for (const [key, value] of Object.entries(expected)) {
    if (value === null) assert.ok(!Number.isFinite(metrics[key]) && key in metrics, key);
    else assertClose(metrics[key], value, tolerance * Math.abs(value));
  }
}

const a = [5.1, 4.9, 6.2, 5.8, 6.6, 5.5, 6.0];
const b = [4.1, 5.0, 5.2, 4.4, 6.1];
const wide = (unit = "") =>
  `a,b\n${a.map((x, i) => `${x}${unit},${i in b ? b[i] + unit : ""}`).join("\n")}`;
const welch = { statistic: 1.84865536, p_value: 0.1052253, df: 7.30268255 };
const dice = { statistic: 12.7, p_value: 0.02635829, df: 5 };
const poll = { statistic: 6.43285667, p_value: 0.04009802, df: 2 };

for (const [params, expected] of [
  [{}, { ...welch, ci_low: -0.20631196, ci_high: 1.74345481 }],
  [
    { test: "welch", alternative: "less" },
    { p_value: 0.94738735, ci_low: null, ci_high: 1.55135114 },
  ],
  [{ test: "pooled" }, { statistic: 1.93398098, p_value: 0.08189308, df: 10, ci_high: 1.65404232 }],
  [{ test: "paired" }, { statistic: 2.94494018, p_value: 0.04218115, df: 4, ci_high: 1.47651652 }],
  [{ test: "f" }, { statistic: 0.60649135, p_value: 0.55582947, df: 6, df_denominator: 4 }],
  [
    { test: "t", mu_0: [5] },
    { statistic: 3.1875, p_value: 0.0188959042, df: 6, ci_low: 5.16927729 },
  ],
]) {
  test(`${JSON.stringify(params)} on columns of unequal length`, async () => {
    assertMetrics(await runOn(wide(), params), expected);
  });
}

test("the unit of the data does not matter", async () => {
  for (const unit of ["e-200", "e200"]) assertMetrics(await runOn(wide(unit)), welch);
});

test("a column that numbers the subjects is not taken for a sample", async () => {
  const text = `subject,before,after\n${b.map((y, i) => [i + 1, a[i], y]).join("\n")}`;
  assertMetrics(await runOn(text, { test: "paired" }), { statistic: 2.94494018 });
});

test("a label splits the sample, in sorted order", async () => {
  for (const [first, second] of [
    ["control", "treated"],
    [0, 1],
    [10, 20],
  ]) {
    const rows = [...b.map((x) => `${x},${second}`), ...a.map((x) => `${x},${first}`), `,${first}`];
    const result = await runOn(`v,g\n${rows.join("\n")}`, { test: "welch", x: "v", y: "g" });
    assertMetrics(result, welch);
    const { message } = result.notices.find(({ code }) => code === "groups");
    assert.match(message, new RegExp(`${first}” comes first`));
  }
  assertMetrics(await lab.run("hypothesis-tests", { preset: "penguins", steps: 0 }), {
    statistic: -6.67245551,
    p_value: 1.06645661e-10,
  });
});

const upperTail = { mu_0: [120], alternative: "greater", alpha: 0.01, true_value: [122] };
for (const [params, expected] of [
  [
    { test: "z", n: 35, mean: [95], sigma: [228] },
    { statistic: 2.46503324, p_value: 0.01370005, df: null },
  ],
  [
    { test: "z", sigma: [2], ...upperTail },
    { cutoff_high: 121.471312, predicted_power: 0.7984028 },
  ],
  [
    { test: "t", ...upperTail },
    { cutoff_high: 121.784434, predicted_power: 0.6389486, needed_n: 13, ci_high: null },
  ],
  [{ test: "t", ...upperTail, true_value: [121] }, { needed_n: 43 }],
  [{ test: "pooled", sizes: [9, 9], sds: [1, 1], true_value: [0.5] }, { needed_n: 64 }],
  [{ test: "pooled", sizes: [3, 6], sds: [1, 3] }, { needed_n: 48 }],
  [
    { test: "variance", variance_0: [3] },
    { statistic: 12.6, p_value: 0.36311326, ci_low: 1.98709254, ci_high: 13.99798066 },
  ],
  [
    { test: "f", sizes: [10, 5] },
    { sd_low: 0.27062787, sd_high: 1.75414016 },
  ],
  [
    { test: "proportion", n: 100, successes: 60 },
    { statistic: 2, p_value: 0.04550026, ci_low: 0.50200259, ci_high: 0.69059871 },
  ],
  [{ test: "goodness-of-fit" }, { ...dice, predicted_power: 0.71655195 }],
  [{ test: "independence" }, poll],
  [{ test: "independence", table: "68,0,56,32;0,0,0,0;52,0,72,20" }, poll],
  [
    { test: "independence", table: "12,5;7,16" },
    { statistic: 6.3198918, p_value: 0.01193909, yates_p_value: 0.02825753 },
  ],
  [{ test: "z", n: 1, mean: [10], sigma: [1], alternative: "greater" }, { p_value: 7.619853e-24 }],
  [{ test: "variance", n: 6, variance: [40], alternative: "greater" }, { p_value: 2.840623e-41 }],
  [{ test: "t", n: 100, mean: [10], sd: [1] }, { p_value: 3.00113212e-101 }],
]) {
  test(`typed: ${JSON.stringify(params)}`, async () => {
    assertMetrics(await typed(params), expected, 5e-7);
  });
}

test("goodness of fit reads observations, counts and labelled counts", async () => {
  const counts = [17, 12, 14, 20, 29, 28];
  const faces = counts.map((count, i) => `${i + 1},${count}`).join("\n");
  for (const [text, params] of [
    [`face\n${counts.map((count, i) => repeated(i + 1, count)).join("")}`],
    [`times\n${counts.join("\n")}`],
    [`face,times\n${faces}`],
    [`face,times\n${faces}`, { x: "face", y: "times" }],
    [`face,count\n${faces}\nTotal,120`],
  ]) {
    assertMetrics(await runOn(text, { test: "goodness-of-fit", ...params }), dice);
  }
  const peas = "kind,seen,ratio\nround,315,9\ngreen,108,3\nwrinkled,101,3\nboth,32,1";
  for (const params of [
    { x: "seen", y: "ratio" },
    { x: "kind", y: "seen", expected: [9, 3, 3, 1] },
  ]) {
    assertMetrics(await runOn(peas, { test: "goodness-of-fit", ...params }), {
      statistic: 0.47002398,
      p_value: 0.9254259,
    });
  }
});

test("independence reads observations, counted pairs and whole tables", async () => {
  const cells = Object.entries({
    "f,1": 68,
    "f,2": 56,
    "f,3": 32,
    "m,1": 52,
    "m,2": 72,
    "m,3": 20,
  });
  for (const text of [
    `sex,vote\n${cells.map(([pair, count]) => repeated(pair, count)).join("")}`,
    `sex,vote,count\n${cells.join("\n")}`,
    "sex,a,b,c\nf,68,56,32\nm,52,72,20",
    "sex,a,b,c,Total\nf,68,56,32,156\nm,52,72,20,144\nTotal,120,128,52,300",
    "vote,f,m\n1,68,52\n2,56,72\n3,32,20",
  ]) {
    assertMetrics(await runOn(text, { test: "independence" }), poll);
  }
});

test("a proportion counts the value that means success", async () => {
  const text = `toss\n${repeated("H", 60)}${repeated("T", 40)}`;
  assertMetrics(await runOn(text, { test: "proportion" }), { statistic: 2 });
  assertMetrics(await runOn(text, { test: "proportion", success: "T" }), { statistic: -2 });
  assertMetrics(await runOn(`hit\n${repeated(0, 16)}`, { test: "proportion" }), { statistic: -4 });
});

test("without variance there is no statistic, and a notice says so", async () => {
  const constant = "a,b\n0.1,0.1\n0.1,0.1\n0.1,0.1\n,0.1";
  const cases = ["z", "t", "paired", "pooled", "welch", "variance", "f"].map((id) => [
    constant,
    id,
  ]);
  // These differences are equal but for rounding.
  cases.push(["a,b\n1.1,1\n2.2,2.1\n33.3,33.2", "paired"]);
  for (const [text, id] of cases) {
    const result = await runOn(text, { test: id });
    assertMetrics(result, { statistic: null, p_value: null, ci_low: null });
    assert.ok(codes(result).includes("no-variance"), id);
  }
  assert.deepEqual(codes(await runOn("a\n3")), ["too-few-values"]);
});

test("failed assumptions are named", async () => {
  for (const [result, code] of [
    [await typed({ test: "independence", table: "3,1;1,3" }), "small-expected-counts"],
    [await typed({ test: "proportion", p_0: 0.1 }), "small-expected-counts"],
    [await typed({ test: "pooled", sds: [1, 3] }), "unequal-variances"],
    [await typed({ test: "z" }), "sigma-estimated"],
    [await typed({ test: "goodness-of-fit", alternative: "less" }), "alternative-unused"],
    [await runOn("a\n1\n2\n1\n3\n2\n1\n2\n90"), "not-normal"],
  ]) {
    assert.deepEqual(codes(result), [code]);
  }
});

test("what cannot be tested is refused with the reason", async () => {
  await assert.rejects(runOn(wide(), { test: "t", x: "a", y: "b" }), /takes one sample/);
  await assert.rejects(runOn("v,g\n1,a\n2,b\n3,c", { x: "v", y: "g" }), /has 3 \(a, b and c\)/);
  await assert.rejects(typed({ test: "goodness-of-fit", counts: [0.4, 0.6] }), /whole numbers/);
  await assert.rejects(typed({ test: "proportion", successes: 11 }), /more successes/);
  await assert.rejects(typed({ x: "a" }), /no data/);
});

test("repeated experiments err and cover at the stated rates", async () => {
  const repeats = 4000;
  for (const params of [
    { test: "z", sigma: [2], alternative: "less" },
    { test: "t", alternative: "greater" },
    { test: "pooled", sds: [1, 1] },
    { test: "welch" },
    { test: "variance" },
    { test: "f" },
    { test: "proportion", n: 40_000, true_value: [0.505] },
    { test: "goodness-of-fit", counts: [1700, 1200, 1400], true_value: [0.04] },
    { test: "independence", table: "680,560,320;520,720,200", true_value: [0.04] },
  ]) {
    const { metrics } = await typed({ ...params, repeats });
    for (const [key, rate] of [
      ["type_one_rate", 0.05],
      ["coverage", 0.95],
      ["power", metrics.predicted_power],
      ["type_two_rate", 1 - metrics.predicted_power],
    ]) {
      assertClose(metrics[key], rate, 4 * Math.sqrt((rate * (1 - rate)) / repeats));
    }
  }
});

test("the scenes that go wrong reject a true hypothesis too often", async () => {
  for (const preset of ["wrongly-pooled", "small-counts"]) {
    const { metrics } = await lab.run("hypothesis-tests", { preset });
    assert.ok(metrics.type_one_rate > 0.05 + 10 * metrics.type_one_rate_error);
  }
});

const lines = (header, rows) => [header, ...rows].join("\n");
const paired = { statistic: 2.94494018, p_value: 0.04218115, df: 4 };
const grouped = (row) => [...a.map((x, i) => row(x, 0, i)), ...b.map((x, i) => row(x, 1, i))];

test("a sample and its label are found among other columns", async () => {
  for (const [header, row, params] of [
    ["Student ID,team,v", (x, g, i) => [1000 + 7 * i * i + g, "AB"[g], x]],
    ["rep,team,v", (x, g, i) => [i + 1, "AB"[g], x]],
    ["dose,v", (x, g) => [10 + 10 * g, x]],
    ["v,dv,team", (x, g) => [x, 0.1 + x / 100, "AB"[g]]],
    ["team,v", (x, g) => ["AB"[g], x], { x: "team", y: "v" }],
    ["team,v", (x, g) => [g, x], { x: "team", y: "v" }],
    ["team,v", (x, g) => ["AB"[g], x], { y: "v" }],
  ]) {
    assertMetrics(await runOn(lines(header, grouped(row)), params), welch);
  }
  const three = lines("team,v", [...grouped((x, g) => ["AB"[g], x]), "C,1", "C,2"]);
  await assert.rejects(runOn(three), /has 3 \(A, B and C\)/);
  assertMetrics(await runOn(three, { filter: 'team != "C"' }), welch);
});

test("times, error bars, remarks and other quantities are no second sample", async () => {
  for (const [header, row] of [
    ["t,v", (x, i) => [i / 10, x]],
    ["v,error", (x) => [x, x / 50]],
    ["v,remark", (x, i) => [x, ["late", "late", "wet"][i] ?? ""]],
    ["v (m/s),mass (kg)", (x) => [x, x * x]],
  ]) {
    assertMetrics(await runOn(lines(header, a.map(row)), { mu_0: [5] }), { statistic: 3.1875 });
  }
});

test("pairs are recognised, and matched by their subject", async () => {
  const named = lines(
    "age,sex,mass before,mass after",
    b.map((y, i) => [20 + i * i, "fm"[i % 2], a[i], y]),
  );
  assertMetrics(await runOn(named), paired);
  const long = lines("subject,visit,v", [
    ...a.map((x, i) => [`s${i}`, "A", x]),
    ...b.map((x, i) => [`s${i}`, "B", x]).reverse(),
  ]);
  assertMetrics(await runOn(long, { test: "paired" }), paired);

  const together = lines(
    "left,right",
    b.map((y, i) => [a[i] + 30 * (i % 3), y + 30 * (i % 3)]),
  );
  assertMetrics(await runOn(together), paired);
  assert.deepEqual(codes(await runOn(together, { test: "welch" })), ["looks-paired"]);
  const sorted = b.toSorted().map((y, i) => [2 * y + i / 100, y]);
  assert.deepEqual(codes(await runOn(lines("left,right", sorted))), []);
});

test("left to suit the data, counts get a χ² test", async () => {
  const counts = [17, 12, 14, 20, 29, 28];
  for (const [header, row] of [
    ["face,count", (count, i) => [i + 1, count]],
    ["colour,frequency", (count, i) => ["abcdef"[i], count]],
    ["observed,expected", (count) => [count, 20]],
  ]) {
    assertMetrics(await runOn(lines(header, counts.map(row))), dice);
  }
  for (const text of [
    "sex,a,b,c\nf,68,56,32\nm,52,72,20",
    "sex,a,b,c,All\nf,68,56,32,156\nm,52,72,20,144\nAll,120,128,52,300",
    "sex,vote,n\nf,a,68\nf,b,56\nf,c,32\nm,a,52\nm,b,72\nm,c,20",
  ]) {
    assertMetrics(await runOn(text), poll);
  }
  const withTotals = "68,56,32,156;52,72,20,144;120,128,52,300";
  assertMetrics(await typed({ test: "independence", table: withTotals }), poll);
});

test("a proportion is read from the counts of its outcomes", async () => {
  for (const text of ["side,count\nheads,60\ntails,40", "times,side\n40,T\n60,H"]) {
    assertMetrics(await runOn(text, { test: "proportion" }), { statistic: 2 });
  }
  await assert.rejects(runOn("heads,tails\n60,40", { test: "proportion" }), /If that is a count/);
});

test("each fitted parameter costs a degree of freedom", async () => {
  // With four degrees, the tail of χ² is (1 + x/2) exp(−x/2).
  assertMetrics(await typed({ test: "goodness-of-fit", fitted: 1, repeats: 10 }), {
    df: 4,
    p_value: 7.35 * Math.exp(-6.35),
  });
  await assert.rejects(typed({ test: "goodness-of-fit", fitted: 5 }), /no degree of freedom/);
});

test("slips in a file are named", async () => {
  for (const [text, id, code] of [
    [
      `face\n${[1, 2, 3, 5, 6].map((face) => repeated(face, 9)).join("")}`,
      "goodness-of-fit",
      "categories-absent",
    ],
    ["sex,vote\nMale,a\nmale,b\nFemale,a\nMale,b", "independence", "categories-alike"],
    ["a (mm),b (cm)\n11,1.3\n14,1.1\n12,1.2", "welch", "units-differ"],
    ["mark,frequency\n1,4\n2,9\n3,12\n4,7\n5,2", "t", "counts-unused"],
  ]) {
    assert.ok(codes(await runOn(text, { test: id })).includes(code), code);
  }
  await assert.rejects(
    runOn("g,a,b\nx,5,\ny,7,9\nz,8,3", { test: "independence" }),
    /blank in row 1/,
  );
});

test("names and numbers of respondents are neither measured nor counted", async () => {
  const votes = [68, 56, 32, 52, 72, 20].flatMap((count, cell) => Array(count).fill(cell));
  const id = (row) => 100 + 3 * row + (row % 2);
  const worded = votes.map((cell, row) => [id(row), "fm"[+(cell > 2)], "abc"[cell % 3]]);
  assertMetrics(await runOn(lines("id,sex,vote", worded)), poll);
  const coded = votes.map((cell, row) => [id(row), +(cell > 2), cell % 3]);
  assertMetrics(await runOn(lines("id,sex,vote", coded), { test: "independence" }), poll);
  const named = votes.map((cell, row) => [`p${row}`, "abc"[cell % 3]]);
  assertMetrics(await runOn(lines("name,vote", named)), { statistic: 34.88, df: 2 });
});

test("a file that holds something else than the test needs is refused", async () => {
  await assert.rejects(runOn("A,12,15,11,19,14\nB,17,21,16,22,18"), /lie in rows/);
  await assert.rejects(runOn("g,share\na,25%\nb,75%", { test: "goodness-of-fit" }), /per cent/);
  await assert.rejects(runOn("group,n,mean,sd\nA,12,51,12\nB,14,60,11"), /holds summaries/);
  const doses = [...a, ...b].map((x, row) => [[0.5, 1, 2][row % 3], x]);
  await assert.rejects(runOn(lines("dose,length", doses)), /“dose” has 3/);
});

test("the heading of a file of words is no category", async () => {
  const cells = Object.entries({ "m,yes": 12, "m,no": 5, "f,yes": 7, "f,no": 16 });
  const text = `sex,smoker\n${cells.map(([pair, count]) => repeated(pair, count)).join("")}`;
  assertMetrics(await runOn(text), { statistic: 6.3198918, df: 1 });
  assertMetrics(await runOn(text, { test: "proportion" }), { estimate: 17 / 40 });
  const answers = Array.from(
    { length: 12 },
    (_, i) => `${"abcdefghijkl"[i]}n,${i < 8 ? "yes" : "no"}`,
  );
  assertMetrics(await runOn(`pupil,answer\n${answers.join("\n")}`, { test: "proportion" }), {
    estimate: 8 / 12,
  });
});

test("a sample that is named for its subjects, or ends in ID, is still a sample", async () => {
  const rows = a
    .map((x, i) => [Math.round(10 * x), i in b ? Math.round(10 * b[i]) : ""])
    .join("\n");
  for (const heading of ["patient,control", "COVID,control"]) {
    assertMetrics(await runOn(`${heading}\n${rows}`), welch);
  }
});

test("halving the effect takes 43 values for 13, as the notes say", async () => {
  for (const [truth, needed] of [
    [122, 13],
    [121, 43],
  ]) {
    const params = { true_value: [truth], repeats: 0 };
    const { metrics } = await lab.run("hypothesis-tests", { preset: "power", params });
    assert.equal(metrics.needed_n, needed);
  }
});

import assert from "node:assert/strict";
import { test } from "node:test";
import katex from "katex";
import Papa from "papaparse";
import { latexText, quoteMetric, quoteTable } from "../../web/export/result-text.ts";
import { csvOf, npyOf } from "../../web/export/table-files.ts";
import { lab } from "../support/lab.ts";

const names = ["=1+1", '-2, "x"', "@a\nb", "数😀", "-33"];
const scores = [0.1 + 0.2, -1.2345678901234568e-300, Number.NaN, 1e21, 0];
const table = {
  columns: [
    { key: "node", label: "Node", values: names },
    { key: "score", label: "Score", values: scores },
  ],
};

test("CSV keeps every digit, and what a spreadsheet would run stays text", () => {
  const [head, ...rows] = Papa.parse(csvOf(table).trimEnd(), { dynamicTyping: false }).data;
  assert.deepEqual(head, ["node", "score"]);
  assert.deepEqual(
    rows.map(([name]) => name),
    ["'=1+1", `'-2, "x"`, "'@a\nb", "数😀", "-33"],
  );
  assert.deepEqual(
    rows.map(([, score]) => Number.parseFloat(score)),
    scores,
  );
});

test("CSV holds no formula for a spreadsheet that parts cells at semicolons", () => {
  const columns = [{ key: "a;=1", values: ["b; @c;d", "e\n+f"] }];
  assert.equal(csvOf({ columns }), `\uFEFFa;'=1\r\nb;' @c;d\r\n"e\n'+f"\r\n`);
});

test("copied text holds no formula, even once a spreadsheet has taken its quotes off", () => {
  const columns = [{ key: "name", label: "=a", values: ['"=1+1"', "\t@b", "c\t=d"] }];
  assert.equal(quoteTable({ columns }, "text"), `'=a\n'"=1+1"\n' @b\nc =d`);
  assert.equal(quoteMetric({ label: "+a\n=b", value: 2 }, "text"), "'+a =b = 2");
});

test(".npy reads back whole", async () => {
  const bytes = npyOf(table);
  assert.equal((12 + new DataView(bytes.buffer).getUint32(8, true)) % 64, 0);
  const { columns } = await lab.inspect({ name: "table.npy", bytes }, { values: true });
  assert.deepEqual(columns[0].values, names);
  assert.deepEqual(columns[1].values, scores.with(2, null));
});

test("a result is quoted to its uncertainty, as text and as LaTeX", () => {
  const metric = { label: "λ₁ of x_1", value: -6.62607e-34, error: 2.14e-36 };
  assert.equal(quoteMetric(metric, "text"), "λ₁ of x_1 = (−6.626 ± 0.021)×10⁻³⁴");
  assert.equal(
    quoteMetric(metric, "latex"),
    String.raw`\(\lambda\)\(_{1}\) of x\_1 = $(-6.626 \pm 0.021)\times 10^{-34}$`,
  );
  assert.equal(
    quoteMetric({ label: "Kept", value: 0.97768, percent: true }, "latex"),
    String.raw`Kept = $97.77\,\%$`,
  );
});

test("a table's means are quoted with their errors", () => {
  const column = (key, value) => ({ key, label: key, values: [value] });
  const summary = {
    columns: [column("name", "w"), column("mean", -1.77437), column("error", 0.0123)],
  };
  assert.equal(quoteTable(summary, "text"), "name\tmean ± error\nw\t−1.774 ± 0.012");
  assert.match(quoteTable(summary, "latex"), /^w & \$-1\.774 \\pm 0\.012\$ \\\\$/m);
});

test("a Monte Carlo error is never passed off as the uncertainty of a fit", () => {
  const columns = ["mean", "sd", "mcse"].map((key) => ({ key, label: key, values: [0.5] }));
  assert.equal(quoteTable({ columns }, "text"), "mean\tsd\tmcse\n0.5\t0.5\t0.5");
});

test("names stay text in LaTeX", () => {
  const text = latexText(String.raw`\input{x} $5 & 10% #1 a^b ~ <ε>`);
  assert.doesNotMatch(text, /\\input/);
  assert.match(
    katex.renderToString(String.raw`\text{${text}}`, { output: "mathml" }),
    /input\{x\}/,
  );
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { AmbiguousFileError, readDataset, readPasted } from "../../../web/import/read.ts";
import { fixture, noticeOf, read, refuses, tableOf, valuesOf } from "./support.ts";

const utc = (text) => Date.parse(`${text}Z`) / 1000;

/** Each case is a text, its columns as JSON, and perhaps a notice and what that must mention. */
function cases(subject, list) {
  for (const [text, json, code, mention = /./] of list) {
    test(`${subject}: ${JSON.stringify(text)}`, async () => {
      const dataset = await read(text);
      const expected = JSON.parse(json);
      assert.deepEqual(Array.isArray(expected) ? valuesOf(dataset) : tableOf(dataset), expected);
      if (code) assert.match(noticeOf(dataset, code), mention);
    });
  }
}

const xy = '{"x": [1, 3], "y": [2, 4]}';
const weather = '["sun", "rain"], "sun": [0.9, 0.5], "rain": [0.1, 0.5]}';

cases("layout", [
  ["x,y\r1,2\r\n3,4\n\n", xy],
  ["```csv\nx,y\n1,2\n3,4\n```", xy],
  ["x,y\n1,2\0\n3,4\x1a", xy, "control-characters", /line 2/],
  ["| x | y |\n|---|---|\n| 1 | 2 |\n| 3 | 4 |", xy, "rules-skipped"],
  ["Operator,Ann\nSamples,100\nx,y\n1,2\n3,4", xy, "header-assumed", /line 3/],
  ['"Run" 4\nx,y\n1,2\n3,4', xy, "lines-skipped", /line 1/],
  ["# x y\n1,2\n# paused\n3,4", xy, "comments-skipped", /line 3/],
  ["x,y\n1,2\nx,y\n3,4", xy, "header-repeated", /line 3/],
  ["x,y\n1,2\n,\n3,4\n,", xy, "empty-rows", /: line 3\.$/],
  ["x,y\n1,2\n3,4\nTotal,6", xy, "footer-skipped", /line 4/],
  ["x,y\ns,V\n1,2\n3,4", xy, "units-row", /line 2/],
  ["x y\n1 2 # first\n3 4", xy],
  ["x y\n1 234\n2 345", '{"x": [1, 2], "y": [234, 345]}'],
  ["x,y\n-,-\n1,2\n3,4", xy, "units-row"],
  [
    "t,a,b\n1,low,low\n2,low,low\n3,1,1\n4,2,2\n5,3,3",
    "[[1, 2, 3, 4, 5], [null, null, 1, 2, 3], [null, null, 1, 2, 3]]",
  ],
  ["x,y\nOVER,OVER\n1,2\n3,4", '{"x": [null, 1, 3], "y": [null, 2, 4]}', "unreadable-cells"],
  ["1,1\n2,2\n3,oops\n4,4\n5,5", "[[1, 2, 3, 4, 5], [1, 2, null, 4, 5]]", "unreadable-cells"],
  ["Operator,Ann\nSamples,100\n\n1,2\n3,4\n5,6", "[[1, 3, 5], [2, 4, 6]]", "no-header", /line 4/],
  ["x,y\n1\n2\n3,4", '{"x": [1, 2, 3], "y": [null, null, 4]}', "short-rows", /line 2.*line 3/],
  ["x,y\n1,2\n3,4,5\n6,7", "[[1, 3, 6], [2, 4, 7], [null, 5, null]]", "long-rows", /line 3/],
  ["land,2019,2020\nA,1.5,2", '{"land": ["A"], "2019": [1.5], "2020": [2]}', "header-assumed"],
  ["t (s) U (V)\n1 2", '{"t (s)": [1], "U (V)": [2]}'],
  ['"a" "b"\n"r" 2.5 3', '{"rownames": ["r"], "a": [2.5], "b": [3]}'],
  [",sun,rain\nsun,0.9,0.1\nrain,0.5,0.5", `{"column 1": ${weather}`],
  ['"","sun","rain"\n"sun",0.9,0.1\n"rain",0.5,0.5', `{"column 1": ${weather}`],
  ["today,sun,rain\nsun,0.9,0.1\nrain,0.5,0.5", `{"today": ${weather}`],
  ['"sun" "rain"\n"sun" 0.9 0.1\n"rain" 0.5 0.5', `{"rownames": ${weather}`],
  [",1,2\n1,5,6\n2,7,8", '{"column 1": [1, 2], "1": [5, 7], "2": [6, 8]}', "header-assumed"],
  [
    `sex,smoker\n${"m,no\nf,yes\n".repeat(3)}`,
    '{"sex": ["m", "f", "m", "f", "m", "f"], "smoker": ["no", "yes", "no", "yes", "no", "yes"]}',
  ],
  ["x,x,,x 2\n1,2,3,4", '{"x": [1], "x 3": [2], "column 3": [3], "x 2": [4]}', "columns-renamed"],
  ["c,x\n#ff0000,1\n#00ff00,2", '{"c": ["#ff0000", "#00ff00"], "x": [1, 2]}'],
  ['a, b\n1, "x, y"', '{"a": [1], "b": ["x, y"]}'],
  [
    'n,x\n"a\nb",1\n"c,2\nd,3\n"e",4',
    '[["a\\nb", "\\"c", "d", "e"], [1, 2, 3, 4]]',
    "stray-quotes",
    /line 4/,
  ],
  ['x\n1\n""\n3', "[[1, null, 3]]"],
]);

cases("numbers", [
  ["x\n1,5\n2,25", '{"x": [1.5, 2.25]}', "decimal-mark"],
  ["1,5 2,5\n3,25 4,5", "[[1.5, 3.25], [2.5, 4.5]]"],
  ["a;b\n1,234;0,5", "[[1.234], [0.5]]"],
  ["a;b\n1.234;0,5", "[[1234], [0.5]]", "thousands-marks", /line 2/],
  ["a,b\n1.234,2.345", "[[1.234], [2.345]]"],
  ['a,b\n"1,234",2.5', "[[1234], [2.5]]", "thousands-marks"],
  ["a;b\n1\u202f234,5;1'000", "[[1234.5], [1000]]"],
  ["a;b\n0.5;1\n1,25;2", "[[0.5, 1.25], [1, 2]]", "mixed-decimal-marks"],
  ["a,b\n１２,1.0D+03\n+.5,(2.5)", "[[12, 0.5], [1000, -2.5]]", "accounting-negatives"],
  ["a,b\n1,inf\n2,1e999\n3,5", "[[1, 2, 3], [null, null, 5]]", "infinite-values", /line 2.*line 3/],
  ["a,b\n1,1e-999", "[[1], [0]]", "tiny-numbers"],
  [
    "a,b\n1,0x10\nabc,10²\n3,4\n4,5\n5,6",
    "[[1, null, 3, 4, 5], [null, null, 4, 5, 6]]",
    "unreadable-cells",
    /line 2/,
  ],
  [
    "who,v\nAnn,pending\nBob,3\nCy,4",
    '{"who": ["Ann", "Bob", "Cy"], "v": [null, 3, 4]}',
    "unreadable-cells",
  ],
  ["l (m),n\n5 mm,1\n6,2\n7 m,3", "[[null, 6, 7], [1, 2, 3]]", "unreadable-cells", /5 mm/],
  ["id,m\n007,01\n7,02", '[["007", "7"], [1, 2]]', "leading-zeros"],
  [
    "id,t\n9007199254740993,9007199254740993",
    '[["9007199254740993"], [9007199254740992]]',
    "rounded-integers",
  ],
  ["v,n\n1.10,1\na,2\nb,3", '[["1.10", "a", "b"], [1, 2, 3]]'],
  ["land,n\nNA,1\nZA,2\nBW,3", '[["NA", "ZA", "BW"], [1, 2, 3]]'],
  ["who,n\nZoe\u0308,1\nZoë,2", '[["Zoë", "Zoë"], [1, 2]]'],
]);

test("1:30 is asked about where nothing tells hours from minutes", async () => {
  const text = "t,y\n0:30,1\n1:00,2";
  await assert.rejects(read(text), { name: "AmbiguousFileError", message: /line 2.*--clock/ });
  assert.deepEqual(valuesOf(await read(text, { clock: "minutes" }))[0], [30, 60]);
  assert.deepEqual(valuesOf(await read(text, { clock: "hours" }))[0], [1800, 3600]);
});

cases("times", [
  ["t (mm:ss)\n0:30\n1:00", "[[30, 60]]", "clock", /minutes and seconds/],
  ["t\n1:00\n1:30.5", "[[60, 90.5]]", "times", /per second/],
  ["t\n09:30\n10:00", "[[34200, 36000]]", "clock", /hours and minutes/],
  ["t\n23:59:59\n00:00:01", "[[86399, 86401]]", "past-midnight", /line 3/],
  ["d,t\n1970-01-01,23:59:59\n1970-01-02,00:00:01", "[[0, 86400], [86399, 1]]"],
  ["t,n\n12:30:05,1\n1:02 PM,2\n01:23.4,3", "[[45005, 46920, 83.4], [1, 2, 3]]"],
  [
    "d\n01/02/2024\n13/02/2024",
    `[[${utc("2024-02-01T00:00")}, ${utc("2024-02-13T00:00")}]]`,
    "date-order",
    /day first/,
  ],
  [
    "d\n01/02/2024\n1/13/2024",
    `[[${utc("2024-01-02T00:00")}, ${utc("2024-01-13T00:00")}]]`,
    "date-order",
    /month first/,
  ],
  [
    "d\n01.02.2024 08:30\n31.02.2024\n5 Jan 2024",
    `[[${utc("2024-02-01T08:30")}, null, ${utc("2024-01-05T00:00")}]]`,
  ],
  ["2024-01-05 01:00:00.25+01:00", `[[${utc("2024-01-05T00:00:00.25")}]]`],
  ["d x\n1970-01-02 12:00:00 3", '{"d": [86400], "d clock": [43200], "x": [3]}'],
]);

cases("edge lists", [
  ["A B", '[["A"], ["B"]]'],
  ["Alice,Bob\nBob,Carol", '[["Alice", "Bob"], ["Bob", "Carol"]]', "no-header"],
  ["Alice Bob\nCarol Dan", '[["Alice", "Carol"], ["Bob", "Dan"]]', "first-row-data", /line 1/],
  ["source,target\na,b", '{"source": ["a"], "target": ["b"]}'],
  ["a b\n1 2\n2 a", '[["a", "1", "2"], ["b", "2", "a"]]'],
  ["from,to\n1,2\n2,x\n3,1", '{"from": ["1", "2", "3"], "to": ["2", "x", "1"]}'],
  ["007 7\n7 007", '[["007", "7"], ["7", "007"]]', "identifiers"],
  [
    "# Nodes: 3 Edges: 2\n# FromNodeId\tToNodeId\n0\t1\n0\t2",
    '{"FromNodeId": [0, 0], "ToNodeId": [1, 2]}',
  ],
  ['"New York" Rome\nRome "New York"', '[["New York", "Rome"], ["Rome", "New York"]]'],
  ["a b {'weight': 3}\nb c {'weight': 0.5}", '[["a", "b"], ["b", "c"], [3, 0.5]]'],
  ["page1 page2\npage3 page4", '[["page1", "page3"], ["page2", "page4"]]'],
  ["source,target\nsource,sink", '{"source": ["source"], "target": ["sink"]}'],
  ["a -> b\nb->c", '[["a", "b"], ["b", "c"]]'],
]);

cases("JSON", [
  ['{"x": 1, "y": 2}\n\n{"y": 4, "x": 3}\n', xy],
  ['{"x": [1, 3], "y": [2, 4]}', xy],
  ['{"x": {"0": 1, "1": 3}, "y": {"0": 2, "1": 4}}', xy],
  ['{"columns": ["x", "y"], "data": [[1, 2], [3, 4]]}', xy],
  ['[["x", "y"], [1, 2], [3, 4]]', xy],
  ['{"status": "ok", "rows": [{"x": 1, "y": "2"}, {"x": 3, "y": 4}]}', xy],
  ['[{"x": NaN}, {}, {"x": 1}]', '{"x": [null, null, 1]}'],
  ['[{"id": 9007199254740993, "p": {"x": 1}}]', '{"id": ["9007199254740993"], "p.x": [1]}'],
]);

for (const [text, mention, answers] of [
  ["a;b\n7;1\n1,234;2", /line 3.*1,234.*--decimal/, [1234, 1.234]],
  ["a\tb\n7\t1\n1.234\t2", /line 3.*1\.234.*--decimal/, [1.234, 1234]],
  ['a,b\n7,1\n"1,234",2', /line 3.*1,234.*--decimal/, [1234, 1.234]],
  [
    "d,x\n01/01/2024,1\n01/02/2024,2",
    /line 3.*01\/02\/2024.*--date-order/,
    [utc("2024-02-01T00:00"), utc("2024-01-02T00:00"), "01/02/2024"],
  ],
]) {
  test(`each answer settles ${JSON.stringify(text)}`, async () => {
    const error = await read(text).catch((thrown) => thrown);
    assert.ok(error instanceof AmbiguousFileError);
    assert.match(error.message, mention);
    const settled = await Promise.all(error.answers.map(({ options }) => read(text, options)));
    assert.deepEqual(
      settled.map((dataset) => valuesOf(dataset)[0][1]),
      answers,
    );
  });
}

test("a decimal mark is found however late it is proved", async () => {
  for (const separator of [";", " ", "\t"]) {
    const lines = ["a;b", ...Array(2000).fill("1;2"), "1,234;3", "2,5;4"];
    const [a] = valuesOf(await read(lines.join("\n").replaceAll(";", separator)));
    assert.deepEqual(a.slice(-2), [1.234, 2.5]);
  }
});

test("corrections override what is inferred, and the reading reports them", async () => {
  const corrected = await read("1,5\n2,5\n3,5", {
    separator: "none",
    decimal: "comma",
    headerRow: 1,
  });
  assert.deepEqual(tableOf(corrected), { "1,5": [2.5, 3.5] });
  assert.deepEqual(corrected.reading, {
    format: "text",
    separator: "",
    decimal: ",",
    headerRow: 1,
  });
  assert.equal((await read("x,y\n1,2\n3,4", { headerRow: 0 })).rows, 3);
  await refuses(read("x\n1", { headerRow: 9 }), /no column names on line 9/);
  await refuses(read("x\n1", { headerRow: -1 }), /header row/);
  await refuses(read("x\n1", { decimal: ";" }), /decimal mark/);
  await refuses(read("x\n1", { separator: "ab" }), /separator/);
});

test("units come from a row, a name or the cells", async () => {
  const unitsOf = ({ columns }) => columns.map(({ unit }) => unit);
  assert.deepEqual(unitsOf(await readDataset(fixture("as-saved/units-row.txt"))), ["ms", "V"]);
  assert.deepEqual(unitsOf(await readPasted("t (s)\tU[V]\tf(x)\tp\n1\t2\t3\t4%")), [
    "s",
    "V",
    "",
    "%",
  ]);
});

test("bytes that are not UTF-8 spoil no number silently", async () => {
  const dataset = await read(Buffer.from("I (\xb5A);n\n1\xa0234;1\n5;2\n6;3", "latin1"));
  assert.deepEqual(valuesOf(dataset)[0], [null, 5, 6]);
  assert.match(noticeOf(dataset, "invalid-text"), /line 1/);
  assert.match(noticeOf(dataset, "unreadable-cells"), /line 2/);
});

test("a long file reports progress, and its notices stay short", async () => {
  const fractions = [];
  const dataset = await read(`x,y\n${"1,2\n3,4\n5,oops\n".repeat(100_000)}`, {
    onProgress: (fraction) => fractions.push(fraction),
  });
  assert.equal(dataset.rows, 300_000);
  assert.match(noticeOf(dataset, "unreadable-cells"), /^.{0,300} and 99,995 more\.$/);
  assert.ok(fractions.length > 2 && fractions.at(-1) === 1);
  assert.deepEqual(fractions, fractions.toSorted());
});

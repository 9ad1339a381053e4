// What the monkey types and loads. None of it holds the words that its eyes look for.

export const oddTexts = [
  ...[
    "",
    " ",
    "0",
    "-0",
    "-1",
    "1",
    "2",
    "0,5",
    "1e-320",
    "1e308",
    "-1e308",
    "1e999",
    "4294967296",
  ],
  ...[
    "1/3",
    "50 %",
    "−2",
    "1 000",
    "1,2,3",
    "0, 0",
    "1; 2",
    "∞",
    "abc",
    "<b>x</b>",
    "=1+1",
    "名前",
  ],
  ...["%", "&a=#", "((", "a = 1 ± 0", "a-b, b-c", "x".repeat(300)],
];

export const formulas = [
  ...["x", "0", "x^2", "1/x", "log(x)", "sqrt(x)", "exp(x^2)", "tan(x)", "abs(x)", "0/0", "-x^4"],
  ...[
    "x*y",
    "x^2 + y^2",
    "x^2 - y^2",
    "sin(x)/x + y",
    "1e300*x^2",
    "a*x + b",
    "a*exp(-x/b)",
    "a/b",
  ],
  ...["x > 1", "x < -1e9", "z = x/y", "z = log(x)", "x +", "sin(", "unknown(x)"],
];

export const queries = [
  "SELECT 1 AS x, 2 AS y UNION SELECT 2, 5 UNION SELECT 3, NULL",
  "SELECT name, type FROM sqlite_master",
  "WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM n LIMIT 40) SELECT x, x * x AS y FROM n",
  "SELECT 1 / 0 AS x, 1e308 AS y",
  "SELECT * FROM nowhere",
  "SELEC",
];

const table = (head, rows, row) => [head, ...Array.from({ length: rows }, (_, at) => row(at))];

/** The lines of a file of each kind. */
const kinds = {
  points: (random) =>
    table("x,y,sigma,kind", 40, (at) => [at / 4, at / 2 + random(), 0.3, "ab"[at % 2]]),
  gaps: (random) =>
    table("x,y,z", 25, () => [0, 1, 2].map(() => (random() < 0.2 ? "" : random() - 0.5))),
  constant: () => table("x,y", 8, () => [1, 0]),
  huge: (random) => table("x,y", 12, () => [1e200 * random(), 1e-200 * random()]),
  counts: (random) => table("n", 60, () => Math.floor(6 * random() * random())),
  single: () => ["x,y", "1,2"],
  square: (random) => table("a,b,c", 3, () => [random(), random(), random()]),
  wide: (random) => table([..."abcdefgh"], 3, () => Array.from({ length: 8 }, random)),
  links: (random) =>
    table("from,to", 14, (at) => [`<i>${at % 9}`, `<i>${Math.floor(9 * random())}`]),
  times: (random) => table("when;size", 20, (at) => `2024-03-${10 + at} 02:30;${random()}`),
  unclear: () => ["day,v", "01/02/2024,1", "03/04/2024,2", "02/11/2024,4"],
  words: () => ["=cmd,名前", "a,b", "c,d"],
  empty: () => [],
};

export function makeFile(random, serial) {
  const names = Object.keys(kinds);
  const kind = names[Math.floor(Math.max(1.2 * random() - 0.2, 0) / (1 / names.length))];
  return { name: `${kind}-${serial}.csv`, bytes: [...Buffer.from(kinds[kind](random).join("\n"))] };
}

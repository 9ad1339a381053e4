import assert from "node:assert/strict";
import { test } from "node:test";
import { examplesFor } from "../../../web/sql/examples.ts";
import { assertClose } from "../../support/lab.ts";
import { fixture } from "../import/support.ts";
import { databaseOf, loadAsset, open, rowsOf } from "./support.ts";

const menu = "dish,price\nHummus,800\nAvocado,900\nFalafel,1300\n";
const orders = `orderId,created,tip,items
1,6/29/19 2:37,0,"[{""dish"": ""Hummus"", ""quantity"": 8}]"
5,7/1/19 14:30,150,"[{""dish"": ""Hummus"", ""quantity"": 1}, {""dish"": ""Avocado"", ""quantity"": 2}]"
11,7/9/19 0:00,,[]
`;
const shop = await open({ "menu.csv": menu, "orders.csv": orders });
const iris = await open({ "iris.csv": await loadAsset("data/iris.csv") });
const codesOf = (workspace, script) => workspace.run(script).notices.map(({ code }) => code);

test("files are joined, also through a column of JSON", () => {
  const subtotals = `select orderId, sum(price * (item.value ->> 'quantity'))
    from orders, json_each(items) as item join menu on dish = item.value ->> 'dish' group by 1`;
  assert.deepEqual(rowsOf(shop, subtotals), [
    [1, 6400],
    [5, 2600],
  ]);
  assert.equal(shop.run(subtotals).used.length, 2);
  const used = shop.run("select count(*) as menu from ORDERS").used.map(({ file }) => file);
  assert.deepEqual(used, ["orders.csv"]);
  assert.equal(shop.run("select * from menu full join orders on tip = price").table.rows, 6);
});

test("lists and objects in a JSON file stay JSON", async () => {
  const records = [
    { id: 1, at: { x: 2.5 }, items: [{ n: 2 }, { n: 3 }] },
    { id: 2, at: { x: 4 }, items: [{ n: 7 }] },
  ];
  const workspace = await open({ "orders.json": JSON.stringify(records) });
  const script = "select at ->> 'x', sum(value ->> 'n') from orders, json_each(items) group by 1";
  assert.deepEqual(rowsOf(workspace, script), [
    [2.5, 5],
    [4, 7],
  ]);
});

test("missing values are NULL, and times are text that SQLite's date functions take", () => {
  assert.deepEqual(rowsOf(shop, "select count(*), count(tip), avg(tip) from orders"), [[3, 2, 75]]);
  assert.deepEqual(
    rowsOf(shop, "select created, unixepoch(created) from orders where created > '2019-07'"),
    [
      ["2019-07-01 14:30:00", Date.UTC(2019, 6, 1, 14, 30) / 1000],
      ["2019-07-09 00:00:00", Date.UTC(2019, 6, 9) / 1000],
    ],
  );
});

test("division is exact, and nothing but division is touched", () => {
  const script = `select 7/2, -7 / 2 * 2, 9 % 5 / 8, 1/2/4, 'a/b', 1 /* a/b's */ / 4 as "m/s",
    sum(price > 850) / count(*), '[3]' ->> 0 / 2, 1 / 0 from menu -- it's 1/3`;
  assert.deepEqual(rowsOf(shop, script), [[3.5, -7, 0.5, 0.125, "a/b", 0.25, 2 / 3, 1.5, null]]);
  // To SQLite only a line feed ends a comment.
  assert.deepEqual(rowsOf(shop, "select -- \r it's\n 1/4"), [[0.25]]);
  const names = shop.run(script).table.columns.map(({ name }) => name);
  assert.deepEqual([names[0], names[5]], ["7/2", "m/s"]);
  assert.deepEqual(rowsOf(shop, "select\u00a0'dish ' || price from menu limit 2/2"), [
    ["dish 800"],
  ]);
});

test("the added aggregates match NumPy on Iris, and lose nothing to an offset", () => {
  const [x, , y] = iris.tables[0].columns.map(({ typed }) => typed);
  const script = `select var_samp(${x}), var_pop(${x}), stddev_samp(${x}), stddev_pop(${x} + 1e6),
    covar_samp(${x}, ${y}), covar_pop(${x}, ${y}), corr(${x}, ${y}) from iris`;
  const numpy = [
    0.6856935123, 0.6811222222, 0.828066128, 0.8253012918, 1.2743154362, 1.26582, 0.8717537759,
  ];
  assertClose(rowsOf(iris, script)[0], numpy, 1e-9);
  assert.deepEqual(
    rowsOf(shop, "select var_samp(tip), var_pop(tip), corr(tip, 1) from orders group by tip > 0"),
    [
      [null, null, null],
      [null, 0, null],
      [null, 0, null],
    ],
  );
  assert.deepEqual(rowsOf(shop, "select covar_samp(orderId, tip) from orders"), [[300]]);
});

test("names with quotes, spaces and keywords stay names", async () => {
  const workspace = await open({
    "order.csv": `group,"a ""b""","x); drop table t; --",it's,T,t\n1,2,3,4,5,6\n`,
    "2024 run (final).v2.csv": "a\n1\n",
    "Größe.tsv": "a\n1\n",
    "größe.json": '[{"a": 1}]',
    "sqlite_master.csv": "a\n1\n",
    "'; --.csv": "a\n1\n",
  });
  assert.deepEqual(
    workspace.tables.map(({ typed }) => typed),
    ["data_order", "data_2024_run_final_v2", "Größe", "größe_2", "data_sqlite_master", "data"],
  );
  const typed = workspace.tables[0].columns.map(({ typed }) => typed);
  assert.deepEqual(typed, [
    '"group"',
    '"a ""b"""',
    '"x); drop table t; --"',
    `"it's"`,
    "T_1",
    "t_2",
  ]);
  assert.deepEqual(rowsOf(workspace, `select ${typed} from data_order`), [[1, 2, 3, 4, 5, 6]]);
  assert.throws(() => workspace.run("select t from data_order"), /no such column: t.*T_1, t_2/);
});

test("a result's repeated names are numbered", () => {
  const { columns } = shop.run("select *, 1 as dish_2 from menu a, menu b").table;
  assert.deepEqual(
    columns.map(({ name }) => name),
    ["dish", "price", "dish_2_2", "price_2", "dish_2"],
  );
});

test("each sheet of a workbook, and each list of a JSON file, is a table", async () => {
  const graph = { nodes: [{ id: "a" }, { id: "b" }], links: [{ source: "a", target: "b" }] };
  const { bytes } = fixture("as-saved/blank-cell.xlsx");
  const { tables } = await open({ "graph.json": JSON.stringify(graph), "book.xlsx": bytes });
  assert.deepEqual(
    tables.map(({ typed }) => typed),
    ["graph_links", "graph_nodes", "book"],
  );
});

test("a column keeps its unit until it is changed or mixed", async () => {
  const workspace = await open({
    "a.csv": "t,U\ns,V\n1,2\n2,4\n",
    "b.csv": "t,U\ns,mV\n3,6000\n4,8000\n",
  });
  const unitsOf = (script) => workspace.run(script).table.columns.map(({ unit }) => unit);
  assert.deepEqual(unitsOf("select t as time, b.U, 2 * t from a join b using (t)"), [
    "s",
    "mV",
    "",
  ]);
  assert.deepEqual(unitsOf("update b set U = U / 1000; select * from b"), ["s", ""]);
  const stacked = "select * from a union all select * from b";
  assert.deepEqual([unitsOf(stacked), codesOf(workspace, stacked)], [["s", ""], ["sql-units"]]);
});

test("changes last for one run, whatever the script does", () => {
  const changed = "update menu set price = price + 1; insert into menu values ('Tea', 5)";
  assert.deepEqual(
    rowsOf(shop, changed).map(([, price]) => price),
    [801, 901, 1301, 5],
  );
  assert.deepEqual(codesOf(shop, changed), ["sql-changes"]);
  for (const script of [
    "drop table menu",
    "begin; delete from menu; commit",
    "begin; delete from menu",
    "alter table menu drop column price",
    "alter table menu rename to card",
    "create temp table menu (a); vacuum",
    "delete from menu; select nonsense",
  ]) {
    if (script.includes("nonsense")) assert.throws(() => shop.run(script));
    else assert.ok(codesOf(shop, script).includes("sql-changes"), script);
    assert.deepEqual(rowsOf(shop, "select sum(price) from menu"), [[3000]], script);
  }
});

const endless = "with recursive c(n) as (select 1 union all select n + 1 from c)";

test("a runaway query ends at a limit, and the next one works", () => {
  assert.throws(() => shop.run(`${endless} select count(*) from c`, 0.05), /limit of 0.05 seconds/);
  assert.throws(
    () => iris.run("select count(*) from iris a, iris b, iris c, iris d, iris e", 0.05),
    /limit of/,
  );
  assert.throws(() => shop.run(`${endless} select n from c`), /limit of 5,000,000 rows/);
  assert.throws(() => shop.run(`${endless} select zeroblob(5e7) from c`), /limit of 200 MB/);
  assert.deepEqual(rowsOf(shop, "select count(*) from menu"), [[3]]);
});

test("a file that is refused leaves the others as tables", async () => {
  const wide = `${Array.from({ length: 2001 }, (_, at) => at)}\n`.repeat(2);
  const { files } = await open({ "wide.csv": wide, "empty.csv": "", "menu.csv": menu });
  assert.match(files[0].problem, /limit is 2,000 columns/);
  assert.match(files[1].problem, /is empty/);
  assert.equal(files[2].tables[0].rows, 3);
});

for (const [script, message, marked] of [
  [
    'select avg("prise") from menu',
    /no such column: "prise".*The columns are dish, price/,
    '"prise"',
  ],
  ["select 1/2, 'é';\nselect 3/4 form menu", /line 2: near "menu"/, "menu"],
  ["select * from men", /The tables are menu, orders/],
  ["select * from menu where dish = ‘Hummus’", /curly quotes/, "‘Hummus’"],
  ["select price ^ 2 from menu", /pow\(x, 2\)/],
  ["select stddev(price) from menu", /stddev_samp.*n − 1/],
  ["select var_pop(dish) from menu", /takes numbers/],
  ["truncate menu", /DELETE FROM/],
  ["create database rawa", /there already/],
  ["select * from menu where price > :least", /placeholder/],
  [" -- nothing\n;", /empty/],
]) {
  test(`${JSON.stringify(script)} is refused with its cause`, () => {
    assert.throws(
      () => shop.run(script),
      (error) => {
        assert.equal(error.name, "InputError");
        assert.match(error.message, message);
        return !marked || script.startsWith(marked, error.offset);
      },
    );
  });
}

test("queries that run but mislead get a warning, and their sound neighbours none", async () => {
  for (const [script, code] of [
    ["select avg('price') from menu", "sql-quotes"],
    ["select dish from menu where 'price' > 850", "sql-quotes"],
    ["select dish from menu order by 'price'", "sql-quotes"],
    ["select sum(m.dish) from menu m", "sql-text-as-number"],
    ["select created - lag(created) over () from orders", "sql-text-as-number"],
    ["select max(created) - min(created) from orders", "sql-text-as-number"],
    ["select * from orders where created > 2019-07-01", "sql-text-as-number"],
    ["select * from orders where tip = null", "sql-null"],
    ["select * from menu where dish like '[a-f]%'", "sql-like"],
    ["select * from menu where 850 < price < 1000", "sql-chained-comparison"],
    ["select log(abs(price)) from menu", "sql-logarithm"],
    ["select price / 500 * 500 from menu", "sql-division"],
    ["select price % 2.5 from menu", "sql-remainder"],
    ["select json_object('dish', dish), 'price' as what, count(*), log(2, price) from menu"],
    ["select floor(price / 500) * 500, length(dish) * 2, dish in ('dish') from menu"],
    ["select sum(price) / 100 * 100.5, count(*) / 4 * 100 from menu where dish > 'B'"],
    ["select unixepoch(created) - 5, items ->> 'tip', max(created) from orders where tip is null"],
  ]) {
    assert.deepEqual(codesOf(shop, script), code ? [code] : [], script);
  }
  const mixed = await open({
    "a.db": databaseOf("create table t (x real); insert into t values (1), ('')"),
  });
  assert.match(mixed.run("select avg(x) from t").notices[0].message, /both numbers and text/);
});

test("every example runs, gives rows and draws no warning", async () => {
  const prices = await open({ "menu.csv": menu, "sold out.csv": "Dish,from\nHummus,3\n" });
  const titles = new Set();
  for (const workspace of [shop, iris, prices, await open()]) {
    for (const { title, script } of examplesFor(workspace.tables)) {
      const { table, notices } = workspace.run(script);
      assert.ok(table.rows > 0 && !notices.some(({ warning }) => warning), script);
      titles.add(title);
    }
  }
  assert.ok(titles.has("Join") && titles.has("Unpack JSON"));
});

import type { ListedColumn, ListedTable } from "./listing.ts";
import { folded } from "./names.ts";

export interface Example {
  title: string;
  script: string;
}

const isKey = ({ name }: ListedColumn) => /(?:id|key|code)$/i.test(name);

const ofKind = ({ columns }: ListedTable, wanted: string) =>
  columns
    .filter(({ kind }) => kind === wanted)
    .toSorted((a, b) => Number(isKey(a)) - Number(isKey(b)));

function aboutOneTable(table: ListedTable): Example[] {
  const from = `from ${table.typed}`;
  const examples = [{ title: "All rows", script: `select *\n${from}` }];
  const x = ofKind(table, "number")[0]?.typed;
  if (!x) return examples;
  const group = ofKind(table, "text")[0]?.typed;
  const figures = `count(${x}) as n,\n  avg(${x}) as mean,\n  stddev_samp(${x}) as sd`;
  return [
    ...examples,
    {
      title: "Filter and sort",
      script: `select *\n${from}\nwhere ${x} > (select avg(${x}) ${from})\norder by ${x} desc`,
    },
    {
      title: "Summarise",
      script: group
        ? `select ${group}, ${figures}\n${from}\ngroup by ${group}`
        : `select ${figures}\n${from}`,
    },
    {
      title: "Change rows",
      script: `delete ${from} where ${x} is null;\nupdate ${table.typed} set ${x} = ${x} - (select avg(${x}) ${from});\nselect * ${from};`,
    },
  ];
}

/** On a column that two tables share: an identifier if there is one, or else a name. */
function join(tables: ListedTable[]): Example[] {
  const rank = (column: ListedColumn) => (isKey(column) ? 0 : column.kind === "text" ? 1 : 2);
  const pairs = tables.flatMap((one, at) =>
    tables.slice(at + 1).flatMap((other) => {
      const names = new Set(other.columns.map(({ name }) => folded(name)));
      return one.columns
        .filter(({ name }) => names.has(folded(name)))
        .map((key) => ({ one, other, key }));
    }),
  );
  return pairs
    .sort((a, b) => rank(a.key) - rank(b.key))
    .slice(0, 1)
    .map(({ one, other, key }) => ({
      title: "Join",
      script: `select *\nfrom ${one.typed}\njoin ${other.typed} using (${key.typed})`,
    }));
}

function unpackJson(tables: ListedTable[]): Example[] {
  const table = tables.find((each) => ofKind(each, "JSON").length > 0);
  const column = table && ofKind(table, "JSON")[0];
  if (!column) return [];
  const script = `-- One row for each item. Take a field of it with item.value ->> 'name'.
select t.*, item.key, item.value
from ${table.typed} as t, json_each(t.${column.typed}) as item`;
  return [{ title: "Unpack JSON", script }];
}

const makeNumbers: Example = {
  title: "Make numbers",
  script: `with recursive counter(n) as (
  select 1
  union all
  select n + 1 from counter where n < 50
)
select n, pow(1 + 1 / n, n) as nearly_e from counter`,
};

/** Queries that run on these tables as they stand. Most are about the first. */
export function examplesFor(tables: ListedTable[]): Example[] {
  const [first] = tables;
  return [
    ...(first ? aboutOneTable(first) : []),
    ...join(tables),
    ...unpackJson(tables),
    makeNumbers,
  ];
}

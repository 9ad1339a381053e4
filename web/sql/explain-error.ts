import { formatList } from "../import/wording.ts";
import { SqlError } from "./connection.ts";
import type { ListedTable } from "./listing.ts";
import { folded } from "./names.ts";
import { asTyped, nameOf, tokensOf, typedOffset } from "./script.ts";

const advice: [cause: RegExp, advice: string][] = [
  [/[“”‘’−×]/, "Retype the curly quotes or signs as plain ones: ' \" - *"],
  [/near "truncate"/i, "SQLite empties a table with DELETE FROM."],
  [/near "(?:database|use)"/i, "The database is there already: it holds the tables listed."],
  [/near "(?:show|describe)"/i, "The tables and their columns are listed with the files."],
  [/^unable to open database/, "Load the file, and its tables are there without ATTACH."],
  [/near "div"/i, "For whole division, write trunc(a / b)."],
  [/token: "\^"/, "For a power, write pow(x, 2)."],
  [/token: "#"/, "A comment starts with --."],
  [
    /function: (?:std|sd|var)/i,
    "Choose stddev_samp or var_samp to divide by n − 1, and stddev_pop or var_pop to divide by n.",
  ],
  [/function: mean/i, "The mean is avg(x)."],
  [/function: (?:year|month|day|hour)/i, "Take a date apart with strftime('%Y', t) and the like."],
  [/^ambiguous column/, "Put its table's name before it: table.column."],
  [/^integer overflow/, "Use total(x) in place of sum(x)."],
  [/^datatype mismatch/, "Where a whole number is needed, write trunc(a / b) for a / b."],
];

function aboutColumns(script: string, tables: ListedTable[]): string {
  const words = new Set(tokensOf(script).map((token) => folded(nameOf(token) ?? "")));
  const named = tables.filter(({ name }) => words.has(folded(name)));
  const columns = [...new Set(named.flatMap(({ columns }) => columns.map(({ typed }) => typed)))];
  const quoting = columns.some((typed) => typed.startsWith('"')) ? " Type the quotes too." : "";
  return columns.length > 0 ? `The columns are ${formatList(columns)}.${quoting}` : "";
}

function adviceOn(message: string, script: string, tables: ListedTable[]): string {
  const known = advice.find(([cause]) => cause.test(message));
  if (known) return known[1];
  if (message.startsWith("no such column")) return aboutColumns(script, tables);
  if (message.startsWith("no such table")) {
    const names = tables.map(({ typed }) => typed);
    const there = names.length > 0 ? `The tables are ${formatList(names)}.` : "No file is loaded.";
    return `${there} One made by CREATE lasts only for the run that makes it.`;
  }
  const near = /^near "(.*)": syntax error/.exec(message)?.[1] ?? "";
  const meant = tables
    .flatMap(({ columns }) => columns)
    .find(({ name, typed }) => name !== typed && name.includes(near) && script.includes(name));
  return near && meant && !script.includes(meant.typed)
    ? `If you mean the column, write ${meant.typed} with its quotes.`
    : "";
}

/** SQLite's message, with its place in what was typed and what to do about it. */
export function explained(error: SqlError, script: string, tables: ListedTable[]): SqlError {
  const offset = error.offset === undefined ? undefined : typedOffset(script, error.offset);
  const message = asTyped(error.message).replace(
    / - should this be a string.*/,
    ". Double quotes are for names, and 'single quotes' for text",
  );
  const place = offset === undefined ? "" : `, line ${script.slice(0, offset).split("\n").length}`;
  const whole = `SQL error${place}: ${message}. ${adviceOn(message, script, tables)}`;
  return new SqlError(whole.trim(), offset);
}

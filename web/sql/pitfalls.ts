import type { Notice } from "../data/dataset.ts";
import type { ListedColumn, ListedTable } from "./listing.ts";
import { folded } from "./names.ts";
import { nameOf, tokensOf } from "./script.ts";

// Queries that SQLite answers without complaint, but not as they were probably meant.

/** Tested on the tokens, in lower case, with a space between them. */
const idioms: [code: string, pattern: RegExp, message: string][] = [
  [
    "sql-division",
    / \/ (\d+) \* \1 |(?<!floor|trunc|round|ceil) \( \S+ \/ (\d+) \) \* \2 | (\d+) \* \( \S+ \/ \3 \)/,
    "Here / divides exactly, so x / 10 * 10 is x. To round down, write floor(x / 10) * 10.",
  ],
  [
    "sql-remainder",
    / % \d*\.\d*[1-9]/,
    "% drops the fractions of both its numbers. mod(x, y) keeps them.",
  ],
  [
    "sql-logarithm",
    / log \( (?:[^(),]|\([^()]*\))* \)/,
    "SQLite's log(x) is to base 10. Write ln(x) for the natural logarithm, or log10(x) to be clear.",
  ],
  [
    "sql-null",
    / (?:where|on|having|when) (?:(?! set | then ).)* (?:=|==|!=|<>) null /,
    "Nothing is equal or unequal to NULL. Write IS NULL or IS NOT NULL.",
  ],
  [
    "sql-like",
    / like '[^']*\[[^']+\]/,
    "LIKE knows only % and _. For a set of letters, write GLOB '[a-f]*' or GLOB '[^abc]*'.",
  ],
  [
    "sql-chained-comparison",
    / -?[\d.]+ [<>]=? (?:\w+|"[^"]*") [<>]=? /,
    "SQL reads 1 < x < 2 as (1 < x) < 2, which is always true. Write 1 < x AND x < 2.",
  ],
];

const isArithmetic = (token = "") => /^[-+*/]$/.test(token);
const isOrdering = (token = "") => /^(?:[<>]=?|between)$/i.test(token);
const isSumming = (token = "") => /^(?:sum|avg|total|round|abs|median)$/i.test(token);

/** Whether the tokens from `first` to `last` stand where a number is wanted. */
function wantsNumber(tokens: string[], first: number, last: number): boolean {
  const [before, after] = [tokens[first - 1], tokens[last + 1]];
  if (/^(?:->>?|\|\||\(|\.)$/.test(after ?? "") || /^->>?$/.test(before ?? "")) return false;
  return (
    isArithmetic(before) ||
    isArithmetic(after) ||
    (before === "(" && isSumming(tokens[first - 2]) && /^[),]$/.test(after ?? "")) ||
    (isOrdering(after) && /^[-\d.]/.test(tokens[last + 2] ?? ""))
  );
}

function aboutText({ typed, kind }: ListedColumn): string | undefined {
  if (kind === "time") {
    return `${typed} is a time, held as text. Compare it with text such as '2024-01-31', and calculate with unixepoch(${typed}, 'subsec').`;
  }
  if (kind === "mixed") {
    return `${typed} holds both numbers and text. SQLite counts a word as 0 in a sum, and as above every number in a comparison. Keep to numbers with WHERE typeof(${typed}) != 'text'.`;
  }
  return kind === "text"
    ? `${typed} is text. SQLite counts a word as 0 in a sum, and compares text letter by letter. If it holds numbers, write CAST(${typed} AS REAL).`
    : undefined;
}

/** `tables` are those that the script reads. */
export function pitfallsOf(script: string, tables: ListedTable[]): Notice[] {
  const tokens = tokensOf(script);
  const spaced = ` ${tokens.join(" ").toLowerCase()} `;
  const found = new Map<string, string>();
  for (const [code, pattern, message] of idioms) if (pattern.test(spaced)) found.set(message, code);

  const columns = new Map(
    tables.flatMap(({ columns }) => columns.map((column) => [folded(column.name), column])),
  );
  tokens.forEach((token, at) => {
    const isText = token.startsWith("'");
    const column = columns.get(folded(isText ? token.slice(1, -1) : (nameOf(token) ?? "")));
    if (!column) return;
    if (isText) {
      const isListed = /^(?:select|by|where|and|or|,)$/i.test(tokens[at - 1] ?? "");
      const isLabel =
        /^as$/i.test(tokens[at + 1] ?? "") || / (?:jsonb?_\w+|union|values) /.test(spaced);
      const isArgument = tokens[at - 1] === "(" && !/^in$/i.test(tokens[at - 2] ?? "");
      if (wantsNumber(tokens, at, at) || ((isListed || isArgument) && !isLabel)) {
        const message = `${token} in single quotes is a piece of text. For the column, write ${column.typed}.`;
        found.set(message, "sql-quotes");
      }
      return;
    }
    const message = aboutText(column);
    const first = tokens[at - 1] === "." ? at - 2 : at;
    // These give back one of the column's own values.
    const isPicked = /^(?:min|max|lag|lead)\($/i.test(`${tokens[first - 2]}${tokens[first - 1]}`);
    const [from, to] = isPicked ? [first - 2, at + 1] : [first, at];
    if (message && wantsNumber(tokens, from, to)) found.set(message, "sql-text-as-number");
  });
  return Array.from(found, ([message, code]) => ({ code, message, warning: true }));
}

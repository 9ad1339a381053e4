import { checkCount, mostRows } from "../limits.ts";
import type { Contents, Source } from "../source.ts";
import { readTable } from "../table/table.ts";
import { countLines } from "./decode.ts";
import { recordsOf } from "./records.ts";
import { findSeparator } from "./separator.ts";

/** Excel's hint, on a line of its own. */
const separatorLine = /^"?sep=([^\n\d"])"?[,;\t ]*(?=\n)/i;

/** CSV, TSV, columns split by white space, and edge lists. */
export function readDelimited(whole: string, source: Source): Contents {
  const [hintLine = "", hint] = separatorLine.exec(whole) ?? [];
  const text = whole.slice(hintLine.length);
  const lineCount = countLines(text);
  checkCount(source.name, lineCount, mostRows, "line");
  const separator = source.options.separator ?? hint ?? findSeparator(text, source.options);
  const table = readTable(
    {
      rows: () => recordsOf(text, separator),
      lineCount,
      noun: "line",
      separator,
    },
    source,
  );
  return { ...table, reading: { format: "text", separator, ...table.reading } };
}

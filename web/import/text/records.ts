import Papa from "papaparse";
import { InputError } from "../../input-error.ts";
import { commentMark, type Row } from "../table/row.ts";
import { counted } from "../wording.ts";

/** How far a quoted cell may run on before its quotation mark counts as a stray one. */
const mostLinesInRecord = 200;

const longestLine = 4_000_000;

/** Without a closing comment, the arrow of A -> B, or what NetworkX writes around a weight. */
function bareLine(line: string): string {
  if (!/[#>→}]/.test(line) || line.includes('"')) return line;
  return line
    .replace(/(\S)[ \t]+# .*/, "$1")
    .replace(/^(\s*[^\s>→]+?)\s*(?:-+>|→)/, "$1 ")
    .replace(/ \{(?:'weight': ([^,{}]+))?\}$/, " $1");
}

function splitAtWhiteSpace(line: string): string[] {
  const data = bareLine(line);
  const cells: string[] = data.match(/"(?:[^"]|"")*"(?![^ \t])|[^ \t]+/g) ?? [];
  if (!data.includes('"')) return cells;
  return cells.map((cell) =>
    /^".*"$/.test(cell) ? cell.slice(1, -1).replaceAll('""', '"') : cell,
  );
}

type Splitter = (record: string) => string[] | "unclosed" | "stray";

function quotedSplitter(delimiter: string): Splitter {
  const parser = new Papa.Parser({ delimiter, newline: "\n" });
  // Papa Parse takes a quotation mark after a space literally, but people type: 1, "a, b".
  const code = delimiter.charCodeAt(0).toString(16).padStart(4, "0");
  const padded = new RegExp(`(^|\\u${code}) *("(?:[^"]|"")*(?:"|$))`, "g");
  return (record) => {
    const tight = record.includes(' "') ? record.replace(padded, "$1$2") : record;
    const { data, errors }: Papa.ParseResult<string[]> = parser.parse(`${tight}\n`, 0, false);
    if (errors.length === 0) return data[0] ?? [];
    return errors[0]?.code === "MissingQuotes" ? "unclosed" : "stray";
  };
}

export function splitLine(line: string, separator: string): string[] {
  if (separator === " ") return splitAtWhiteSpace(line);
  if (separator === "") return [line];
  // On short cells, this takes half the time of `split`.
  const cells: string[] = [];
  let start = 0;
  for (let end = line.indexOf(separator); end >= 0; end = line.indexOf(separator, start)) {
    cells.push(line.slice(start, end));
    start = end + separator.length;
  }
  cells.push(line.slice(start));
  return cells;
}

/**
 * The records of a text with the line on which each starts. They are handed to Papa Parse one by
 * one, so that a stray quotation mark spoils its own line and does not swallow those below.
 */
export function* recordsOf(text: string, separator: string): Generator<Row> {
  const splitQuoted = quotedSplitter(separator || "\x1f");
  const endOfLine = (from: number) => {
    const end = text.indexOf("\n", from);
    return end < 0 ? text.length : end;
  };
  for (let start = 0, line = 1; start < text.length; line++) {
    let end = endOfLine(start);
    const written = text.slice(start, end);
    if (written.length > longestLine) {
      throw new InputError(
        `Line ${line} is too long: the limit is ${counted(longestLine, "character")}.`,
      );
    }
    if (separator === " " || !written.includes('"')) {
      yield { line, text: written, cells: splitLine(written, separator) };
    } else {
      let cells = splitQuoted(written);
      let [further, furtherEnd] = [0, end];
      const most = commentMark.test(written) ? 0 : mostLinesInRecord;
      while (cells === "unclosed" && furtherEnd < text.length && further < most) {
        const from = furtherEnd + 1;
        [further, furtherEnd] = [further + 1, endOfLine(from)];
        if (!text.slice(from, furtherEnd).includes('"')) continue;
        cells = splitQuoted(text.slice(start, furtherEnd));
      }
      if (typeof cells === "string") {
        yield { line, text: written, cells: splitLine(written, separator), strayQuote: true };
      } else {
        yield { line, text: written, cells };
        [line, end] = [line + further, furtherEnd];
      }
    }
    start = end + 1;
  }
}

import type { Metric, ResultTable } from "../engine/types.ts";
import { formatMeasurement, formatNumber, noValue } from "../format.ts";

// Results as a student quotes them in a report: rounded to their uncertainty, where they have one.

export function metricText({ value, error, percent }: Metric): string {
  if (!percent || Number.isNaN(value)) return formatMeasurement(value, error);
  return `${formatMeasurement(100 * value, error && 100 * error)} %`;
}

const greekNames =
  "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi o pi rho varsigma sigma tau upsilon varphi chi psi omega".split(
    " ",
  );
const raised = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻";
const lowered = "₀₁₂₃₄₅₆₇₈₉";
const symbols: Record<string, string> = {
  "−": "-",
  "±": "\\pm ",
  "×": "\\times ",
  "÷": "\\div ",
  "∞": "\\infty ",
  "‖": "\\|",
  "|": "|",
  "<": "<",
  ">": ">",
  "\\": "\\backslash ",
  "~": "\\sim ",
  "^": "\\wedge ",
  Δ: "\\Delta ",
  Σ: "\\Sigma ",
  Ω: "\\Omega ",
  µ: "\\mu ",
};
for (const [index, name] of greekNames.entries()) {
  symbols[String.fromCodePoint(0x3b1 + index)] = name === "o" ? name : `\\${name} `;
}

const scriptsOrSymbol = new RegExp(`[${raised}]+|[${lowered}]+|.`, "gsu");

/** The same in mathematics mode, if the piece needs that. */
function mathOf(piece: string): string | undefined {
  const plain = (digits: string) =>
    [...piece].map((digit) => "0123456789-"[digits.indexOf(digit)]).join("");
  if (raised.includes(piece[0] ?? "")) return `^{${plain(raised)}}`;
  if (lowered.includes(piece[0] ?? "")) return `_{${plain(lowered)}}`;
  return symbols[piece];
}

/** Any text, with nothing left in it that LaTeX would obey. */
export function latexText(text: string): string {
  return text.replace(scriptsOrSymbol, (piece) => {
    const math = mathOf(piece);
    if (math) return `\\(${math.trim()}\\)`;
    // A bracket or a star after the "\\" that ends a row would be read as its argument.
    return piece
      .replace(/[#$%&_{}]/, "\\$&")
      .replace(/[[\]*]/, "{$&}")
      .replace(/\s/, " ");
  });
}

function latexNumber(text: string): string {
  if (text === noValue) return text;
  const math = text.replace(scriptsOrSymbol, (piece) => mathOf(piece) ?? piece);
  return `$${math.replaceAll(",", "{,}").replace(/\s%/, "\\,\\%").replace(/ +/g, " ").trim()}$`;
}

/**
 * A spreadsheet that this is pasted into finds one cell and no formula. It would take the quotes
 * off a cell that begins with one.
 */
const inert = (text: string) => text.replace(/\s/g, " ").replace(/^(?= *[=+\-@"])/, "'");

export type Notation = "text" | "latex";

export function quoteMetric(metric: Metric, notation: Notation): string {
  const text = metricText(metric);
  return notation === "text"
    ? `${inert(metric.label)} = ${text}`
    : `${latexText(metric.label)} = ${latexNumber(text)}`;
}

/** A column named `error` is the uncertainty of the one before it. */
export function quoteTable({ columns }: ResultTable, notation: Notation): string {
  const latex = notation === "latex";
  const word = latex ? latexText : inert;
  // Any other error, such as a sampler's, is not the one to quote, and keeps its own heading.
  const errors = columns.find(({ key }) => key === "error");
  const measured = errors && columns[columns.indexOf(errors) - 1];
  const shown = columns.filter((column) => column !== errors);
  const rows = Array.from({ length: columns[0]?.values.length ?? 0 }, (_, row) =>
    shown.map((column) => {
      const value = column.values[row] ?? "";
      if (typeof value === "string") return word(value);
      const error = column === measured ? errors?.values[row] : undefined;
      const text =
        typeof error === "number" ? formatMeasurement(value, error) : formatNumber(value);
      return latex ? latexNumber(text) : text;
    }),
  );
  const head = shown.map((column) =>
    word(column === measured ? `${column.label} ± ${errors?.label}` : column.label),
  );
  if (!latex) return [head, ...rows].map((cells) => cells.join("\t")).join("\n");
  const line = (cells: string[]) => `${cells.join(" & ")} \\\\`;
  const alignment = shown.map(({ values }) => (typeof values[0] === "string" ? "l" : "r")).join("");
  return [
    `\\begin{tabular}{${alignment}}`,
    line(head),
    "\\hline",
    ...rows.map(line),
    "\\end{tabular}",
  ].join("\n");
}

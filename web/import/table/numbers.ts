import type { DecimalMark } from "../options.ts";

const powersOfTen = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
const [zero, minus, plus, point, comma] = [48, 45, 43, 46, 44];

/** The character code that `plainNumber` takes for a mark. Without one it reads only integers. */
export const codeOfMark = (mark: DecimalMark | undefined) => mark?.charCodeAt(0) ?? -1;

/** The whole number that ends a text, or NaN. */
function exponentAt(text: string, start: number): number {
  const sign = text.charCodeAt(start);
  const first = sign === minus || sign === plus ? start + 1 : start;
  let value = first < text.length ? 0 : NaN;
  for (let at = first; at < text.length; at++) {
    const digit = text.charCodeAt(at) - zero;
    value = digit >= 0 && digit <= 9 ? 10 * value + digit : NaN;
  }
  return sign === minus ? -value : value;
}

/**
 * The value of a cell such as -12.5 or 1.5e-3, or NaN if it needs a closer look. Up to 15 digits
 * and a power of ten are both exact doubles, so one operation rounds correctly (Clinger, 1990).
 */
export function plainNumber(text: string, mark: number): number {
  const first = text.charCodeAt(0) === minus ? 1 : 0;
  let digits = 0;
  let markAt = -1;
  let at = first;
  for (; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code >= zero && code <= zero + 9) digits = digits * 10 + (code - zero);
    else if (code === mark && markAt < 0) markAt = at;
    else break;
  }
  const count = at - first - (markAt < 0 ? 0 : 1);
  if (count === 0) return NaN;
  if (at === text.length && markAt < 0) {
    if (count > 15 || (count > 1 && text.charCodeAt(first) === zero)) return NaN;
    return first ? -digits : digits;
  }
  if (at < text.length && (text.charCodeAt(at) | 32) !== 101) return NaN;
  const power =
    (at < text.length ? exponentAt(text, at + 1) : 0) - (markAt < 0 ? 0 : at - markAt - 1);
  if (count <= 15 && Math.abs(power) < powersOfTen.length) {
    const scale = powersOfTen[Math.abs(power)] as number;
    const value = power < 0 ? digits / scale : digits * scale;
    return first ? -value : value;
  }
  if (mark !== point && text.includes(".")) return NaN;
  const value = Number(mark === comma ? text.replace(",", ".") : text);
  return Number.isFinite(value) && (value !== 0 || digits === 0) ? value : NaN;
}

/** A number as written. It has one value for each decimal mark that it can be read with. */
export interface Numeral {
  ".": number | undefined;
  ",": number | undefined;
  /** A currency, a per cent sign or a unit beside the digits. */
  unit: string;
  /** Negative by brackets or by a trailing minus. */
  accounting: boolean;
  /** Without sign, unit or brackets. */
  digits: string;
}

const exponent = "(?:e[-+]?\\d+)?";
const grammar = (mark: string, group: string) =>
  new RegExp(
    `^(?:(?:\\d+|[1-9]\\d{0,2}(?:[${group} ']\\d{3})+|[1-9]\\d?(?:,\\d\\d)+,\\d{3}(?!,))(?:[${mark}]\\d*)?|[${mark}]\\d+)${exponent}$`,
  );
const grammars = { ".": grammar(".", ","), ",": grammar(",", ".") };

function valueWith(mark: DecimalMark, digits: string, sign: number): number | undefined {
  if (!grammars[mark].test(digits)) return undefined;
  const value = Number(digits.replace(mark === "." ? /[, ']/g : /[. ']/g, "").replace(",", "."));
  return Number.isNaN(value) ? undefined : sign * value;
}

const toAscii = (text: string) =>
  text
    .replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize("NFKC"))
    .replace(/[\u2010-\u2013\u2212]/g, "-")
    .replace(/[\u00a0\u2007\u2009\u202f]/g, " ")
    .replaceAll("’", "'");

const unitPattern =
  "[kMGmµμunpcdh]?(?:m|s|g|V|A|W|J|N|Hz|Pa|Ω|Ohm|ohm|eV|mol|[lL]|T|F|H|C|K|rad|bar|Wh|B)|min|h|sec|deg|dB|rpm|ppm|°[CF]?|%";
const unitProduct = `(?:${unitPattern})(?:\\^?-?[\\d²³])?`;
const knownUnit = new RegExp(`^(?:1/)?${unitProduct}(?:[/·*]${unitProduct})*$`);

export const isKnownUnit = (text: string) => knownUnit.test(text);

const parts =
  /^([-+]?) ?([$€£¥]?) ?([-+]?)([\d.,](?:[\d.,' ]*[\d.,])?(?:[eEdD][-+]?\d+)?)(-?)( ?)(\S*)$/;

/** Any way in which people write a number. `written` is trimmed. */
export function parseNumeral(written: string): Numeral | undefined {
  if (written.length > 400) return undefined;
  const text = toAscii(written)
    .replace(/ +# .*/, "")
    .replace(/^="(.*)"$|^'/, "$1");
  const bracketed = /^\([^-]*\)$/.test(text);
  const match = parts.exec(bracketed ? text.slice(1, -1) : text);
  if (!match) return undefined;
  const [, before = "", currency, after = "", body = "", trailing = "", space, suffix = ""] = match;
  const signs = before + after + trailing;
  // 5 m is a length, but 5m or 2A may well be a name.
  const isUnit = /^(?:[%$€£¥]|°[CF]?|)$/.test(suffix) || (space && isKnownUnit(suffix));
  if (signs.length > 1 || !isUnit) return undefined;
  const digits = body.replace(/[EdD]/, "e");
  const sign = bracketed || signs === "-" ? -1 : 1;
  const numeral = {
    ".": valueWith(".", digits, sign),
    ",": valueWith(",", digits, sign),
    unit: currency + suffix,
    accounting: bracketed || trailing !== "",
    digits,
  };
  return (numeral["."] ?? numeral[","]) === undefined ? undefined : numeral;
}

/** The mark that a numeral proves: 1,25 proves the comma, but 1,250 and 12 prove nothing. */
export function provenMark(numeral: Numeral): DecimalMark | undefined {
  if (numeral[","] === undefined) return ".";
  return numeral["."] === undefined ? "," : undefined;
}

export const isAmbiguous = (numeral: Numeral) =>
  provenMark(numeral) === undefined && numeral["."] !== numeral[","];

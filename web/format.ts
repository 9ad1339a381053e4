const superscripts = "⁰¹²³⁴⁵⁶⁷⁸⁹";

function powerOfTen(exponent: number): string {
  const digits = [...String(Math.abs(exponent))].map((digit) => superscripts[Number(digit)]);
  return `10${exponent < 0 ? "⁻" : ""}${digits.join("")}`;
}

const withMinus = (text: string) => text.replace("-", "−");

/** What stands for NaN. */
export const noValue = "no value";

/** A rounded number keeps its trailing zeros, which show its precision; an exact one drops them. */
export function formatNumber(value: number, digits = 5): string {
  if (Number.isNaN(value)) return noValue;
  if (!Number.isFinite(value)) return value > 0 ? "∞" : "−∞";
  const size = Math.abs(value);
  const scientific = value.toExponential(digits - 1);
  const exact = Math.abs(Number(scientific) - value) <= 4e-15 * size;
  if (Number.isInteger(value) && size >= 1e4 && size < (exact ? 1e9 : 1e12))
    return formatCount(value);
  const written = (decimal: string) => withMinus(exact ? String(Number(decimal)) : decimal);
  const [mantissa = "", power = ""] = scientific.split("e");
  const exponent = Number(power);
  if (exponent < -4 || exponent >= Math.max(6, digits)) {
    return `${written(mantissa) === "1" ? "" : `${written(mantissa)}×`}${powerOfTen(exponent)}`;
  }
  return written(value.toFixed(Math.max(0, digits - 1 - exponent)));
}

/** A value that is in use: with every digit, or else marked as rounded. */
export function formatSetting(value: number): string {
  const mostDigits = 12;
  // The last two digits of a double are the noise of arithmetic, as in 0.1 + 0.2.
  const clean = Number(value.toPrecision(15));
  const digits = clean.toExponential().replace(/e.*|\D/g, "").length;
  if (digits > mostDigits) return `≈${formatNumber(value)}`;
  const isLongInteger = Number.isInteger(clean) && digits > 4 && Math.abs(clean) < 10 ** mostDigits;
  return isLongInteger ? formatCount(clean) : formatNumber(clean, Math.max(digits, 1));
}

export function formatCount(count: number): string {
  return withMinus(String(count).replace(/\B(?=(\d{3})+$)/g, ","));
}

interface Measurement {
  value: string;
  error: string;
  /** Both are to be multiplied by ten to this power. */
  exponent: number;
}

/** The error to two digits, and the value to the same place. */
function roundToError(value: number, error: number): Measurement | undefined {
  if (!Number.isFinite(value) || !Number.isFinite(error) || error <= 0) return undefined;
  const exponentOf = (number: number) => Number(number.toExponential(1).split("e")[1]);
  const lastPlace = exponentOf(error) - 1;
  const leading = exponentOf(Math.max(Math.abs(value), error));
  const exponent = leading < -3 || lastPlace > 0 ? leading : 0;
  const decimals = Math.min(exponent - lastPlace, 100);
  const write = (number: number) =>
    (number / 10 ** exponent).toFixed(decimals).replace(/^-(?=[0.]*$)/, "");
  return { value: write(value), error: write(error), exponent };
}

export function formatMeasurement(value: number, error: number | undefined): string {
  const rounded = error === undefined ? undefined : roundToError(value, error);
  if (!rounded) return formatNumber(value, 4);
  const pair = `${withMinus(rounded.value)} ± ${rounded.error}`;
  return rounded.exponent === 0 ? pair : `(${pair})×${powerOfTen(rounded.exponent)}`;
}

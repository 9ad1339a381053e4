import type { Element } from "./array.ts";

function halfToNumber(bits: number): number {
  const [sign, exponent, fraction] = [bits >> 15 ? -1 : 1, (bits >> 10) & 31, bits & 1023];
  if (exponent === 31) return fraction ? NaN : sign * Infinity;
  return sign * (exponent ? (1024 + fraction) * 2 ** (exponent - 25) : fraction * 2 ** -24);
}

/** Seconds in a tick of datetime64 or timedelta64, as a numerator and a denominator. */
const ticks: Record<string, [bigint, bigint]> = {
  W: [604_800n, 1n],
  D: [86_400n, 1n],
  h: [3600n, 1n],
  m: [60n, 1n],
  s: [1n, 1n],
  ms: [1n, 1000n],
  us: [1n, 1_000_000n],
  ns: [1n, 1_000_000_000n],
};

function timeElement(tick: string, little: boolean): Element | undefined {
  const [numerator, denominator] = ticks[tick] ?? [];
  if (!numerator || !denominator) return undefined;
  const notATime = -(2n ** 63n);
  const read = (view: DataView, at: number) => {
    const count = view.getBigInt64(at, little);
    if (count === notATime) return NaN;
    return (
      Number((count * numerator) / denominator) + Number(count % denominator) / Number(denominator)
    );
  };
  return { type: "time", size: 8, read };
}

function textElement(length: number, wide: boolean, little: boolean): Element {
  const decoder = new TextDecoder();
  const read = (view: DataView, at: number) => {
    if (!wide) return decoder.decode(new Uint8Array(view.buffer, view.byteOffset + at, length));
    const points = Array.from({ length }, (_, index) => view.getUint32(at + 4 * index, little));
    return points.map((point) => String.fromCodePoint(point > 0x10ffff ? 0xfffd : point)).join("");
  };
  return {
    type: "text",
    size: wide ? 4 * length : length,
    read: (view, at) => read(view, at).replaceAll("\0", ""),
  };
}

function numberElement(code: string, little: boolean): Element | undefined {
  const size = Number(code.slice(1));
  const number = (read: (view: DataView, at: number) => number): Element => ({
    type: "number",
    size,
    read,
  });
  const elements: Record<string, Element> = {
    b1: { type: "byte", size, read: (view, at) => Math.min(view.getUint8(at), 1) },
    u1: { type: "byte", size, read: (view, at) => view.getUint8(at) },
    i1: number((view, at) => view.getInt8(at)),
    u2: number((view, at) => view.getUint16(at, little)),
    i2: number((view, at) => view.getInt16(at, little)),
    u4: number((view, at) => view.getUint32(at, little)),
    i4: number((view, at) => view.getInt32(at, little)),
    u8: { type: "long", size, read: (view, at) => view.getBigUint64(at, little) },
    i8: { type: "long", size, read: (view, at) => view.getBigInt64(at, little) },
    f2: number((view, at) => halfToNumber(view.getUint16(at, little))),
    f4: number((view, at) => view.getFloat32(at, little)),
    f8: number((view, at) => view.getFloat64(at, little)),
  };
  return elements[code];
}

/** The element of a NumPy type such as <f8, if it is one that can be read. */
export function elementOf(dtype: string): Element | undefined {
  const [, order, kind, size, tick = ""] =
    /^([<>|=]?)([a-zA-Z])(\d{1,9})(?:\[([a-zA-Z]{1,2})\])?$/.exec(dtype) ?? [];
  const little = order !== ">";
  if (kind === "U" || kind === "S") return textElement(Number(size), kind === "U", little);
  if (kind === "M" || kind === "m") return timeElement(tick, little);
  return numberElement(`${kind}${size}`, little);
}

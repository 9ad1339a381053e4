import { InputError } from "../input-error.ts";
import type { LabInfo, Parameter, Value } from "./types.ts";

const largestSeed = 2 ** 32 - 1;

export function findParameter(lab: LabInfo, key: string): Parameter {
  const parameter = lab.params.find((candidate) => candidate.key === key);
  if (parameter) return parameter;
  const keys = lab.params.map((known) => known.key).join(", ");
  throw new InputError(`${lab.id} has no parameter “${key}”. It has ${keys}.`);
}

export function isList({ type }: Parameter): boolean {
  return ["choices", "point", "numbers", "texts", "columns"].includes(type);
}

/** Stricter than Number, which takes "" for 0 and "0x10" for 16. */
function numberIn(text: string): number {
  const plain = text.trim().replaceAll("−", "-");
  return /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(plain) ? Number(plain) : Number.NaN;
}

export function parseNumber(name: string, text: string): number {
  const number = numberIn(text);
  if (Number.isFinite(number)) return number;
  throw new InputError(`${name} must be a number, such as 0.5 or 1e-6, not “${text}”.`);
}

/** As typed into a field: "0,5" is a half, while "1,000" could be two things, and is refused. */
export function parseTypedNumber(name: string, text: string): number {
  return parseNumber(name, text.replace(/^(\s*[-−]?(?:0|\d+(?!,\d{3}\s*$))),(\d)/, "$1.$2"));
}

export function checkedSeed(seed: number, written = String(seed)): number {
  if (Number.isInteger(seed) && seed >= 0 && seed <= largestSeed) return seed;
  throw new InputError(
    `The seed must be a whole number from 0 to ${largestSeed}, not “${written}”.`,
  );
}

export function parseSeed(text: string): number {
  return checkedSeed(numberIn(text), text);
}

const isVector = ({ type }: Parameter) => type === "point" || type === "numbers";

/** "(1, 2)", "[1 2]" and "[1; 2]" as "1, 2". Bare blanks do not part numbers: "1 000" may be one. */
function withoutBrackets(text: string): string {
  const inner = /^(?:\(.*\)|\[.*\])$/s.test(text.trim()) && text.trim().slice(1, -1).trim();
  if (inner === false) return text;
  return inner.includes(",") ? inner : inner.replace(/[\s;]+/g, ",");
}

export function parseItems(parameter: Parameter, items: string[]): Value {
  return isVector(parameter) ? items.map((item) => parseNumber(parameter.key, item)) : items;
}

/** Reads a value as it is typed. In a list, "\," is a comma inside a name. */
export function parseValue(parameter: Parameter, text: string): Value {
  if (isList(parameter)) {
    const list = isVector(parameter) ? withoutBrackets(text) : text;
    const items = list.trim() === "" ? [] : list.split(/(?<!\\),/);
    return parseItems(
      parameter,
      items.map((item) => item.replaceAll("\\,", ",").trim()),
    );
  }
  if (parameter.type === "real" || parameter.type === "integer") {
    return parseNumber(parameter.key, text);
  }
  if (parameter.type !== "boolean") return text;
  if (text === "true" || text === "false") return text === "true";
  throw new InputError(`${parameter.key} must be true or false, not “${text}”.`);
}

export function valueText(value: Value): string {
  if (!Array.isArray(value)) return String(value);
  return value.map((item) => String(item).replaceAll(",", "\\,")).join(", ");
}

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
export function parseNumber(name: string, text: string): number {
  const plain = text.trim().replaceAll("−", "-");
  if (/^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(plain)) return Number(plain);
  throw new InputError(`${name} must be a number, such as 0.5 or 1e-6, not “${text}”.`);
}

/** As typed into a field: "0,5" is a half, while "1,000" could be two things, and is refused. */
export function parseTypedNumber(name: string, text: string): number {
  return parseNumber(name, text.replace(/^(\s*[-−]?(?:0|\d+(?!,\d{3}\s*$))),(\d)/, "$1.$2"));
}

export function checkedSeed(seed: number): number {
  if (Number.isInteger(seed) && seed >= 0 && seed <= largestSeed) return seed;
  throw new InputError(`The seed must be a whole number from 0 to ${largestSeed}.`);
}

export function parseSeed(text: string): number {
  return checkedSeed(parseNumber("The seed", text));
}

export function parseItems(parameter: Parameter, items: string[]): Value {
  const numeric = parameter.type === "point" || parameter.type === "numbers";
  return numeric ? items.map((item) => parseNumber(parameter.key, item)) : items;
}

/** Reads a value as it is typed. In a list, "\," is a comma inside a name. */
export function parseValue(parameter: Parameter, text: string): Value {
  if (isList(parameter)) {
    const items = text.trim() === "" ? [] : text.split(/(?<!\\),/);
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

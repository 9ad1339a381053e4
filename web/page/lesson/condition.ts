import type { LabInfo, Value } from "../../engine/types.ts";
import { isList, parseNumber } from "../../engine/value-text.ts";
import { InputError } from "../../input-error.ts";

// NAME OPERATOR VALUE, such as "learning_rate >= 0.95 * rate_limit" or "mean = exact_mean ± 0.1".

export interface Tolerance {
  size: number;
  relative: boolean;
}

export interface Quantity {
  of: "run" | "parameter" | "metric";
  key: string;
}

type Operator = "=" | "!=" | "<" | "<=" | ">" | ">=";

export interface Condition {
  text: string;
  left: Quantity;
  operator: Operator;
  right: { word: string } | { factor: number; quantity?: Quantity };
  tolerance: Tolerance;
}

const statuses = ["converged", "diverged", "finished", "paused"];
const spellings: Record<string, Operator> = { "==": "=", "≠": "!=", "≤": "<=", "≥": ">=" };
const name = /(?:metric\.)?[a-z][a-z0-9_]*/.source;
const comparison = new RegExp(`^(${name})\\s*([<>!=]=|[=<>≤≥≠])\\s*(\\S.*)$`);
const multiple = new RegExp(`^(?:(\\S+?)\\s*[*×]\\s*)?(${name})$`);

/** Parts "3 ± 0.1" or "3 +- 2%". */
export function splitTolerance(text: string): [value: string, tolerance: Tolerance] {
  const [value = "", ...rest] = text.split(/±|\+\/?-/);
  if (value.includes("%")) {
    throw new InputError(
      `Write “${value.trim()}” without the per cent sign. In a check, a share is a fraction such as 0.8; an answer can have “Unit: %”.`,
    );
  }
  const margin = rest.join("±").trim();
  const relative = margin.endsWith("%");
  const size = rest.length > 0 ? parseNumber("A tolerance", margin.replace(/%$/, "")) : 0;
  if (size < 0) throw new InputError("A tolerance cannot be negative.");
  return [value.trim(), { size: relative ? size / 100 : size, relative }];
}

export function isWithin(value: number, target: number, { size, relative }: Tolerance): boolean {
  // In binary, 0.9 − 0.85 is a little more than 0.05.
  const rounding = 4 * Number.EPSILON * Math.abs(target);
  return Math.abs(value - target) <= (relative ? size * Math.abs(target) : size) + rounding;
}

function quantityOf(lab: LabInfo, key: string): Quantity {
  if (["status", "step", "seed"].includes(key)) return { of: "run", key };
  if (lab.params.some((parameter) => parameter.key === key)) return { of: "parameter", key };
  return { of: "metric", key: key.replace(/^metric\./, "") };
}

/** The words that a quantity can be, "any" for free text, or nothing if it is a number. */
function wordsOf(lab: LabInfo, { of, key }: Quantity): string[] | "any" | undefined {
  if (of === "run" && key === "status") return statuses;
  const parameter = lab.params.find((known) => of === "parameter" && known.key === key);
  if (!parameter || parameter.type === "real" || parameter.type === "integer") return undefined;
  if (isList(parameter)) throw new InputError(`${key} is a list, and cannot be checked.`);
  if (parameter.type === "boolean") return ["true", "false"];
  return parameter.type === "choice" ? parameter.options.map(({ id }) => id) : "any";
}

function numericSide(lab: LabInfo, text: string): Condition["right"] {
  const [, factor = "1", key] = multiple.exec(text) ?? [];
  if (key === undefined) return { factor: parseNumber("The right side of this check", text) };
  const quantity = quantityOf(lab, key);
  if (wordsOf(lab, quantity)) throw new InputError(`${key} is not a number.`);
  return { factor: parseNumber("A factor", factor), quantity };
}

export function parseCondition(lab: LabInfo, text: string): Condition {
  const [, key, sign = "", rest = ""] = comparison.exec(text.trim()) ?? [];
  if (key === undefined) {
    throw new InputError(`A check looks like “status = converged” or “step < 100”, not “${text}”.`);
  }
  const left = quantityOf(lab, key);
  const operator = spellings[sign] ?? (sign as Operator);
  const equates = operator === "=" || operator === "!=";
  const [value, tolerance] = splitTolerance(rest);
  if (tolerance.size > 0 && !equates) throw new InputError("A tolerance goes only with = or !=.");

  const words = wordsOf(lab, left);
  if (!words) return { text, left, operator, right: numericSide(lab, value), tolerance };
  if (!equates) throw new InputError(`${key} is not a number, so it takes only = or !=.`);
  if (words !== "any" && !words.includes(value)) {
    throw new InputError(`${key} is one of ${words.join(", ")}, and never “${value}”.`);
  }
  return { text, left, operator, right: { word: value }, tolerance };
}

export function quantitiesOf({ left, right }: Condition): Quantity[] {
  return "quantity" in right && right.quantity ? [left, right.quantity] : [left];
}

/** A quantity that is absent, undefined or infinite meets no condition. */
export function holds(
  { left, operator, right, tolerance }: Condition,
  read: (quantity: Quantity) => Value | undefined,
): boolean {
  const value = read(left);
  if (value === undefined) return false;
  if ("word" in right) return (String(value) === right.word) === (operator === "=");
  const target = right.factor * (right.quantity ? Number(read(right.quantity)) : 1);
  if (typeof value !== "number" || !Number.isFinite(value) || !Number.isFinite(target))
    return false;
  const equal = isWithin(value, target, tolerance);
  const outcomes = {
    "=": equal,
    "!=": !equal,
    "<": !equal && value < target,
    "<=": equal || value < target,
    ">": !equal && value > target,
    ">=": equal || value > target,
  };
  return outcomes[operator];
}

import * as fc from "fast-check";

// Formulas in x and y from the grammar of docs/formulas.md.

export const formulaPieces = [
  ...["+", "-", "*", "/", "^", "**", "(", ")", "<", "<=", "==", "!=", "=", " and ", " or ", "not "],
  ...["±", "+-", "%", "x", "y", "e", "pi", "θ₁", "x_2", "²", "⁻¹", "√", "`", "“", "1e", "; ", ", "],
  ...["sin(", "if(", "max(", "missing(", "date(", "f(x) = ", '"a b"', "1/0", "+x", "^x", "<x"],
];

const unary = [
  ...["sqrt", "cbrt", "exp", "expm1", "ln", "log", "log10", "log1p", "sin", "tan", "asin", "atan"],
  ...["cosh", "tanh", "acosh", "atanh", "abs", "sign", "floor", "round", "erfc", "logistic", "-"],
];
const binary = ["pow", "hypot", "atan2", "mod", "min", "max"];
const numbers = ["0", "1", "2", "0.5", "3", "100", "1e-9", "1e20", "1e300", "1e-320", "pi"];
const oneOf = (texts) => fc.constantFrom(...texts);

/** Sound in form, and often undefined, infinite or kinked in value. */
export function anyFormula(names = ["x", "y"]) {
  return fc.letrec((tie) => {
    const [formula, condition] = [tie("formula"), tie("condition")];
    const joined = (...parts) =>
      fc
        .tuple(...parts.map((part) => (typeof part === "string" ? fc.constant(part) : part)))
        .map((texts) => texts.join(""));
    return {
      formula: fc.oneof(
        { maxDepth: 4 },
        fc.oneof(oneOf(names), oneOf(names), oneOf(numbers)),
        { arbitrary: joined("(", formula, oneOf([..."+-*/^"]), formula, ")"), weight: 3 },
        { arbitrary: joined(oneOf(unary), "(", formula, ")"), weight: 2 },
        joined(oneOf(binary), "(", formula, ", ", formula, ")"),
        joined("if(", condition, ", ", formula, ", ", formula, ")"),
      ),
      condition: joined(oneOf(["", "not "]), formula, oneOf(["<", ">=", "==", "<1<"]), formula),
    };
  });
}

// The operations below are rounded alike in every language, so values must agree to the last bit.
// Each gives its value, and its slope by each operand.
const exact = {
  "+": { binding: 1, of: (a, b) => [a + b, 1, 1] },
  "-": { binding: 1, of: (a, b) => [a - b, 1, -1] },
  "*": { binding: 2, of: (a, b) => [a * b, b, a] },
  "/": { binding: 2, of: (a, b) => [a / b, 1 / b, -a / b / b] },
  negate: { binding: 3, of: (a) => [-a, -1] },
  square: { binding: 4, of: (a) => [a * a, 2 * a] },
  sqrt: { of: (a) => [Math.sqrt(a), 0.5 / Math.sqrt(a)] },
  abs: { of: (a) => [Math.abs(a), a / Math.abs(a)] },
  max: { of: (a, b) => [Math.max(a, b), ...(a === b ? [NaN, NaN] : [+(a > b), +(b > a)])] },
};

/** [operation, …operands], a name or a number. */
export const exactTree = fc.letrec((tie) => ({
  tree: fc.oneof(
    { maxDepth: 5 },
    fc.constantFrom("x", "x", "y", 2, 3, 0.1),
    ...Object.entries(exact).map(([name, { of }]) =>
      fc.tuple(fc.constant(name), ...Array(of.length).fill(tie("tree"))),
    ),
  ),
})).tree;

const spellings = [
  { square: "^2" },
  { square: "**2", "+": " + ", "-": " - " },
  { square: "²", "-": "−", "*": "×", "/": "÷", sqrt: "√" },
];
export const spelling = fc.constantFrom(...spellings);

/** With no more brackets than the order of operations needs. */
export function textOf(tree, spelt, least = 0) {
  if (!Array.isArray(tree)) return String(tree);
  const [name, a, b] = tree;
  const { binding } = exact[name];
  const sign = spelt[name] ?? name;
  if (!binding) return `${sign}(${tree.slice(1).map((operand) => textOf(operand, spelt))})`;
  let text = "";
  if (name === "negate") text = `-${textOf(a, spelt, binding)}`;
  else if (name === "square") text = textOf(a, spelt, binding + 1) + sign;
  else text = textOf(a, spelt, binding) + sign + textOf(b, spelt, binding + 1);
  return binding < least ? `(${text})` : text;
}

/** The value, the slope by x, and the size of the terms in that slope. NaN past any singularity. */
export function evaluate(tree, point) {
  if (!Array.isArray(tree)) {
    return { value: point[tree] ?? tree, slope: Number(tree === "x"), size: Number(tree === "x") };
  }
  const operands = tree.slice(1).map((operand) => evaluate(operand, point));
  const [value, ...partials] = exact[tree[0]].of(...operands.map((operand) => operand.value));
  const sum = (term) => operands.reduce((total, each, at) => total + term(each, partials[at]), 0);
  return {
    value: Number.isFinite(value) ? value : NaN,
    slope: sum(({ slope }, partial) => slope * partial),
    size: sum(({ size }, partial) => size * Math.abs(partial)),
  };
}

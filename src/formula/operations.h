#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "formula/tree.h"

// What each kind of node computes.

namespace converge::formula {

struct NamedFunction {
  std::string_view name;
  Op op;
  std::size_t arity = 1;
};

// In any case, and with or without Python's "np." or "math.". Null if there is none.
const NamedFunction* findFunction(std::string_view name);
// Whether the word alone is more likely a slip, as in "sin x", than a name, as "date" is.
bool needsBrackets(std::string_view name);

// NaN stands for missing or undefined, and spreads to whatever depends on it.
double apply(Op op, double a, double b, double c);

// Fills in the value of every node that has operands, from those of the leaves. Returns the last.
double evaluate(const Formula& formula, std::span<double> values);

// The derivatives of one node by its operands. At a kink they lie between those of its sides.
struct Partials {
  std::array<double, 3> first{};
  // By a twice, by a and b, and by b twice.
  std::array<double, 3> second{};
};

Partials partialsOf(Op op, double a, double b, double value);

// Where a result stopped being a finite number.
struct Fault {
  // The part of the formula, as it was typed.
  std::string part;
  // To follow the part in a sentence: "divides by zero".
  std::string reason;
};

// For the values that `evaluate` left. Empty if the result is finite, or a leaf is to blame.
std::optional<Fault> findFault(const Formula& formula, std::span<const double> values);

}  // namespace converge::formula

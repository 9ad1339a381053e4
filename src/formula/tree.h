#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace converge::formula {

// A stretch of a formula's text, in bytes.
struct Place {
  std::size_t begin = 0;
  std::size_t end = 0;
};

struct FormulaError : std::runtime_error {
  FormulaError(const std::string& message, Place where) : runtime_error(message), place(where) {}
  Place place;
};

// clang-format off
enum class Op : std::uint8_t {
  Number, Name,
  Negate, Add, Subtract, Multiply, Divide, Power,
  // A value and its error, of which only the value counts here: see readings.h. The text "%" marks
  // an error in per cent.
  PlusMinus,
  // Conditions are 1, 0, or NaN where unknown. Chain is the "and" within a < b < c.
  Less, LessEqual, Greater, GreaterEqual, Equal, NotEqual, Chain, And, Or, Not, Missing,
  Sin, Cos, Tan, Asin, Acos, Atan, Atan2, Sinh, Cosh, Tanh, Asinh, Acosh, Atanh,
  Exp, Expm1, Ln, Log10, Log2, Log1p, Sqrt, Cbrt, Hypot, Erf, Erfc, Logistic,
  Abs, Sign, Floor, Ceil, Round, Mod, Min, Max, If, Date,
};
// clang-format on

inline bool isComparison(Op op) { return op >= Op::Less && op <= Op::NotEqual; }
inline bool isCondition(Op op) { return op >= Op::Less && op <= Op::Missing; }

enum class Quoting : std::uint8_t { None, Quotes, Backticks };

struct Node {
  Op op = Op::Number;
  // The first `arity` operands are indices of earlier nodes; the rest are 0.
  std::uint8_t arity = 0;
  Quoting quoting = Quoting::None;
  std::array<std::uint32_t, 3> operands{};
  double number = 0;
  // A name without its quotes, a number in ASCII, or a function as it was spelt.
  std::string text;
  Place place;
};

// Operands come before what is made of them, so one pass evaluates all, and the last is the result.
struct Formula {
  std::string source;
  std::vector<Node> nodes;

  const Node& root() const { return nodes.back(); }
  const Node& operand(const Node& node, std::size_t which) const {
    return nodes[node.operands[which]];
  }
  std::string textAt(Place place) const {
    return source.substr(place.begin, place.end - place.begin);
  }
};

// "body", "name = body" or "name(arguments) = body"
struct Definition {
  std::optional<Node> name;
  std::vector<Node> arguments;
  Formula body;
};

// A student's words, set off within a message.
inline std::string cite(std::string_view text) { return "“" + std::string(text) + "”"; }

}  // namespace converge::formula

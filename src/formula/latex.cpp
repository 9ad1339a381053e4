#include "formula/latex.h"

#include <algorithm>

#include "formula/names.h"

namespace converge::formula {
namespace {

// How tightly a piece holds together, the loosest first.
enum class Binding { Or, And, Not, Comparison, Sum, Product, Fraction, Power, Atom };

struct Piece {
  std::string text;
  Binding binding = Binding::Atom;
};

std::string asText(std::string_view name) {
  std::string text = "\\text{";
  for (const char byte : name) {
    if (byte == '\\') {
      text += "\\textbackslash{}";
    } else if (byte == '^' || byte == '~') {
      text += byte == '^' ? "\\textasciicircum{}" : "\\textasciitilde{}";
    } else if (std::string_view("{}$&#_%").find(byte) != std::string_view::npos) {
      text += {'\\', byte};
    } else {
      text += static_cast<unsigned char>(byte) < ' ' ? ' ' : byte;
    }
  }
  return text + "}";
}

bool isDigit(char byte) { return byte >= '0' && byte <= '9'; }

std::string nameText(const Node& name) {
  if (name.quoting != Quoting::None) return asText(cite(name.text));
  const auto [stem, subscript] = symbolOf(name.text);
  const auto greek = greekName(stem);
  if (greek.empty() && stem.size() > 1) return asText(name.text);
  auto letter = greek.empty() ? stem : "{\\" + std::string(greek) + "}";
  if (subscript.empty()) return letter;
  return letter + "_{" + (std::ranges::all_of(subscript, isDigit) ? subscript : asText(subscript)) +
         "}";
}

Piece numberPiece(const std::string& text) {
  const auto e = text.find('e');
  if (e == std::string::npos) return {text};
  const auto power = "10^{" + text.substr(e + 1) + "}";
  if (text.starts_with("1e")) return {power, Binding::Power};
  return {text.substr(0, e) + "\\times " + power, Binding::Product};
}

std::string bracketed(const std::string& text) { return "\\left(" + text + "\\right)"; }

const char* comparisonSign(Op op) {
  constexpr std::array kSigns = {" < ", " \\le ", " > ", " \\ge ", " = ", " \\ne "};
  return kSigns[static_cast<std::size_t>(op) - static_cast<std::size_t>(Op::Less)];
}

class Typesetter {
 public:
  explicit Typesetter(const Formula& formula) : formula_(formula) {}

  Piece piece(const Node& node) const {
    using enum Binding;
    if (isComparison(node.op)) return {at(node, 0, Sum) + comparedWith(node), Comparison};
    switch (node.op) {
      case Op::Number:
        return numberPiece(node.text);
      case Op::Name:
        return {nameText(node)};
      case Op::Negate:
        return {"-" + following(node, 0, Product), Product};
      case Op::Add:
      case Op::Subtract:
        return {
            at(node, 0, Sum) + (node.op == Op::Add ? " + " : " - ") + following(node, 1, Product),
            Sum};
      case Op::Multiply:
        return {product(at(node, 0, Product), following(node, 1, Product)), Product};
      case Op::Divide:
        return {"\\frac{" + at(node, 0) + "}{" + at(node, 1) + "}", Fraction};
      case Op::Power:
        return {at(node, 0, Atom) + "^{" + at(node, 1) + "}", Power};
      case Op::PlusMinus:
        return {at(node, 0, Product) + " \\pm " + following(node, 1, Product) +
                    (node.text == "%" ? "\\,\\%" : ""),
                Comparison};
      case Op::Chain:
        return {at(node, 0) + comparedWith(formula_.operand(node, 1)), Comparison};
      case Op::And:
        return {at(node, 0, And) + "\\;\\text{and}\\;\\allowbreak " + at(node, 1, And), And};
      case Op::Or:
        return {alternative(node, 0) + "\\;\\text{or}\\;\\allowbreak " + alternative(node, 1), Or};
      case Op::Not:
        return {"\\text{not}\\," + at(node, 0, Atom), Not};
      default:
        return call(node);
    }
  }

 private:
  std::string at(const Node& node, std::size_t which, Binding needed = Binding::Or) const {
    const auto [text, binding] = piece(formula_.operand(node, which));
    return binding < needed ? bracketed(text) : text;
  }

  // After another sign, a minus needs brackets.
  std::string following(const Node& node, std::size_t which, Binding needed) const {
    const auto text = at(node, which, needed);
    return text.starts_with('-') ? bracketed(text) : text;
  }

  // Not every reader knows that "and" binds more tightly than "or".
  std::string alternative(const Node& node, std::size_t which) const {
    return at(node, which,
              formula_.operand(node, which).op == Op::And ? Binding::Not : Binding::Or);
  }

  std::string comparedWith(const Node& comparison) const {
    return comparisonSign(comparison.op) + at(comparison, 1, Binding::Sum);
  }

  static std::string product(const std::string& left, const std::string& right) {
    const bool needsDot = isDigit(right[0]) || right[0] == '.' || right.starts_with("\\frac") ||
                          right.starts_with("\\text");
    return left + (needsDot ? " \\cdot " : "\\,") + right;
  }

  Piece call(const Node& node) const {
    if (node.text == "relu") return {"\\operatorname{relu}\\!" + bracketed(at(node, 1))};
    auto arguments = at(node, 0);
    for (std::size_t i = 1; i < node.arity; ++i) arguments += ",\\," + at(node, i);
    switch (node.op) {
      case Op::Sqrt:
      case Op::Cbrt:
        return {(node.op == Op::Sqrt ? "\\sqrt{" : "\\sqrt[3]{") + arguments + "}", Binding::Power};
      case Op::Abs:
        return {"\\left|" + arguments + "\\right|"};
      case Op::Ln:
        return {"\\ln\\!" + bracketed(arguments)};
      case Op::Log10:
      case Op::Log2:
        return {"\\log_{" + node.text.substr(3) + "}\\!" + bracketed(arguments)};
      default:
        return {"\\operatorname{" + node.text + "}\\!" + bracketed(arguments)};
    }
  }

  const Formula& formula_;
};

}  // namespace

std::string latexOf(const Formula& formula) {
  return Typesetter(formula).piece(formula.root()).text;
}

std::string latexOf(const Definition& definition) {
  auto body = latexOf(definition.body);
  if (!definition.name) return body;
  std::string arguments;
  for (const auto& argument : definition.arguments) {
    arguments += (arguments.empty() ? "" : ", ") + nameText(argument);
  }
  return nameText(*definition.name) + (arguments.empty() ? "" : "(" + arguments + ")") + " = " +
         (isCondition(definition.body.root().op) ? bracketed(body) : body);
}

}  // namespace converge::formula

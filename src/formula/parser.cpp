#include "formula/parser.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "formula/names.h"
#include "formula/operations.h"
#include "formula/tokens.h"

namespace converge::formula {
namespace {

using Kind = Token::Kind;
using Index = std::uint32_t;

constexpr std::string_view kOpeners = "([{";
constexpr std::string_view kClosers = ")]}";

bool isOneOf(const Token& token, std::string_view signs) {
  return token.kind == Kind::Sign && token.text.size() == 1 &&
         signs.find(token.text[0]) != signs.npos;
}

std::optional<Op> comparisonOf(const Token& token) {
  constexpr std::array kSigns = {"<", "<=", ">", ">=", "==", "!="};
  for (std::size_t i = 0; i < kSigns.size(); ++i) {
    if (token.is(kSigns[i])) return static_cast<Op>(static_cast<std::size_t>(Op::Less) + i);
  }
  return token.is("=") ? std::optional(Op::Equal) : std::nullopt;
}

// The "e" of (1.5 ± 0.2)e-3, which would otherwise be Euler's number.
bool isExponentMark(const Token& token) {
  return token.kind == Kind::Name && lowerCase(symbolOf(token.text).stem) == "e";
}

Node nameNode(const Token& token) {
  return {.op = Op::Name, .quoting = token.quoting, .text = token.text, .place = token.place};
}

std::string_view withinLimit(std::string_view source) {
  if (source.size() <= 4 * kMostCharacters && characterCount(source) <= kMostCharacters) {
    return source;
  }
  throw FormulaError(
      "A formula can have " + std::to_string(kMostCharacters) + " characters at most.",
      {source.size(), source.size()});
}

// Recursive descent, with one member for each level of precedence, the loosest first.
class Parser {
 public:
  explicit Parser(std::string_view source)
      : source_(withinLimit(source)), tokens_(tokenise(source)) {}

  Formula single() {
    auto whole = body();
    if (peek().kind != Kind::End) refuseLeftover();
    return whole;
  }

  std::vector<Definition> list() {
    inDefinitions_ = true;
    std::vector<Definition> definitions;
    while (peek().kind != Kind::End) {
      if (accept(";")) continue;
      definitions.push_back(head());
      definitions.back().body = body();
      if (peek().kind == Kind::End) break;
      if (isDecimalComma() || !(accept(";") || accept(","))) refuseLeftover();
    }
    return definitions;
  }

 private:
  const Token& peek(std::size_t ahead = 0) const {
    return tokens_[std::min(at_ + ahead, tokens_.size() - 1)];
  }
  const Token& last() const { return tokens_[at_ - 1]; }
  const Token& take() { return tokens_[at_++]; }
  bool accept(std::string_view sign) { return peek().is(sign) && ++at_; }
  std::string typed(const Token& token) const {
    return cite(source_.substr(token.place.begin, token.place.end - token.place.begin));
  }

  Index add(Node node) {
    nodes_.push_back(std::move(node));
    return nodes_.size() - 1;
  }

  // The node reaches from the token `first` to the last one taken.
  Index add(Op op, std::size_t first, const std::vector<Index>& operands) {
    Node node{.op = op,
              .arity = static_cast<std::uint8_t>(operands.size()),
              .place = {tokens_[first].place.begin, last().place.end}};
    std::ranges::copy(operands, node.operands.begin());
    return add(std::move(node));
  }

  Definition head() {
    if (peek().kind != Kind::Name) return {};
    Definition definition{.name = nameNode(peek())};
    std::size_t ahead = 1;
    if (peek(ahead).is("(")) {
      do {
        if (peek(++ahead).kind != Kind::Name) return {};
        definition.arguments.push_back(nameNode(peek(ahead)));
      } while (peek(++ahead).is(","));
      if (!peek(ahead++).is(")")) return {};
    }
    if (!peek(ahead).is("=")) return {};
    at_ += ahead + 1;
    return definition;
  }

  Formula body() {
    disjunction();
    return {std::string(source_), std::exchange(nodes_, {})};
  }

  Index condition(Index index) const {
    if (isCondition(nodes_[index].op)) return index;
    throw FormulaError("A whole comparison is needed here, such as x > 0.", nodes_[index].place);
  }

  Index joined(std::string_view word, Op op, Index (Parser::*part)()) {
    const auto first = at_;
    auto left = (this->*part)();
    while (accept(word)) left = add(op, first, {condition(left), condition((this->*part)())});
    return left;
  }

  Index disjunction() { return joined("or", Op::Or, &Parser::conjunction); }
  Index conjunction() { return joined("and", Op::And, &Parser::negation); }

  Index negation() {
    const auto first = at_;
    if (!accept("not")) return comparison();
    return add(Op::Not, first, {condition(nested(&Parser::negation))});
  }

  Index comparison() {
    const auto first = at_;
    auto left = reading();
    std::optional<Index> chain;
    while (const auto op = comparisonOf(peek())) {
      if (take().is("=") && inDefinitions_ && depth_ == 0) {
        throw FormulaError(
            "Only a name can stand before “=”; put it in quotes if it has spaces. Definitions are "
            "separated by “;”, and “==” compares.",
            last().place);
      }
      const auto right = sum();
      const auto link = add(*op, first, {left, right});
      chain = chain ? add(Op::Chain, first, {*chain, link}) : link;
      left = right;
    }
    return chain.value_or(left);
  }

  Index reading() {
    const auto first = at_;
    const auto value = sum();
    if (!inDefinitions_ || !accept("±")) return value;
    const auto error = product();
    const bool percent = accept("%");
    if (isOneOf(peek(), "+-*/") || peek().is("±")) {
      throw FormulaError(
          "It is not clear where the error ends. Write (x ± 0.1) + y or x ± (0.1 + y).",
          peek().place);
    }
    if (isOneOf(peek(), kClosers) && isExponentMark(peek(1))) {
      throw FormulaError("Write a power of ten as (1.5 ± 0.2)*1e-3.", peek(1).place);
    }
    const auto index = add(Op::PlusMinus, first, {value, error});
    if (percent) nodes_[index].text = "%";
    return index;
  }

  Index sum() {
    const auto first = at_;
    auto left = product();
    while (isOneOf(peek(), "+-")) {
      const Op op = take().is("+") ? Op::Add : Op::Subtract;
      left = add(op, first, {left, product()});
    }
    return left;
  }

  Index product() {
    const auto first = at_;
    auto left = signedPower();
    for (Op op = Op::Multiply;;) {
      if (isOneOf(peek(), "*/")) {
        op = take().is("*") ? Op::Multiply : Op::Divide;
      } else if (peek().kind == Kind::Name || isOneOf(peek(), kOpeners)) {
        refuseDoubtfulProduct(op == Op::Divide);
      } else {
        return left;
      }
      left = add(op, first, {left, signedPower()});
    }
  }

  // 2x and 3x^2y mean one thing to everybody; 1/2x and e^2x do not.
  void refuseDoubtfulProduct(bool afterDivision) const {
    if (afterDivision) {
      throw FormulaError(
          "It is not clear whether this is above or below the line. Write 1/(2x) or 1/2*x.",
          peek().place);
    }
    if (openExponentEnd_ == at_ && !(peek().kind == Kind::Name && peek(1).is("("))) {
      throw FormulaError(
          "It is not clear whether this belongs to the exponent. Write e^(2x) or e^2*x.",
          peek().place);
    }
  }

  Index signedPower() {
    const auto first = at_;
    if (accept("+")) return nested(&Parser::signedPower);
    if (accept("-")) return add(Op::Negate, first, {nested(&Parser::signedPower)});
    return power();
  }

  Index power() {
    const auto first = at_;
    auto base = primary();
    if (peek().kind == Kind::Superscript) base = add(Op::Power, first, {base, number(take())});
    if (!accept("^")) return base;
    const auto exponent = nested(&Parser::signedPower);
    const bool constantBase = nodes_[base].op == Op::Number || constantOf(nodes_[base]);
    if (!isOneOf(last(), kClosers) && (constantBase || nodes_[exponent].op != Op::Number)) {
      openExponentEnd_ = at_;
    }
    return add(Op::Power, first, {base, exponent});
  }

  Index primary() {
    if (peek().kind == Kind::Number) return number(take());
    if (peek().kind == Kind::Name) return nameOrCall();
    if (!isOneOf(peek(), kOpeners)) refuseOperand();
    const Token& opener = take();
    const auto inside = nested(&Parser::disjunction);
    close(opener);
    return inside;
  }

  Index number(const Token& token) {
    const double value = std::strtod(token.text.c_str(), nullptr);
    if (std::isinf(value)) throw FormulaError("This number is too large.", token.place);
    return add({.number = value, .text = token.text, .place = token.place});
  }

  Index nameOrCall() {
    const Token& name = take();
    const bool bare = name.quoting == Quoting::None;
    if (!bare || constantOf(nameNode(name))) return add(nameNode(name));
    if (!isOneOf(peek(), kOpeners)) {
      if (!needsBrackets(name.text)) return add(nameNode(name));
      throw FormulaError(typed(name) + " is a function, and needs brackets: " + name.text +
                             "(x), or " + name.text +
                             "(x)^2. A column of that name goes in quotes.",
                         name.place);
    }
    if (name.text == "LOG") {
      throw FormulaError(
          "Spreadsheets take LOG to base 10, and others to base e. Write log10 or ln.", name.place);
    }
    if (const auto* function = findFunction(name.text)) return call(*function);
    throw FormulaError("There is no function " + typed(name) + ". To multiply, write " + name.text +
                           "*(…). A column's name goes in quotes if it has brackets.",
                       name.place);
  }

  Index call(const NamedFunction& function) {
    const auto first = at_ - 1;
    const Token& opener = take();
    std::vector<Index> arguments;
    do {
      arguments.push_back(nested(&Parser::disjunction));
    } while (accept(","));
    close(opener);
    while (takesMany(function) && arguments.size() > 2) {
      const auto pair = add(function.op, first, {arguments.end() - 2, arguments.end()});
      arguments.pop_back();
      arguments.back() = pair;
    }
    if (arguments.size() != function.arity) {
      throw FormulaError(typed(tokens_[first]) + " takes " + usageOf(function) + ", not " +
                             std::to_string(arguments.size()) + "." +
                             (function.op == Op::Ln ? " For base b, write ln(x)/ln(b)." : ""),
                         {tokens_[first].place.begin, last().place.end});
    }
    if (function.op == Op::If) condition(arguments[0]);
    if (function.name == "relu") {
      // max(0, a). The first operand wins a tie, so the slope at 0 is 0, as is the custom.
      arguments.insert(arguments.begin(), add({.text = "0", .place = tokens_[first].place}));
    }
    const auto index = add(function.op, first, arguments);
    nodes_[index].text = function.name;
    return index;
  }

  static bool takesMany(const NamedFunction& function) {
    return function.name == "min" || function.name == "max";
  }

  static std::string usageOf(const NamedFunction& function) {
    if (takesMany(function)) return "2 arguments or more";
    return function.arity == 1 ? "1 argument" : std::to_string(function.arity) + " arguments";
  }

  Index nested(Index (Parser::*part)()) {
    if (++depth_ > kDeepestNesting) {
      throw FormulaError(
          "A formula can be nested " + std::to_string(kDeepestNesting) + " levels deep at most.",
          last().place);
    }
    const auto index = (this->*part)();
    --depth_;
    return index;
  }

  void close(const Token& opener) {
    if (accept(kClosers.substr(kOpeners.find(opener.text[0]), 1))) return;
    if (peek().kind != Kind::End && !peek().is(";")) refuseLeftover();
    throw FormulaError("This bracket is never closed.", opener.place);
  }

  bool isDecimalComma() const {
    return peek().is(",") && last().kind == Kind::Number && peek(1).kind == Kind::Number &&
           last().place.end + 1 == peek(1).place.begin;
  }

  [[noreturn]] void refuseOperand() const {
    if (peek().kind == Kind::End) {
      if (at_ == 0) throw FormulaError("The formula is empty.", peek().place);
      throw FormulaError("Something must follow " + typed(last()) + ".", last().place);
    }
    throw FormulaError("A number or a name is missing before " + typed(peek()) + "." +
                           (peek().is("or") ? " For an absolute value, write abs(x)." : ""),
                       peek().place);
  }

  [[noreturn]] void refuseLeftover() const {
    const Token& token = peek();
    if (isDecimalComma()) {
      throw FormulaError("Write numbers with a decimal point and no commas: 0.5, or 1000.",
                         {last().place.begin, peek(1).place.end});
    }
    if (isOneOf(token, kClosers)) throw FormulaError("Nothing opens this bracket.", token.place);
    if (token.kind == Kind::Number) {
      throw FormulaError(
          "A sign such as * or ^ is missing before " + typed(token) + "." +
              (last().kind == Kind::Name ? " A name with spaces goes in quotes." : ""),
          token.place);
    }
    throw FormulaError(typed(token) + " cannot stand here." +
                           (isOneOf(token, ",;") ? " Conditions are joined by “and” or “or”." : ""),
                       token.place);
  }

  std::string_view source_;
  std::vector<Token> tokens_;
  std::vector<Node> nodes_;
  std::size_t at_ = 0;
  int depth_ = 0;
  bool inDefinitions_ = false;
  // The token after the latest exponent that a reader might take to go on.
  std::size_t openExponentEnd_ = 0;
};

}  // namespace

Formula parseFormula(std::string_view source) { return Parser(source).single(); }

std::vector<Definition> parseDefinitions(std::string_view source) { return Parser(source).list(); }

}  // namespace converge::formula

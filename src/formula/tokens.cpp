#include "formula/tokens.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "formula/names.h"

namespace converge::formula {
namespace {

using Pair = std::pair<std::string_view, std::string_view>;
using Characters = std::u32string_view;

// Longer signs come before those that they begin with.
constexpr auto kSigns = std::to_array<Pair>(
    {{"**", "^"},   {"<=", "<="}, {">=", ">="}, {"==", "=="}, {"!=", "!="}, {"<>", "!="},
     {"&&", "and"}, {"||", "or"}, {"&", "and"}, {"|", "or"},  {"!", "not"}, {"≤", "<="},
     {"≥", ">="},   {"≠", "!="},  {"×", "*"},   {"·", "*"},   {"⋅", "*"},   {"∙", "*"},
     {"∗", "*"},    {"÷", "/"},   {"∕", "/"},   {"⁄", "/"},   {"ˆ", "^"},   {"±", "±"},
     {"+/-", "±"},  {"+/−", "±"}});
constexpr Characters kPlainSigns = U"+*/^()[]{},;<>=";
constexpr Characters kMinuses = U"-−–‐‑";
constexpr Characters kSpaces = U" \t\r\n\u00a0\u2002\u2003\u2009\u200a\u200b\u202f\ufeff";
constexpr Characters kRaisedDigits = U"⁰¹²³⁴⁵⁶⁷⁸⁹";
constexpr std::array<Characters, 3> kQuotes = {U"`", U"\"“”„", U"'‘’"};

bool isOneOf(char32_t character, Characters set) { return set.find(character) != set.npos; }
bool isDigit(char32_t character) { return character >= '0' && character <= '9'; }
bool continuesCharacter(char byte) { return (byte & 0xc0) == 0x80; }

// The world's alphabets, without raised letters (eˣ is no name) and without π (2πr is a product).
bool isLetter(char32_t character) {
  constexpr auto kRanges = std::to_array<std::pair<char32_t, char32_t>>(
      {{'a', 'z'}, {'A', 'Z'}, {0xc0, 0x2af}, {0x300, 0x1cff}, {0x1e00, 0x1fff}, {0x3040, 0xd7ff}});
  if (isOneOf(character, U"×÷π")) return false;
  return isOneOf(character, U"\u00b5ℏℓ\u2126\u212b") ||
         std::ranges::any_of(kRanges, [&](auto range) {
           return character >= range.first && character <= range.second;
         });
}

std::string adviceOn(char32_t character) {
  if (character == '%') return " For a remainder, write mod(a, b).";
  if (character == '\\') return " Write a/b and sqrt(x), not LaTeX.";
  if (character == '.') return " A number is written 0.5, and a product a*b.";
  if (character == U'°') return " Angles are in radians: write 30*pi/180.";
  return " A name that holds it goes in quotes.";
}

class Scanner {
 public:
  explicit Scanner(std::string_view source) : source_(source) {}

  Token next() {
    while (isOneOf(peek(), kSpaces)) skip();
    const auto begin = at_;
    Token token = at_ < source_.size() ? read() : Token{};
    token.place = {begin, at_};
    return token;
  }

 private:
  std::size_t after(std::size_t at) const {
    if (at < source_.size()) ++at;
    while (at < source_.size() && continuesCharacter(source_[at])) ++at;
    return at;
  }

  char32_t peek(int ahead = 0) const {
    auto at = at_;
    for (; ahead > 0; --ahead) at = after(at);
    if (at == source_.size()) return 0;
    const auto lead = static_cast<unsigned char>(source_[at]);
    char32_t character = lead & (0x7fU >> std::countl_one(lead));
    for (const auto end = after(at); ++at < end;) character = character << 6 | (source_[at] & 0x3f);
    return character;
  }

  void skip() { at_ = after(at_); }
  std::string since(std::size_t begin) const {
    return std::string(source_.substr(begin, at_ - begin));
  }

  Token read() {
    const char32_t first = peek();
    if (isDigit(first) || (first == '.' && isDigit(peek(1)))) return number();
    if (isLetter(first)) return name();
    if (isOneOf(peek(isOneOf(first, U"⁻⁺") ? 1 : 0), kRaisedDigits)) return superscript();
    for (const auto quotes : kQuotes) {
      if (isOneOf(first, quotes)) return quotedName(quotes);
    }
    for (const auto& [typed, sign] : kSigns) {
      if (!source_.substr(at_).starts_with(typed)) continue;
      at_ += typed.size();
      hasErrors_ |= sign == "±";
      return {Token::Kind::Sign, std::string(sign)};
    }
    const auto begin = at_;
    skip();
    if (isOneOf(first, U"π√")) return {Token::Kind::Name, first == U'π' ? "π" : "sqrt"};
    if (isOneOf(first, kMinuses)) return {Token::Kind::Sign, "-"};
    if (isOneOf(first, kPlainSigns) || (first == '%' && hasErrors_)) {
      return {Token::Kind::Sign, since(begin)};
    }
    throw FormulaError(cite(since(begin)) + " has no meaning in a formula." + adviceOn(first),
                       {begin, at_});
  }

  std::string digits() {
    const auto begin = at_;
    while (isDigit(peek())) skip();
    return since(begin);
  }

  // Read as arithmetic, 2024-01-31 would be 1992.
  void refuseDate() const {
    constexpr std::string_view kDate = "0000-00-00";
    const auto shape = [](char byte) { return isDigit(byte) ? '0' : byte; };
    if (!std::ranges::equal(source_.substr(at_, kDate.size()), kDate, {}, shape)) return;
    throw FormulaError("A date is written date(2024, 1, 31).", {at_, at_ + kDate.size()});
  }

  Token number() {
    refuseDate();
    auto text = digits();
    if (peek() == '.') {
      skip();
      text += "." + digits();
    }
    const bool negative = isOneOf(peek(1), kMinuses);
    const bool hasSign = negative || peek(1) == '+';
    if (isOneOf(peek(), U"eE") && isDigit(peek(hasSign ? 2 : 1))) {
      skip();
      if (hasSign) skip();
      text += (negative ? "e-" : "e") + digits();
    }
    return {Token::Kind::Number, text};
  }

  Token superscript() {
    std::string text = peek() == U'⁻' ? "-" : "";
    if (isOneOf(peek(), U"⁻⁺")) skip();
    for (; isOneOf(peek(), kRaisedDigits); skip()) {
      text += static_cast<char>('0' + kRaisedDigits.find(peek()));
    }
    return {Token::Kind::Superscript, text};
  }

  // A dot may lie within a name, as in R's Sepal.Length.
  Token name() {
    const auto begin = at_;
    while (isLetter(peek()) || isDigit(peek()) || isOneOf(peek(), U"_₀₁₂₃₄₅₆₇₈₉") ||
           (peek() == '.' && isLetter(peek(1)))) {
      skip();
    }
    const auto word = lowerCase(since(begin));
    if (word == "and" || word == "or" || word == "not") return {Token::Kind::Sign, word};
    return {Token::Kind::Name, since(begin)};
  }

  Token quotedName(Characters quotes) {
    const auto opening = at_;
    skip();
    const auto begin = at_;
    while (at_ < source_.size() && !isOneOf(peek(), quotes)) skip();
    if (at_ == source_.size()) throw FormulaError("This quote is never closed.", {opening, begin});
    auto text = since(begin);
    skip();
    if (text.empty()) {
      throw FormulaError("These quotes are empty. To find empty cells, write missing(name).",
                         {opening, at_});
    }
    return {.kind = Token::Kind::Name,
            .text = std::move(text),
            .quoting = quotes == kQuotes[0] ? Quoting::Backticks : Quoting::Quotes};
  }

  std::string_view source_;
  std::size_t at_ = 0;
  // Only an error can be in per cent.
  bool hasErrors_ = false;
};

}  // namespace

std::vector<Token> tokenise(std::string_view source) {
  Scanner scanner(source);
  std::vector<Token> tokens = {scanner.next()};
  while (tokens.back().kind != Token::Kind::End) tokens.push_back(scanner.next());
  return tokens;
}

std::size_t characterCount(std::string_view text) {
  return text.size() - std::ranges::count_if(text, continuesCharacter);
}

}  // namespace converge::formula

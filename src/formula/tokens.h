#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formula/tree.h"

namespace converge::formula {

struct Token {
  enum class Kind { Number, Superscript, Name, Sign, End };

  Kind kind = Kind::End;
  // Numbers and signs are in plain ASCII, however they were typed: "×" and "**" are "*" and "^".
  std::string text;
  Place place;
  Quoting quoting = Quoting::None;

  bool is(std::string_view sign) const { return kind == Kind::Sign && text == sign; }
};

// Ends with a token of kind End. Throws a FormulaError.
std::vector<Token> tokenise(std::string_view source);

// Counts what a reader would, not bytes.
std::size_t characterCount(std::string_view text);

}  // namespace converge::formula

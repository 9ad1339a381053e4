#include "labs/uncertainty/error-propagation/typed_inputs.h"

#include <algorithm>
#include <cmath>

#include "formula/function.h"
#include "formula/names.h"
#include "formula/parser.h"
#include "formula/tokens.h"
#include "lab/data_formulas.h"
#include "lab/wording.h"

namespace converge::propagation {
namespace {

using formula::FormulaError;

// As products, "0.002 m" and "1.000(2)" would give wrong numbers without a word.
void refuseUnitsAndShorthand(const std::string& text) {
  using Kind = formula::Token::Kind;
  const auto tokens = formula::tokenise(text);
  for (std::size_t i = 1; i < tokens.size(); ++i) {
    const auto& token = tokens[i];
    if (tokens[i - 1].kind == Kind::Number && token.is("(")) {
      throw FormulaError("Write 1.000(2) as 1.000 +- 0.002, and a product with *.", token.place);
    }
    const bool endsNumber = tokens[i - 1].kind == Kind::Number || tokens[i - 1].is(")");
    if (endsNumber && token.kind == Kind::Name && token.text != "pi" && token.text != "π") {
      throw FormulaError(
          "Leave out units, put commas between inputs, and write a product with *, as in "
          "L = 1 +- 0.002, d = (1.5 +- 0.2)*1e-3.",
          token.place);
    }
  }
}

std::size_t readingNamed(const formula::Node& name, const std::vector<formula::Reading>& readings) {
  const auto symbolOfReading = [](const formula::Reading& reading) {
    return formula::symbolOf(reading.name.substr(0, reading.name.find(" (")));
  };
  auto found = std::ranges::find(readings, name.text, &formula::Reading::name);
  if (found == readings.end()) {
    found = std::ranges::find(readings, formula::symbolOf(name.text), symbolOfReading);
  }
  if (found != readings.end()) return found - readings.begin();
  throw FormulaError(quoted(name.text) + " is not an input of this formula that has an error.",
                     name.place);
}

double coefficientOf(const formula::Definition& definition) {
  const formula::Function constant({.body = definition.body});
  const double value = constant.variables().empty() ? constant.value({}) : NAN;
  if (std::abs(value) <= 1) return value;
  throw FormulaError("A correlation is a number from −1 to 1.", definition.body.root().place);
}

}  // namespace

std::string withPlusMinus(std::string text) {
  for (const std::string_view spelling : {"+-", "+−", "+–", "+ -", "-+"}) {
    for (auto at = text.find(spelling); at != text.npos; at = text.find(spelling, at)) {
      text.replace(at, spelling.size(), "± ");
    }
  }
  return text;
}

Definitions inputDefinitions(const std::string& text) {
  refuseUnitsAndShorthand(text);
  auto definitions = columnDefinitions(text);
  for (auto given = definitions.begin(); given != definitions.end(); ++given) {
    const auto repeats = [&](const formula::Definition& earlier) {
      return earlier.name && given->name &&
             formula::symbolOf(earlier.name->text) == formula::symbolOf(given->name->text);
    };
    if (std::none_of(definitions.begin(), given, repeats)) continue;
    throw FormulaError(quoted(given->name->text) + " is given twice.", given->name->place);
  }
  return definitions;
}

Numbers correlationsOf(const std::string& text, const std::vector<formula::Reading>& readings) {
  const std::size_t count = readings.size();
  Numbers matrix(count * count, NAN);
  for (std::size_t i = 0; i < count; ++i) matrix[i * count + i] = 1;
  for (const auto& definition : formula::parseDefinitions(text)) {
    const auto& [name, pair, body] = definition;
    const auto word = name ? formula::symbolOf(formula::lowerCase(name->text)).stem : "";
    if (pair.size() != 2 || (word != "corr" && word != "r" && word != "ρ")) {
      throw FormulaError("This is not a correlation.", name ? name->place : body.root().place);
    }
    const auto i = readingNamed(pair[0], readings);
    const auto j = readingNamed(pair[1], readings);
    if (!std::isnan(matrix[i * count + j])) {
      throw FormulaError("Name each pair of different inputs once.", name->place);
    }
    matrix[i * count + j] = matrix[j * count + i] = coefficientOf(definition);
  }
  std::ranges::replace_if(matrix, [](double entry) { return std::isnan(entry); }, 0);
  return matrix;
}

}  // namespace converge::propagation

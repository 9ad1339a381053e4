#include "lab/parameter.h"

#include <algorithm>
#include <cmath>

#include "lab/formulas.h"
#include "lab/input_error.h"
#include "lab/typed_matrix.h"
#include "lab/wording.h"

namespace converge {
namespace {

template <class Held>
const Held& expect(const Parameter& parameter, const Value& value, const char* kind) {
  const auto* held = std::get_if<Held>(&value.held);
  if (held == nullptr) throw InputError(parameter.key + " must be " + kind + ".");
  return *held;
}

void checkRange(const Parameter& parameter, double value) {
  if (value >= parameter.min && value <= parameter.max) return;
  throw InputError(parameter.key + " must be between " + formatNumber(parameter.min, 10) + " and " +
                   formatNumber(parameter.max, 10) + ", not " + formatNumber(value, 10) + ".");
}

void checkOption(const Parameter& parameter, const std::string& id) {
  if (parameter.option(id) != nullptr) return;
  Names ids;
  for (const auto& option : parameter.options) ids.push_back(option.id);
  throw InputError(parameter.key + " cannot be " + quoted(id) + ". The choices are " +
                   formatList(ids, ids.size()) + ".");
}

void checkShape(const Parameter& parameter, const TypedMatrix& matrix) {
  const auto [fewest, most] = std::minmax(matrix.rows, matrix.columns);
  if (fewest >= parameter.min && most <= parameter.max) return;
  throw InputError(parameter.key + " must have from " + formatNumber(parameter.min) + " to " +
                   formatNumber(parameter.max) + " rows and columns, but it has " +
                   formatCount(matrix.rows, "row") + " and " +
                   formatCount(matrix.columns, "column") + ".");
}

}  // namespace

const Option* Parameter::option(std::string_view id) const {
  const auto found = std::ranges::find(options, id, &Option::id);
  return found == options.end() ? nullptr : &*found;
}

void Parameter::check(const Value& value) const {
  switch (type) {
    case ParameterType::Real:
      return checkRange(*this, expect<double>(*this, value, "a number"));
    case ParameterType::Integer: {
      const double number = expect<double>(*this, value, "a whole number");
      if (number != std::floor(number)) throw InputError(key + " must be a whole number.");
      return checkRange(*this, number);
    }
    case ParameterType::Boolean:
      expect<bool>(*this, value, "true or false");
      return;
    case ParameterType::Choice:
      return checkOption(*this, expect<std::string>(*this, value, "the name of a choice"));
    case ParameterType::Choices:
      for (const auto& id : expect<Names>(*this, value, "a list of choices")) {
        checkOption(*this, id);
      }
      return;
    case ParameterType::Point:
    case ParameterType::Numbers:
      for (const double number : expect<Numbers>(*this, value, "a list of numbers")) {
        checkRange(*this, number);
      }
      return;
    case ParameterType::Text:
    case ParameterType::Column:
      expect<std::string>(*this, value, "a text");
      return;
    case ParameterType::Formula:
      return checkFormula(*this, expect<std::string>(*this, value, "a formula, as one text"));
    case ParameterType::Matrix:
      return checkShape(*this, typedMatrix(expect<std::string>(*this, value, "a text: 2,1;1,3")));
    case ParameterType::Texts:
    case ParameterType::Columns:
      expect<Names>(*this, value, "a list of names");
      return;
  }
}

}  // namespace converge

#include "lab/formulas.h"

#include <algorithm>

#include "formula/latex.h"
#include "formula/parser.h"
#include "formula/tokens.h"
#include "lab/data_formulas.h"
#include "lab/data_parameters.h"
#include "lab/input_error.h"
#include "lab/typed_model.h"
#include "lab/wording.h"

namespace converge {
namespace {

using formula::Definition;
using formula::FormulaError;

Definition functionDefinition(std::string_view text, bool model = false) {
  auto definitions = formula::parseDefinitions(text);
  if (definitions.empty()) throw FormulaError("Type a formula, such as x^2 + y^2.", {});
  if (definitions.size() > 1) {
    throw FormulaError("Only one formula can stand here.", definitions[1].body.root().place);
  }
  const auto& root = definitions[0].body.root();
  if (isCondition(root.op)) {
    throw FormulaError("This is a comparison, and a number is needed.", root.place);
  }
  const auto count =
      formula::Function(model ? withParametersListed(definitions[0]) : definitions[0])
          .variables()
          .size();
  if (count == 0) throw FormulaError("The formula needs a variable, such as x.", root.place);
  if (count > kMostVariables) {
    throw FormulaError("The formula has " + formatCount(count, "variable") + ", and can have " +
                           formatCount(kMostVariables) + " at most.",
                       root.place);
  }
  return std::move(definitions[0]);
}

std::vector<Definition> definitionsIn(FormulaKind kind, std::string_view text) {
  if (kind == FormulaKind::Function || kind == FormulaKind::Model) {
    return {functionDefinition(text, kind == FormulaKind::Model)};
  }
  if (kind == FormulaKind::Columns) return columnDefinitions(text);
  const auto filter = filterCondition(text);
  if (!filter) return {};
  return {{.body = *filter}};
}

Names remarksOnData(const Settings& settings, FormulaKind kind, const std::string& text,
                    const Table& data) {
  Notices notices;
  if (kind == FormulaKind::Columns) {
    noteComputedColumns(withComputedColumns(data, text), notices);
  } else {
    applyFilter(*computedTable(data, settings), text, notices);
  }
  Names remarks;
  for (auto& notice : notices) remarks.push_back(std::move(notice.message));
  return remarks;
}

}  // namespace

formula::Function typedFunction(std::string_view text) {
  return formula::Function(functionDefinition(text));
}

void checkFormula(const Parameter& parameter, std::string_view text) {
  try {
    definitionsIn(parameter.formulaKind, text);
  } catch (const FormulaError& error) {
    refuseFormula(parameter.key, text, error);
  }
}

void refuseFormula(std::string_view key, std::string_view text, const FormulaError& error) {
  const auto before = formula::characterCount(text.substr(0, error.place.begin));
  throw InputError("In " + std::string(key) + ", at character " + formatCount(before + 1) + ": " +
                   error.what());
}

FormulaReview reviewFormula(const Settings& settings, std::string_view key, const std::string& text,
                            const SharedTable& data) {
  const auto kind = settings.parameter(key).formulaKind;
  FormulaReview review;
  try {
    const auto definitions = definitionsIn(kind, text);
    for (const auto& definition : definitions) review.latex.push_back(latexOf(definition));
    if (kind == FormulaKind::Model) {
      review.remarks = {describeModel(definitions[0], data.get())};
    } else if (kind == FormulaKind::Function) {
      const auto variables = typedFunction(text).variables();
      review.remarks = {(variables.size() == 1 ? "Variable: " : "Variables, in order: ") +
                        formatList(variables, kMostVariables) + "."};
    } else if (data) {
      review.remarks = remarksOnData(settings, kind, text, *data);
    } else if (kind == FormulaKind::Columns && !review.latex.empty()) {
      throw FormulaError(kNoDataToComputeFrom, {0, text.size()});
    }
  } catch (const FormulaError& error) {
    review.error = error;
  } catch (const InputError& error) {
    review.error = FormulaError(error.what(), {});
  }
  return review;
}

}  // namespace converge

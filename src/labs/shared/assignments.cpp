#include "labs/shared/assignments.h"

#include <cmath>
#include <utility>

#include "formula/names.h"
#include "formula/parser.h"
#include "lab/formulas.h"

namespace converge {
namespace {

using formula::FormulaError;
using formula::Op;

constexpr const char* kHowToAssign = "Write names and numbers, such as a=1, b=2.5e-3.";

Assignment assignmentOf(const formula::Definition& definition) {
  const auto& body = definition.body;
  if (!definition.name) {
    if (body.root().op != Op::Name) throw FormulaError(kHowToAssign, body.root().place);
    return {body.root().text, NAN};
  }
  Numbers values;
  for (const auto& node : body.nodes) {
    values.push_back(node.op == Op::Name ? formula::constantOf(node).value_or(NAN) : node.number);
  }
  const double value = formula::evaluate(body, values);
  if (!std::isfinite(value)) throw FormulaError(kHowToAssign, body.root().place);
  return {definition.name->text, value};
}

}  // namespace

bool isSameName(std::string_view first, std::string_view second) {
  return formula::symbolOf(first) == formula::symbolOf(second);
}

std::vector<Assignment> parseAssignments(const char* key, const std::string& text) {
  std::vector<Assignment> assignments;
  try {
    for (const auto& definition : formula::parseDefinitions(text)) {
      auto next = assignmentOf(definition);
      for (const auto& earlier : assignments) {
        if (!isSameName(earlier.name, next.name)) continue;
        throw FormulaError(formula::cite(next.name) + " is given twice.",
                           definition.body.root().place);
      }
      assignments.push_back(std::move(next));
    }
  } catch (const FormulaError& error) {
    refuseFormula(key, text, error);
  }
  return assignments;
}

std::string shownName(const std::string& name) {
  const auto symbol = formula::symbolOf(name);
  return symbol.subscript.empty() ? symbol.stem : name;
}

}  // namespace converge

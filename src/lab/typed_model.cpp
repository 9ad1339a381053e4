#include "lab/typed_model.h"

#include <algorithm>

#include "formula/names.h"
#include "formula/row_formula.h"
#include "formula/variables.h"
#include "lab/formulas.h"
#include "lab/wording.h"

namespace converge {

using formula::Definition;
using formula::Node;

Definition withParametersListed(Definition model) {
  if (model.arguments.empty()) return model;
  const auto isListed = [&](const std::string& name) {
    return std::ranges::any_of(model.arguments, [&](const Node& argument) {
      return formula::symbolOf(argument.text) == formula::symbolOf(name);
    });
  };
  for (const auto& name : formula::variablesOf({.body = model.body})) {
    if (!isListed(name)) model.arguments.push_back({.op = formula::Op::Name, .text = name});
  }
  return model;
}

std::string argumentOf(const Definition& model) {
  const auto& listed = model.arguments;
  return listed.empty() || std::ranges::count(listed, "x", &Node::text) > 0 ? "x" : listed[0].text;
}

std::string describeModel(const Definition& model, const Table* data) {
  auto others = formula::variablesOf(withParametersListed(model));
  Names inputs;
  if (std::erase(others, argumentOf(model)) > 0) inputs.push_back(argumentOf(model));
  Names parameters, columns;
  for (const auto& name : others) {
    const bool found =
        data != nullptr && formula::findColumn(*data, {.op = formula::Op::Name, .text = name});
    (found ? columns : parameters).push_back(name);
  }
  if (inputs.empty() && columns.empty() && std::erase(parameters, "t") > 0) inputs = {"t"};

  std::string text;
  const auto say = [&](const char* heading, const Names& names) {
    if (names.empty()) return;
    text += (text.empty() ? "" : " ") + (heading + formatList(names, kMostVariables)) + ".";
  };
  say("A function of ", inputs);
  say(parameters.size() == 1 ? "Parameter: " : "Parameters: ", parameters);
  say("Named like a column: ", columns);
  return text;
}

}  // namespace converge

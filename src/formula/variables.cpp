#include "formula/variables.h"

#include <algorithm>

#include "formula/names.h"
#include "formula/operations.h"

namespace converge::formula {
namespace {

using Names = std::vector<std::string>;

bool holds(const Names& names, std::string_view name) {
  return std::ranges::find(names, symbolOf(name), symbolOf) != names.end();
}

// Whether a word such as "xy" or "sinx" is two names run together.
bool looksLikeProduct(std::string_view word, const Names& variables) {
  constexpr std::size_t kLongestConsidered = 12;
  if (word == "xy" || word == "yx") return true;
  if (word.size() > kLongestConsidered || !greekName(symbolOf(word).stem).empty()) return false;
  const auto isKnown = [&](std::string_view part) {
    return part == "pi" || holds(variables, part);
  };
  for (std::size_t split = 1; split < word.size(); ++split) {
    const auto front = word.substr(0, split);
    const auto back = word.substr(split);
    if (needsBrackets(front) && back.size() == 1) return true;
    if (isKnown(front) && isKnown(back)) return true;
  }
  return false;
}

Names listedVariables(const Definition& definition) {
  Names variables;
  for (const auto& argument : definition.arguments) {
    if (holds(variables, argument.text)) {
      throw FormulaError(cite(argument.text) + " is listed twice.", argument.place);
    }
    variables.push_back(argument.text);
  }
  for (const auto& node : definition.body.nodes) {
    if (node.op != Op::Name || constantOf(node) || holds(variables, node.text)) continue;
    throw FormulaError(cite(node.text) + " is not among the variables listed before “=”.",
                       node.place);
  }
  return variables;
}

void refuseSlips(const Definition& definition, const Names& variables) {
  for (const auto& node : definition.body.nodes) {
    if (node.op != Op::Name || node.quoting != Quoting::None) continue;
    if (definition.name && symbolOf(definition.name->text) == symbolOf(node.text)) {
      throw FormulaError(cite(node.text) + " stands on both sides of “=”.", node.place);
    }
    if (!looksLikeProduct(node.text, variables)) continue;
    throw FormulaError(cite(node.text) +
                           " would be one variable. Write a product as x*y, and a function as "
                           "sin(x). If it is one variable, put it in quotes.",
                       node.place);
  }
}

}  // namespace

std::vector<std::string> variablesOf(const Definition& definition) {
  const auto& nodes = definition.body.nodes;
  if (const auto node = std::ranges::find(nodes, Op::PlusMinus, &Node::op); node != nodes.end()) {
    throw FormulaError("“±” cannot stand here: errors go with inputs and computed columns.",
                       node->place);
  }
  if (!definition.arguments.empty()) return listedVariables(definition);
  Names variables;
  for (const auto& node : definition.body.nodes) {
    if (node.op == Op::Name && !constantOf(node) && !holds(variables, node.text)) {
      variables.push_back(node.text);
    }
  }
  refuseSlips(definition, variables);
  std::ranges::sort(variables, &Symbol::comesBefore, symbolOf);
  return variables;
}

}  // namespace converge::formula

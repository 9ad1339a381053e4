#include <cmath>
#include <utility>

#include "labs/optimization/backprop/lesson.h"

namespace converge::backprop {
namespace {

ResultTable gradientTable(const Lesson& lesson) {
  ResultTable table{"gradient",
                    "The gradient at the starting point",
                    {{"name", "Variable", lesson.graph().function.variables()},
                     {"value", "Value", lesson.start()},
                     {"derivative", "Backpropagation", lesson.gradientOf(lesson.first())},
                     {"finite_difference", "Finite difference", lesson.differences()}}};
  if (lesson.updates() == 0) return table;
  Numbers trained;
  for (std::size_t j = 0; j < lesson.start().size(); ++j)
    trained.push_back(finiteOrUndefined(lesson.latest().value(j)));
  table.columns.push_back({"trained", "Value after training", std::move(trained)});
  return table;
}

ResultTable nodeTable(const Lesson& lesson) {
  const auto& sweep = lesson.first();
  Names names;
  Numbers values;
  Numbers derivatives;
  Numbers trained;
  for (const auto node : lesson.graph().operations) {
    names.push_back(lesson.graph().definition(node));
    values.push_back(finiteOrUndefined(sweep.value(node)));
    derivatives.push_back(sweep.isSettled(node) ? finiteOrUndefined(sweep.derivative(node)) : NAN);
    trained.push_back(finiteOrUndefined(lesson.latest().value(node)));
  }
  ResultTable table{"nodes",
                    "The nodes at the starting point",
                    {{"name", "Node", std::move(names)},
                     {"value", "Value", std::move(values)},
                     {"derivative", "Derivative", std::move(derivatives)}}};
  if (lesson.updates() > 0)
    table.columns.push_back({"trained", "Value after training", std::move(trained)});
  return table;
}

ResultTable chainRuleTable(const Lesson& lesson) {
  const auto& handovers = lesson.first().handovers();
  const auto names = [&](std::size_t Handover::* field) {
    Names column;
    for (const auto& handover : handovers)
      column.push_back(lesson.graph().nodes[handover.*field].name);
    return column;
  };
  const auto numbers = [&](double Handover::* field) {
    Numbers column;
    for (const auto& handover : handovers) column.push_back(finiteOrUndefined(handover.*field));
    return column;
  };
  return {"chain_rule",
          "The way back, edge by edge",
          {{"from", "From", names(&Handover::node)},
           {"to", "To", names(&Handover::operand)},
           {"upstream", "Upstream", numbers(&Handover::upstream)},
           {"local", "× local", numbers(&Handover::local)},
           {"downstream", "= downstream", numbers(&Handover::downstream)}}};
}

}  // namespace

std::vector<ResultTable> Lesson::tables(std::size_t /*maxRows*/) const {
  return {gradientTable(*this), nodeTable(*this), chainRuleTable(*this)};
}

}  // namespace converge::backprop

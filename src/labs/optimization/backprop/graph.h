#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formula/function.h"

namespace converge::backprop {

struct GraphNode {
  formula::Op op = formula::Op::Number;
  // Earlier nodes.
  std::vector<std::size_t> operands;
  // Of a part that holds no variable.
  std::optional<double> constant;
  // The variable, or v₁, v₂ … for an operation.
  std::string name;
  // The operator or the function.
  std::string symbol;
  // The part of the formula, as it was typed.
  std::string text;
};

// A formula in which each variable and each repeated part is a single node. The variables come
// first, in their order, and every node follows its operands.
struct ComputationGraph {
  explicit ComputationGraph(formula::Function typed);

  std::size_t variables() const { return function.variables().size(); }
  // "a × b", with the operands called by these names.
  std::string definition(std::size_t node, std::span<const std::string> operandNames) const;
  // "v₂ = v₁ × y"
  std::string definition(std::size_t node) const;

  formula::Function function;
  std::vector<GraphNode> nodes;
  // The nodes that are neither variables nor constants.
  std::vector<std::size_t> operations;
  std::size_t output = 0;

 private:
  // The place of this node, or of its twin.
  std::size_t add(GraphNode node);
};

// What one node handed back to one of its operands.
struct Handover {
  std::size_t node, operand;
  // The operand's place among those of the node.
  std::size_t slot;
  double upstream, local, downstream;
};

// Backpropagation at one point: values forward and then derivatives back, a node at a time.
class Sweep {
 public:
  // The graph must outlive the sweep.
  Sweep(const ComputationGraph& graph, std::span<const double> point);

  void step();
  void finish();
  bool isForwardDone() const { return steps_ >= graph_->operations.size(); }
  // A result that is not a finite number has no derivatives.
  bool hasFailed() const;
  bool isDone() const { return hasFailed() || steps_ == 2 * graph_->operations.size(); }
  bool hasTurned() const { return steps_ > graph_->operations.size(); }
  // The node of the last step.
  std::optional<std::size_t> active() const;

  bool hasValue(std::size_t node) const;
  double value(std::size_t node) const { return values_[node]; }
  // Whether any node has handed it a derivative yet, and whether all have.
  bool hasDerivative(std::size_t node) const;
  bool isSettled(std::size_t node) const;
  // Of the output by the node: the sum of what has been handed to it.
  double derivative(std::size_t node) const { return derivatives_[node]; }
  const std::vector<Handover>& handovers() const { return handovers_; }
  // A node that counts, and sits just on a corner or a jump.
  std::optional<std::size_t> kink() const;

 private:
  std::array<double, 3> operandValues(std::size_t node) const;
  void handBack(std::size_t node);

  const ComputationGraph* graph_;
  std::vector<double> values_, derivatives_;
  // False in a branch that max, min or if did not take.
  std::vector<bool> counts_;
  std::vector<Handover> handovers_;
  std::size_t steps_ = 0;
};

}  // namespace converge::backprop

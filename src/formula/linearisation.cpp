#include "formula/linearisation.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace converge::formula {

Linearisation::Linearisation(LinkedFormula linked, const Table& table)
    : linked_(std::move(linked)),
      rows_(linked_.formula, table),
      values_(linked_.formula.nodes.size()),
      adjoints_(values_.size()),
      terms_(linked_.readings.size()) {}

void Linearisation::goTo(std::size_t row) {
  std::ranges::copy(rows_.nodeValues(row), values_.begin());
  pullBack();
  for (std::size_t i = 0; i < terms_.size(); ++i) {
    const auto k = readings()[i].node;
    const Node& node = linked_.formula.nodes[k];
    const double unit = node.text.empty() ? 1 : std::abs(values_[k]) / 100;
    const double error = unit * values_[node.operands[1]];
    terms_[i] = {values_[k], error >= 0 ? error : NAN, adjoints_[k]};
  }
}

// Reverse mode. A zero stops the flow, so that a branch that is not taken cannot spoil it.
void Linearisation::pullBack() {
  std::ranges::fill(adjoints_, 0);
  adjoints_.back() = 1;
  for (auto k = values_.size(); k-- > 0;) {
    const Node& node = linked_.formula.nodes[k];
    if (adjoints_[k] == 0 || node.arity == 0) continue;
    const auto slopes =
        partialsOf(node.op, values_[node.operands[0]], values_[node.operands[1]], values_[k]).first;
    for (std::size_t i = 0; i < node.arity; ++i) {
      if (slopes[i] != 0) adjoints_[node.operands[i]] += adjoints_[k] * slopes[i];
    }
  }
}

double Linearisation::error() const {
  double sum = 0;
  for (const auto& term : terms_) sum = std::hypot(sum, term.contribution());
  return std::isfinite(sum) && std::isfinite(value()) ? sum : NAN;
}

double Linearisation::valueWith(std::span<const double> shifts) const {
  auto& values = shiftedValues_ = values_;
  // Readings are in the order of their nodes.
  std::size_t next = 0;
  for (std::size_t k = 0; k < values.size(); ++k) {
    const Node& node = linked_.formula.nodes[k];
    const auto [a, b, c] = node.operands;
    if (next < shifts.size() && readings()[next].node == k) {
      values[k] += shifts[next++];
    } else if (node.arity > 0) {
      values[k] = apply(node.op, values[a], values[b], values[c]);
    }
  }
  return values.back();
}

bool Linearisation::isNearlyLinear() const {
  constexpr double kShareOfError = 0.25;
  constexpr double kRounding = 1e-12;
  const double allowed = kShareOfError * error() + kRounding * std::abs(value());
  shifts_.assign(terms_.size(), 0);
  for (std::size_t i = 0; i < terms_.size(); ++i) {
    if (!(terms_[i].error > 0)) continue;
    for (const double side : {-1.0, 1.0}) {
      shifts_[i] = side * terms_[i].error;
      const double miss = valueWith(shifts_) - value() - side * terms_[i].contribution();
      if (!(std::abs(miss) <= allowed)) return false;
    }
    shifts_[i] = 0;
  }
  return true;
}

}  // namespace converge::formula

#pragma once

#include "formula/function.h"
#include "lab/parameter.h"
#include "numerics/fitting/fit_problem.h"

namespace converge {

// A formula as a curve, with its variables sorted into parameters and inputs.
class FormulaCurve : public fitting::Curve {
 public:
  FormulaCurve(formula::Formula body, const Names& parameters, const Names& inputs)
      : function_(definitionOf(std::move(body), parameters, inputs)) {}

  double value(std::span<const double> arguments) const override {
    return function_.value(arguments);
  }
  void gradient(std::span<const double> arguments, std::span<double> slopes) const override {
    function_.gradient(arguments, slopes);
  }
  const formula::Function& function() const { return function_; }

 private:
  static formula::Definition definitionOf(formula::Formula body, Names names, const Names& more) {
    names.insert(names.end(), more.begin(), more.end());
    formula::Definition definition{.body = std::move(body)};
    for (auto& name : names) {
      definition.arguments.push_back({.op = formula::Op::Name, .text = std::move(name)});
    }
    return definition;
  }

  formula::Function function_;
};

}  // namespace converge

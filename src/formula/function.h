#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formula/operations.h"
#include "formula/tree.h"

namespace converge::formula {

// A formula as a function of its variables, with exact derivatives. No call allocates, except
// `fault`; in return, an object serves one thread.
class Function {
 public:
  using Point = std::span<const double>;

  // Throws a FormulaError.
  explicit Function(const Definition& definition);

  const Formula& formula() const { return formula_; }
  // As first spelt, in the order of a point's coordinates.
  const std::vector<std::string>& variables() const { return variables_; }

  // Outside the domain, the value is not finite and the derivatives are NaN.
  double value(Point at) const;
  void gradient(Point at, std::span<double> slopes) const;
  // All n × n entries.
  void hessian(Point at, std::span<double> curvatures) const;
  // Why the value is not finite.
  std::optional<Fault> fault(Point at) const;

 private:
  struct Input {
    std::size_t node;
    std::size_t variable;
  };
  // The derivatives that one node carries. The last two are along the direction of a Hessian's row.
  struct Flow {
    bool varies = false;
    Partials partials;
    double adjoint = 0;
    double tangent = 0;
    double adjointTangent = 0;
  };

  bool pullBack(Point at) const;
  void pullBackTangent(std::size_t variable) const;
  double sumFor(std::size_t variable, double Flow::* part) const;
  double times(double a, double b) const;
  double limit(Point at, std::size_t along, std::optional<std::size_t> second) const;

  Formula formula_;
  std::vector<std::string> variables_;
  std::vector<Input> inputs_;
  mutable std::vector<double> values_;
  mutable std::vector<Flow> flows_;
  mutable std::vector<double> nudged_;
  // The chain rule has met 0 × ∞.
  mutable bool indeterminate_ = false;
};

}  // namespace converge::formula

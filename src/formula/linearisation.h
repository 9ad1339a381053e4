#pragma once

#include <optional>
#include <span>
#include <vector>

#include "formula/readings.h"
#include "formula/row_formula.h"

namespace converge::formula {

// How a result depends on its readings, one row at a time. The table must outlive it.
class Linearisation {
 public:
  struct Term {
    double value = 0;
    // NaN where it is missing or negative.
    double error = 0;
    // The derivative of the result by this reading.
    double slope = 0;

    // slope × error. An exact reading, or one without effect, gives 0 whatever the other factor.
    double contribution() const { return slope == 0 || error == 0 ? 0 : slope * error; }
  };

  Linearisation(LinkedFormula linked, const Table& table);

  const std::vector<Reading>& readings() const { return linked_.readings; }

  // The members below describe the row of the latest call.
  void goTo(std::size_t row);
  double value() const { return values_.back(); }
  // One for each reading.
  const std::vector<Term>& terms() const { return terms_; }
  // Why the value is not finite.
  std::optional<Fault> fault() const { return findFault(linked_.formula, values_); }
  // The contributions in quadrature. NaN where the value or one of them is not finite.
  double error() const;
  // The result with each reading moved by its shift.
  double valueWith(std::span<const double> shifts) const;
  // Whether moving any one reading by its error changes the result much as its slope says.
  bool isNearlyLinear() const;

 private:
  void pullBack();

  LinkedFormula linked_;
  RowFormula rows_;
  std::vector<double> values_;
  std::vector<double> adjoints_;
  std::vector<Term> terms_;
  mutable std::vector<double> shiftedValues_;
  mutable std::vector<double> shifts_;
};

}  // namespace converge::formula

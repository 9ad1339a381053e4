#pragma once

#include <string>
#include <vector>

#include "data/table.h"
#include "formula/linearisation.h"
#include "lab/marks.h"

// From the definitions that `columnDefinitions` gives to columns, and to their errors.

namespace converge {

using Definitions = std::vector<formula::Definition>;

inline constexpr const char* kNonlinearErrors = "errors-nonlinear";
inline constexpr const char* kPlusThenMinus = "plus-then-minus";

// "T2 (s²)" has "T2_error (s²)", a name by which the labs that fit will find it.
std::string errorName(std::string name);

// The x of "x ± dx"; null for any other formula.
const formula::Node* measuredColumn(const formula::Formula& body);

// A column that depends on a reading is followed by its errors. Throws a FormulaError.
void addComputedColumns(Table& table, const Definitions& definitions, formula::Readings& readings);

// The names that they would have, as far as the definitions suit the table.
Names computedColumnNames(Table table, const Definitions& definitions);

// The table before these definitions were applied to it.
Table withoutComputedColumns(const Table& table, const Definitions& definitions);

// Gathers what should be said about a result's errors, from one row after another.
class ErrorRemarks {
 public:
  // For the row that the result is at.
  void check(const formula::Linearisation& result, std::uint32_t row);
  std::vector<Column::Remark> about(const std::string& name,
                                    const formula::Linearisation& result) const;

 private:
  Rows undefined_;
  Rows nonlinear_;
};

// Empty unless the formula uses "log".
std::string remarkOnLog(const formula::Formula& body);

}  // namespace converge

#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "data/table.h"
#include "formula/operations.h"
#include "formula/tree.h"

namespace converge::formula {

// The column of exactly that name, or else the only one that differs just in spelling or a unit.
// Null if there is none, or the node is no name. Throws a FormulaError if there are several.
const Column* findColumn(const Table& table, const Node& name);

// A formula whose names are columns of a table. The table must outlive it.
class RowFormula {
 public:
  // Throws a FormulaError for a name that is no column, and for text used as a number.
  RowFormula(Formula formula, const Table& table);

  // NaN where a value that the result depends on is missing.
  double value(std::size_t row) const;
  std::vector<double> values() const;
  // The value of each node, until the next call.
  std::span<const double> nodeValues(std::size_t row) const;
  // Why the value is not finite; empty if that is for want of a value.
  std::optional<Fault> fault(std::size_t row) const;

 private:
  struct Input {
    std::size_t node;
    const Column* column;
    // For a column of text: the number that stands for each of its levels.
    std::vector<double> levels;
  };

  bool bindTexts(std::size_t left, std::size_t right);
  void bindText(std::size_t node, const Column& column, const Column& against);
  void bindNumber(std::size_t node, const Node& parent);

  Formula formula_;
  const Table* table_;
  std::vector<Input> inputs_;
  mutable std::vector<double> values_;
};

}  // namespace converge::formula

#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "data/table.h"
#include "formula/tree.h"

namespace converge::formula {

// A column or a number with an error, as in "x ± dx". Different readings are independent.
struct Reading {
  std::string name;
  // Its PlusMinus node.
  std::uint32_t node = 0;
  // A number, whose error therefore moves all rows together.
  bool sharedByRows = false;
};

// A formula in which each reading is one node, however often and through however many computed
// columns it is used.
struct LinkedFormula {
  Formula formula;
  std::vector<Reading> readings;
};

// Follows a series of definitions, so that each is written in terms of the original readings. That
// is what keeps the correlation between two results that share one.
class Readings {
 public:
  // The table has a column for each earlier definition. Throws a FormulaError.
  LinkedFormula link(const Definition& definition, const Table& table);

  // The columns that have been used without errors.
  const std::set<std::string>& exactColumns() const { return exact_; }

 private:
  struct Link {
    std::uint32_t node = 0;
    // As typed after "±"; empty for a computed column.
    std::string error;
  };

  std::uint32_t use(const Column& column, std::uint32_t name);
  std::uint32_t measure(const Definition& definition, const Node& typed, std::uint32_t node,
                        const Table& table);
  LinkedFormula formulaFor(std::uint32_t root) const;

  // The nodes of all definitions so far.
  Formula all_;
  std::vector<Reading> readings_;
  std::map<std::string, Link> links_;
  std::set<std::string> exact_;
};

}  // namespace converge::formula

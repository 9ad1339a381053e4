#pragma once

#include <string>
#include <vector>

#include "lab/lab.h"
#include "numerics/probability/law.h"

// Where the values of a lab on probability come from: a stock law, or a column.

namespace converge::probability {

inline constexpr const char* kLawKey = "law";

struct LawChoice {
  std::string initial;
  std::vector<Condition> shownWhen;
  // Set whenever another law is chosen.
  Values implies;
  // Laws that the lab makes itself.
  std::vector<Option> moreOptions;
};

// Appends the choice of a law, and the parameters of each.
void addLawParameters(std::vector<Parameter>& parameters, const LawChoice& choice);
SharedLaw chosenLaw(const Settings& settings);

// The parameter `x`.
Parameter valuesParameter(std::vector<Condition> shownWhen);

struct ColumnValues {
  Numbers values;
  Rows rows;
  std::string title;
  // The column that was chosen, and the rows that were left out.
  Report remarks;
};

// Refuses fewer values than `least` or more than `most`, and a constant column.
ColumnValues chosenValues(const Inputs& inputs, std::size_t least, std::size_t most);

}  // namespace converge::probability

#pragma once

#include <string>
#include <vector>

#include "lab/columns.h"

namespace converge {

// A column read as trials that succeed or fail.
struct Successes {
  const Column* column = nullptr;
  std::string name;  // of the value that counts as a success
  double successes = 0;
  double trials = 0;
  // Empty where the table has a row and a count for each outcome.
  std::vector<bool> ofTrial;
};

// Names the value that counts as a success.
Parameter successParameter(const char* label, std::vector<Condition> shownWhen);

// Reads the column `x` by that parameter, and says what was counted.
Successes readSuccesses(const Table& table, const Settings& settings, Notices& notices);

}  // namespace converge

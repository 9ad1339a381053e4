#pragma once

#include <string>
#include <vector>

#include "lab/report.h"
#include "numerics/counting/big_integer.h"

// Whole numbers of any size, reported so that none is rounded unawares. Tables hold them as text.

namespace converge {

struct ExactCount {
  std::string key;
  std::string label;
  BigInteger value;
  std::string help;
};

using ExactCounts = std::vector<ExactCount>;

// "2,598,960", or "about 8.066×10⁶⁷ (68 digits)" where a sentence has no room for them all.
std::string formatExact(const BigInteger& value);

// "8.066×10⁶⁷", for a number that may be too large for a double.
std::string formatFromLog10(double log10, int significantDigits = 4);

// Adds a metric for each. One that the page would round is kept off it, and one that a double would
// round is undefined; a notice then points to the table of countsTable.
void addCounts(Report& report, const ExactCounts& counts);

// The table `counts`: each key, with all its digits.
ResultTable countsTable(const ExactCounts& counts);

}  // namespace converge

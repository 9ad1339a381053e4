#pragma once

#include <array>
#include <string>

#include "lab/lab.h"
#include "numerics/inference/significance.h"

namespace converge::hypothesis_tests {

using namespace inference;

// Below it, steps on the way to a tail can underflow.
inline constexpr double kLeastExactP = 1e-240;

struct Sample {
  std::string name;
  // Both are empty where only a summary was typed.
  Numbers values;
  Rows rows;
};

// What is asked, and of which data.
struct Question {
  Hypothesis hypothesis;
  Evidence evidence;
  bool paired = false;
  std::array<Sample, 2> samples;
  std::string quantity = "value";
  // What H₀ is about, as it stands in a sentence: "the mean of “mass”".
  std::string subject;
  Names rowNames, columnNames;
  Notices notices;
  std::vector<ControlHint> hints;

  Test test() const { return hypothesis.test; }
  std::string cellName(std::size_t cell) const;
};

Question questionOf(const Inputs& inputs);

// The one number of a list, or NaN if it is empty.
double singleNumber(const Settings& settings, const char* key);

// The id of the test that suits the table and the columns named.
std::string suitableTest(const Table& table, const Settings& settings);

// These fill in the evidence and its names.
void readSamples(const Table& table, const Settings& settings, Question& question);
void readCounts(const Table& table, const Settings& settings, Question& question);

// Where the test is undefined, or what it assumes does not hold.
Notices assumptionNotices(const Question& question, const Outcome& outcome);

}  // namespace converge::hypothesis_tests

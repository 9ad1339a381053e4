#pragma once

#include <array>
#include <optional>
#include <string>

#include "lab/columns.h"
#include "labs/inference/hypothesis-tests/question.h"

namespace converge::hypothesis_tests {

// How plainly a column sorts rows into groups, rather than measuring something.
enum class Labelling { None, Possible, Plain };

Labelling labellingOf(const Column& column);

enum class Wanted { One, Two, Pairs, WhatSuits };

// The measurements, and a second sample or a label. Either is null where the table has none.
struct Picked {
  const Column* x = nullptr;
  const Column* y = nullptr;
};

// Why the rows of the table cannot be observations; null if they can.
const char* layoutFault(const Table& table);

Picked pickColumns(const Table& table, const Settings& settings, Wanted wanted, Notices& notices);

// Text in which some value comes more than once.
bool repeatsTexts(const Column& column);

// The id of the χ² test for a table that plainly holds counts; otherwise null.
const char* testForCounts(const Table& table, const Settings& settings);

std::string inLowerCase(std::string text);

using TwoSamples = std::array<Sample, 2>;

// "before" and "after", or "pre" and "post", in either order.
bool namesOccasions(const std::string& first, const std::string& second);

// Two groups, put in step by a column that says whom each row is of. A value without a partner
// stands beside NaN.
struct Matching {
  const Column* subjects;
  TwoSamples samples;
};

std::optional<Matching> matchSubjects(const Table& table, const Picked& picked,
                                      const TwoSamples& groups);

// Why two samples that are in step seem to be pairs; empty if they do not.
std::string signOfPairing(const TwoSamples& samples);

}  // namespace converge::hypothesis_tests

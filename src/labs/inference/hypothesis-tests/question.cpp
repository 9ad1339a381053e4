#include "labs/inference/hypothesis-tests/question.h"

#include <algorithm>
#include <cmath>

#include "lab/input_error.h"
#include "lab/typed_matrix.h"
#include "lab/wording.h"
#include "labs/shared/successes.h"

namespace converge::hypothesis_tests {
namespace {

Test testNamed(const std::string& id) {
  constexpr std::pair<const char*, Test> kTests[] = {{"z", Test::Z},
                                                     {"proportion", Test::Proportion},
                                                     {"pooled", Test::Pooled},
                                                     {"welch", Test::Welch},
                                                     {"variance", Test::Variance},
                                                     {"f", Test::F},
                                                     {"goodness-of-fit", Test::GoodnessOfFit},
                                                     {"independence", Test::Independence}};
  for (const auto& [name, test] : kTests) {
    if (id == name) return test;
  }
  return Test::T;
}

const Numbers& exactly(std::size_t count, const Settings& settings, const char* key) {
  const auto& numbers = settings.numbers(key);
  if (numbers.size() == count) return numbers;
  throw InputError(quoted(settings.parameter(key).label) + " needs " +
                   formatCount(count, "number") + ", not " + formatCount(numbers.size()) +
                   ". Commas set numbers apart, so write decimals with a point.");
}

Hypothesis hypothesisOf(Test test, const Settings& settings) {
  const auto& side = settings.text("alternative");
  Hypothesis hypothesis{test,
                        side == "less"      ? Alternative::Less
                        : side == "greater" ? Alternative::Greater
                                            : Alternative::TwoSided,
                        settings.number("alpha")};
  if (test == Test::Z) hypothesis.knownDeviation = singleNumber(settings, "sigma");
  if (test == Test::Proportion) {
    hypothesis.value = settings.number("p_0");
  } else if (isAboutSpread(test)) {
    hypothesis.value = test == Test::F ? 1 : exactly(1, settings, "variance_0")[0];
  } else if (!isAboutCounts(test)) {
    hypothesis.value = exactly(1, settings, "mu_0")[0];
  }
  return hypothesis;
}

Names numbered(const std::string& prefix, std::size_t count) {
  Names names;
  for (std::size_t i = 1; i <= count; ++i) names.push_back(prefix + std::to_string(i));
  return names;
}

void takeTypedCounts(const Settings& settings, Question& question) {
  auto& counts = question.evidence.counts;
  if (question.test() == Test::GoodnessOfFit) {
    counts = {settings.numbers("counts"), settings.numbers("counts").size()};
    question.columnNames = numbered("", counts.columns);
    return;
  }
  const auto matrix = typedMatrix(settings.text("table"));
  counts = {matrix.values, static_cast<std::size_t>(matrix.columns)};
  question.rowNames = numbered("row ", counts.rows());
  question.columnNames = numbered("column ", counts.columns);
  question.subject = "rows and columns";
}

Summary typedSummary(const Settings& settings, const Hypothesis& hypothesis) {
  const double n = settings.number("n");
  if (hypothesis.test == Test::Proportion) {
    if (settings.number("successes") > n) throw InputError("There are more successes than trials.");
    return {n, settings.number("successes") / n, NAN};
  }
  if (hypothesis.test == Test::Variance) {
    return {n, NAN, n > 1 ? std::sqrt(exactly(1, settings, "variance")[0]) : NAN};
  }
  const bool estimated = n > 1 && std::isnan(hypothesis.knownDeviation);
  return {n, exactly(1, settings, "mean")[0], estimated ? exactly(1, settings, "sd")[0] : NAN};
}

Summary typedOneOfTwo(const Settings& settings, Test test, std::size_t which) {
  const double n = exactly(2, settings, "sizes")[which];
  if (n != std::floor(n)) throw InputError("The sizes of the samples must be whole numbers.");
  if (test == Test::F) {
    return {n, NAN, n > 1 ? std::sqrt(exactly(2, settings, "variances")[which]) : NAN};
  }
  return {n, exactly(2, settings, "means")[which],
          n > 1 ? exactly(2, settings, "sds")[which] : NAN};
}

void takeTyped(const Settings& settings, Question& question) {
  if (!settings.text("x").empty() || !settings.text("y").empty()) {
    throw InputError("x and y name columns, but no data is loaded.");
  }
  const auto test = question.test();
  if (isAboutCounts(test)) return takeTypedCounts(settings, question);
  if (comparesTwo(test)) {
    question.samples = {Sample{"sample 1"}, Sample{"sample 2"}};
    question.evidence = {typedOneOfTwo(settings, test, 0), typedOneOfTwo(settings, test, 1)};
  } else {
    question.samples[0].name = question.paired ? "the differences" : "the sample";
    if (!question.paired)
      question.subject =
          test == Test::Variance ? "the variance of the population" : "the mean of the population";
    question.evidence.x = typedSummary(settings, question.hypothesis);
  }
  if (test == Test::Proportion) question.subject = "the proportion of successes";
  if (!std::isnan(question.hypothesis.knownDeviation)) {
    question.hints.push_back({.key = "sd", .idle = true});
  }
}

void readProportion(const Table& table, const Settings& settings, Question& question) {
  const auto read = readSuccesses(table, settings, question.notices);
  question.evidence.x = {read.trials, read.successes / read.trials, NAN};
  question.samples[0].name = quoted(read.column->name);
  question.subject = "the proportion of " + quoted(read.name) + " in " + quoted(read.column->name);
  question.hints.push_back({"x", read.column->name});
}

void readTable(const Table& table, const Settings& settings, Question& question) {
  const auto test = question.test();
  if (isAboutCounts(test)) return readCounts(table, settings, question);
  if (!comparesTwo(test) && !question.paired) {
    if (!settings.text("y").empty()) {
      throw InputError(
          "This test takes one sample, x. Leave y empty, or compare the two by a "
          "Welch, pooled, paired or F test.");
    }
    question.hints.push_back({.key = "y", .idle = true});
  }
  if (test == Test::Proportion) return readProportion(table, settings, question);
  readSamples(table, settings, question);
}

void checkCounts(const CountTable& counts) {
  for (const double count : counts.cells) {
    if (count >= 0 && count <= 1e12 && count == std::floor(count)) continue;
    throw InputError(
        "Counts are whole numbers from 0 to 10¹², not shares or measurements such as " +
        formatNumber(count, 6) + ".");
  }
  if (counts.total() == 0) throw InputError("Nothing has been counted.");
}

void takeShares(const Settings& settings, Question& question) {
  const auto categories = question.evidence.counts.columns;
  auto& shares = question.hypothesis.shares;
  if (!settings.numbers("expected").empty())
    shares.cells = exactly(categories, settings, "expected");
  question.subject = shares.cells.empty() ? "equal shares" : "the expected shares";
  shares.cells.resize(categories, 1);
  shares.columns = categories;
  if (std::ranges::min(shares.cells) <= 0) throw InputError("Expected shares must be above 0.");
  question.hypothesis.fitted = settings.integer("fitted");
  if (question.hypothesis.fitted == 0) return;
  if (question.hypothesis.fitted + 2 > static_cast<double>(categories)) {
    throw InputError("With so many fitted parameters, " + formatCount(categories) +
                     " categories leave no degree of freedom.");
  }
  question.notices.push_back(
      {"not-repeated", "No experiments are simulated, since each would need your fit anew."});
}

// A last row and a last column that both add up the others are totals beyond doubt.
void dropTotals(Question& question) {
  auto& counts = question.evidence.counts;
  if (!counts.lastRowIsTotal() || !counts.lastColumnIsTotal()) return;
  Numbers cells;
  for (std::size_t i = 0; i + counts.columns < counts.cells.size(); ++i) {
    if ((i + 1) % counts.columns != 0) cells.push_back(counts.cells[i]);
  }
  counts = {cells, counts.columns - 1};
  question.rowNames.pop_back();
  question.columnNames.pop_back();
  question.notices.push_back(
      {"totals-left-out", "The last row and the last column hold totals, and are left out."});
}

// They have no expected counts, and carry no degrees of freedom.
void dropEmptyLines(Question& question) {
  auto& counts = question.evidence.counts;
  const auto [ofRows, ofColumns] = std::pair{counts.rowTotals(), counts.columnTotals()};
  Numbers cells;
  for (std::size_t i = 0; i < counts.cells.size(); ++i) {
    if (ofRows[i / counts.columns] * ofColumns[i % counts.columns] > 0) {
      cells.push_back(counts.cells[i]);
    }
  }
  Names dropped;
  const auto kept = [&](const Names& names, const Numbers& totals) {
    Names left;
    for (std::size_t i = 0; i < names.size(); ++i) {
      (totals[i] > 0 ? left : dropped).push_back(names[i]);
    }
    return left;
  };
  question.rowNames = kept(question.rowNames, ofRows);
  question.columnNames = kept(question.columnNames, ofColumns);
  counts = {cells, question.columnNames.size()};
  if (dropped.empty()) return;
  question.notices.push_back(
      {"empty-categories", "Left out as empty: " + formatList(dropped) + "."});
}

std::string subjectOf(const Question& question) {
  const auto& [x, y] = question.samples;
  if (question.test() == Test::F) return "the variance of " + x.name + " over that of " + y.name;
  if (comparesTwo(question.test())) return "the mean of " + x.name + " minus that of " + y.name;
  return (question.test() == Test::Variance ? "the variance of " : "the mean of ") + x.name;
}

}  // namespace

std::string Question::cellName(std::size_t cell) const {
  const auto& column = columnNames[cell % columnNames.size()];
  return rowNames.empty() ? column : rowNames[cell / columnNames.size()] + ", " + column;
}

double singleNumber(const Settings& settings, const char* key) {
  return settings.numbers(key).empty() ? NAN : exactly(1, settings, key)[0];
}

Question questionOf(const Inputs& inputs) {
  const auto& settings = inputs.settings;
  auto id = settings.text("test");
  if (id == "auto") id = inputs.data ? suitableTest(*inputs.data, settings) : "welch";
  Question question{.hypothesis = hypothesisOf(testNamed(id), settings), .paired = id == "paired"};
  if (inputs.data) {
    readTable(*inputs.data, settings, question);
  } else {
    takeTyped(settings, question);
  }
  if (isAboutCounts(question.test())) {
    checkCounts(question.evidence.counts);
    question.hints.push_back({.key = "alternative", .idle = true});
  }
  if (question.test() == Test::GoodnessOfFit) takeShares(settings, question);
  if (question.test() == Test::Independence) {
    dropTotals(question);
    dropEmptyLines(question);
  }
  if (question.subject.empty()) question.subject = subjectOf(question);
  return question;
}

}  // namespace converge::hypothesis_tests

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/inference/hypothesis-tests/samples.h"
#include "labs/shared/column_kinds.h"
#include "numerics/statistics/moments.h"

namespace converge::hypothesis_tests {
namespace {

bool splitsRows(const Column& x, const Column& y, const Settings& settings, Question& question) {
  if (y.isText()) return true;
  if (settings.text("layout") != "auto") return settings.text("layout") == "labels";
  const auto labelling = labellingOf(y);
  if (labelling == Labelling::None) return false;
  // Two columns of 0 and 1 may as well be two samples.
  if (labelling == Labelling::Plain && labellingOf(x) != Labelling::Plain) return true;
  if (question.paired) return false;
  question.notices.push_back({"label-guessed",
                              quoted(y.name) + " has so few values that it was taken as a label. "
                                               "If it is a second sample, change “Columns hold”.",
                              true});
  return true;
}

// Missing values stay, as NaN, so that pairs keep in step.
void splitByLabel(const Column& x, const Column& label, const Rows& rows, Question& question) {
  const auto classes = classesOf(label, rows);
  if (classes.names.size() != 2) {
    throw InputError("This test compares two groups, but " + quoted(label.name) + " has " +
                     formatCount(classes.names.size()) + " (" + formatList(classes.names) +
                     "). Keep two of them with a filter, or choose another column or test." +
                     (label.isText() ? "" : " If it is a second sample, change “Columns hold”."));
  }
  auto& samples = question.samples;
  for (std::size_t i = 0; i < rows.size(); ++i) samples[classes.ofRow[i]].rows.push_back(rows[i]);
  for (std::size_t i = 0; i < 2; ++i) {
    samples[i].name = quoted((label.isText() ? "" : label.name + " ") + classes.names[i]);
    samples[i].values = x.gather(samples[i].rows);
  }
  question.notices.push_back({"groups", quoted(x.name) + " is split by " + quoted(label.name) +
                                            ": " + samples[0].name + " comes first and " +
                                            samples[1].name + " second."});
}

// Returns the size of the rounding errors in the differences.
double takeDifferences(Question& question) {
  auto& [x, y] = question.samples;
  if (x.values.size() != y.values.size()) {
    throw InputError("Pairs need groups of one size, but " + x.name + " has " +
                     formatCount(x.values.size(), "row") + " and " + y.name + " has " +
                     formatCount(y.values.size()) + ".");
  }
  double largest = 0;
  for (std::size_t i = 0; i < x.values.size(); ++i) {
    const double size = std::abs(x.values[i]) + std::abs(y.values[i]);
    if (size > largest) largest = size;
    x.values[i] -= y.values[i];
  }
  x.name += " − " + y.name;
  y = {};
  question.quantity = "difference";
  return 2 * std::numeric_limits<double>::epsilon() * largest;
}

void dropMissing(Sample& sample, Notices& notices) {
  Sample kept{sample.name};
  Rows missing;
  for (std::size_t i = 0; i < sample.rows.size(); ++i) {
    (std::isnan(sample.values[i]) ? missing : kept.rows).push_back(sample.rows[i]);
    if (!std::isnan(sample.values[i])) kept.values.push_back(sample.values[i]);
  }
  sample = std::move(kept);
  if (sample.values.empty()) throw InputError("No values are left for " + sample.name + ".");
  if (missing.empty()) return;
  notices.push_back({"missing-cells", "Left out of " + sample.name +
                                          " for a missing value: " + describeRows(missing) + "."});
}

Summary summaryOf(Sample& sample, double rounding, Notices& notices) {
  dropMissing(sample, notices);
  const auto found = moments(sample.values);
  const bool constant = found.count > 1 && found.max - found.min <= rounding;
  return {static_cast<double>(found.count), found.mean, constant ? 0 : found.deviation};
}

// Returns whether y is a label.
bool gatherSamples(const Table& table, const Settings& settings, Picked picked,
                   Question& question) {
  const auto [x, y] = picked;
  question.quantity = x->title();
  if (y != nullptr && splitsRows(*x, *y, settings, question)) {
    splitByLabel(*x, *y, usableRows(table, {y}, settings, question.notices), question);
    return true;
  }
  const auto rows = usableRows(table, {}, settings, question.notices);
  question.samples[0] = {quoted(x->name), x->gather(rows), rows};
  if (y == nullptr) return false;
  question.samples[1] = {quoted(y->name), y->gather(rows), rows};
  question.quantity = "value";
  if (!x->unit.empty() && !y->unit.empty() && x->unit != y->unit) {
    question.notices.push_back({"units-differ",
                                "The samples are marked " + quoted(x->unit) + " and " +
                                    quoted(y->unit) +
                                    ", but their numbers are compared as they stand. If those are "
                                    "units, compute a converted column.",
                                true});
  }
  return false;
}

// Puts pairs in step, and finds those that the student has not declared.
void settlePairing(const Table& table, const Settings& settings, Picked picked, bool isSplit,
                   Question& question) {
  const auto matching = isSplit ? matchSubjects(table, picked, question.samples) : std::nullopt;
  if (!question.paired) {
    if (isSplit && !matching) return;
    const auto sign = signOfPairing(matching ? matching->samples : question.samples);
    if (sign.empty()) return;
    question.paired = settings.text("test") == "auto";
    question.notices.push_back(
        {"looks-paired",
         "The samples seem to be pairs: " + sign +
             (question.paired ? ". If they are independent, choose Welch's test."
                              : ". This test takes them to be independent, unlike the paired one."),
         !question.paired});
    if (!question.paired) return;
    question.hypothesis.test = Test::T;
  }
  if (!isSplit) return;
  if (matching) question.samples = matching->samples;
  question.notices.push_back(
      {"pairs", matching
                    ? "Pairs are matched by " + quoted(matching->subjects->name) + "."
                    : "No column matches the subjects of the two groups, so they are paired in "
                      "the order of their rows."});
}

}  // namespace

void readSamples(const Table& table, const Settings& settings, Question& question) {
  const bool two = question.paired || comparesTwo(question.test());
  const bool guessed = settings.text("x").empty() || (two && settings.text("y").empty());
  if (const char* fault = layoutFault(table)) throw InputError(fault);
  Notices skipped;
  const auto wanted = question.paired ? Wanted::Pairs : two ? Wanted::Two : Wanted::One;
  const auto picked = pickColumns(table, settings, wanted, skipped);
  if (picked.x == nullptr) throw InputError("The data has no column of measurements to test.");
  if (two && (picked.y == nullptr || picked.y == picked.x)) {
    throw InputError(
        "This test compares two samples. As y, choose a second column of numbers, or "
        "a label that splits x in two.");
  }
  question.hints.push_back({"x", picked.x->name});
  if (two) question.hints.push_back({"y", picked.y->name});
  if (guessed) {
    question.notices = skipped;
    noteGuessedColumns(
        table,
        quoted(picked.x->name) + " is x" + (two ? " and " + quoted(picked.y->name) + " is y" : ""),
        question.notices);
  }

  const bool isSplit = gatherSamples(table, settings, picked, question);
  if (two) settlePairing(table, settings, picked, isSplit, question);
  noteUnusedCounts(table, {picked.x, picked.y}, question.notices);
  const double rounding = question.paired ? takeDifferences(question) : 0;
  question.evidence.x = summaryOf(question.samples[0], rounding, question.notices);
  if (comparesTwo(question.test())) {
    question.evidence.y = summaryOf(question.samples[1], 0, question.notices);
  }
}

}  // namespace converge::hypothesis_tests

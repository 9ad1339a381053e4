#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "lab/column_names.h"
#include "lab/columns.h"
#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/inference/hypothesis-tests/question.h"
#include "labs/shared/successes.h"
#include "numerics/statistics/moments.h"

namespace converge::hypothesis_tests {
namespace {

// How plainly a column sorts rows into groups, rather than measuring something.
enum class Labelling { None, Possible, Plain };

Labelling labellingOf(const Column& column) {
  if (column.isText()) return Labelling::Plain;
  std::map<double, int> seen;
  for (std::size_t row = 0; row < column.size() && seen.size() <= 2; ++row) {
    if (!column.isMissing(row)) ++seen[column.number(row)];
  }
  if (isNamedOneOf(column, {"group", "label", "class", "condition", "sex"}))
    return Labelling::Plain;
  if (seen.size() != 2) return Labelling::None;
  const auto [low, lows] = *seen.begin();
  const auto [high, highs] = *seen.rbegin();
  if (std::min(lows, highs) < 2) return Labelling::None;
  const bool coded = (high == 1 && (low == 0 || low == -1)) || (low == 1 && high == 2);
  return coded ? Labelling::Plain : Labelling::Possible;
}

// Paired data often numbers whoever was measured.
bool namesSubjects(const Column& column) {
  return isNamedOneOf(column, {"subject", "patient", "participant", "student", "person", "pair"}) ||
         column.name.ends_with("_id");
}

struct Picked {
  const Column* x = nullptr;
  const Column* y = nullptr;
};

// Either is null where the table has no column for it.
Picked pickColumns(const Table& table, const Settings& settings, bool paired, Notices& notices) {
  const auto& [xName, yName] = std::pair{settings.text("x"), settings.text("y")};
  Picked picked{xName.empty() ? nullptr : &numericColumn(table, xName),
                yName.empty() ? nullptr : &namedColumn(table, yName)};
  const auto* label = twoValuedColumn(table, picked.x);
  if (label != nullptr && labellingOf(*label) != Labelling::Plain) label = nullptr;
  const auto measurements = featureColumns(table, {}, {picked.x, picked.y}, notices);
  const auto another = [&](const Column* taken) -> const Column* {
    for (const auto* column : measurements) {
      if (column != taken && column != label && !namesSubjects(*column)) return column;
    }
    return nullptr;
  };
  if (picked.x == nullptr) picked.x = another(nullptr);
  if (picked.x == nullptr && !measurements.empty()) picked.x = measurements.front();
  if (picked.y == nullptr && (paired || label == nullptr)) picked.y = another(picked.x);
  if (picked.y == nullptr && label != picked.x) picked.y = label;
  return picked;
}

bool splitsRows(const Column& y, const Settings& settings, Question& question) {
  if (y.isText()) return true;
  if (settings.text("layout") != "auto") return settings.text("layout") == "labels";
  const auto labelling = labellingOf(y);
  if (labelling != Labelling::Possible) return labelling == Labelling::Plain;
  if (question.paired) return false;
  question.notices.push_back({"label-guessed",
                              quoted(y.name) + " has only two values, so it was taken as a label. "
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
                     "). Choose another column, or keep two groups with a filter.");
  }
  auto& samples = question.samples;
  for (std::size_t i = 0; i < rows.size(); ++i) samples[classes.ofRow[i]].rows.push_back(rows[i]);
  for (std::size_t i = 0; i < 2; ++i) {
    samples[i].name = quoted((label.isText() ? "" : label.name + " ") + classes.names[i]);
    samples[i].values = x.gather(samples[i].rows);
  }
  question.notices.push_back(
      {"groups", quoted(x.name) + " is split by " + quoted(label.name) + ": " + samples[0].name +
                     " comes first and " + samples[1].name + " second" +
                     (question.paired ? ", paired in the order of their rows." : ".")});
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

void gatherSamples(const Table& table, const Settings& settings, Picked picked,
                   Question& question) {
  const auto [x, y] = picked;
  question.quantity = x->title();
  if (y != nullptr && splitsRows(*y, settings, question)) {
    return splitByLabel(*x, *y, usableRows(table, {y}, settings, question.notices), question);
  }
  const auto rows = usableRows(table, {}, settings, question.notices);
  question.samples[0] = {quoted(x->name), x->gather(rows), rows};
  if (y == nullptr) return;
  question.samples[1] = {quoted(y->name), y->gather(rows), rows};
  question.quantity = "value";
}

}  // namespace

std::string suitableTest(const Table& table, const Settings& settings) {
  const auto& [xName, yName] = std::pair{settings.text("x"), settings.text("y")};
  const bool alone = !xName.empty() && yName.empty();
  Notices unused;
  const bool categorical = xName.empty() ? featureColumns(table, {}, {}, unused).empty()
                                         : namedColumn(table, xName).isText();
  if (!categorical) {
    return alone || pickColumns(table, settings, false, unused).y == nullptr ? "t" : "welch";
  }
  const bool twoWays = yName.empty() ? std::ranges::count(table.columns, true, &Column::isText) > 1
                                     : namedColumn(table, yName).isText();
  return twoWays && !alone ? "independence" : "goodness-of-fit";
}

void readSamples(const Table& table, const Settings& settings, Question& question) {
  const bool two = question.paired || comparesTwo(question.test());
  const bool guessed = settings.text("x").empty() || (two && settings.text("y").empty());
  Notices skipped;
  auto picked = pickColumns(table, settings, question.paired, skipped);
  if (!two) picked.y = nullptr;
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

  gatherSamples(table, settings, picked, question);
  const double rounding = question.paired ? takeDifferences(question) : 0;
  question.evidence.x = summaryOf(question.samples[0], rounding, question.notices);
  if (comparesTwo(question.test())) {
    question.evidence.y = summaryOf(question.samples[1], 0, question.notices);
  }
}

}  // namespace converge::hypothesis_tests

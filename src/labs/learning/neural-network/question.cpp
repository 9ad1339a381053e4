#include "labs/learning/neural-network/question.h"

#include <algorithm>
#include <cmath>

#include "lab/column_names.h"
#include "lab/data_parameters.h"
#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/shared/unused_error_bars.h"
#include "labs/shared/unused_texts.h"

namespace converge::neural_network {
namespace {

using neural::Task;

constexpr std::uint32_t kPatternStream = 1;

Question simulatedQuestion(const Pattern& pattern, const Inputs& inputs) {
  const auto& settings = inputs.settings;
  Question question{.table = simulate(pattern, settings.integer("points"), settings.number("noise"),
                                      Random(inputs.seed, kPatternStream)),
                    .pattern = &pattern,
                    .task = pattern.classes > 0 ? Task::Classification : Task::Regression};
  question.label = &question.table->columns.back();
  const Names chosen = pattern.curve ? Names{"x1"} : settings.names("inputs");
  for (const auto& term : terms()) {
    if (std::ranges::find(chosen, term.id) == chosen.end()) continue;
    question.terms.push_back(&term);
    question.features.push_back(question.table->find(term.name));
  }
  if (question.features.empty()) throw InputError("Choose at least one of the inputs.");
  return question;
}

// The columns of numbers without error bars; failing those, a column of times.
ColumnList measurements(const Table& table, const ColumnList& taken, Notices& notices) {
  Notices skipped;
  auto columns = featureColumns(table, {}, taken, skipped);
  dropErrorBars(table, columns, notices);
  const auto time = std::ranges::find_if(table.columns, &Column::isTime);
  if (columns.empty() && time != table.columns.end() && std::ranges::count(taken, &*time) == 0) {
    return {&*time};
  }
  notices.insert(notices.end(), skipped.begin(), skipped.end());
  return columns;
}

const Column& automaticLabel(const Table& table, const ColumnList& features, bool mustBeNumbers) {
  const auto isFree = [&](const Column* column) {
    return column != nullptr && !(mustBeNumbers && column->isText()) &&
           std::ranges::count(features, column) == 0;
  };
  for (const auto& column : table.columns) {
    const bool named = isNamedOneOf(column, {"label", "target", "class", "response", "outcome"});
    if (named && isFree(&column)) return column;
  }
  // Beside a column of classes, x and y are coordinates.
  if (const auto* classes = labelColumn(table, ""); isFree(classes)) return *classes;
  if (table.image) {
    throw InputError(
        "These pictures have no labels to learn. Load them with their file of labels.");
  }
  Notices unheard;
  const auto numbers = measurements(table, features, unheard);
  if (numbers.empty()) throw InputError("The data has no column that is left to be predicted.");
  const auto y = std::ranges::find_if(numbers, [](auto* c) { return isNamedOneOf(*c, {"y"}); });
  // In x, y, z it is z that follows from the others.
  const bool isCoordinate = table.find("x") != nullptr && y + 1 < numbers.end();
  return y == numbers.end() || isCoordinate ? *numbers.back() : **y;
}

// Words, two values, or a few whole numbers that each come up often.
bool holdsClasses(const Table& table, const Column& label) {
  constexpr std::size_t kFewValues = 10;
  if (label.isText() || labelColumn(table, "") == &label) return true;
  const std::size_t most = table.image ? 100 : kFewValues;
  Numbers seen;
  for (std::size_t row = 0; row < label.size() && seen.size() <= most; ++row) {
    const double value = label.number(row);
    if (!std::isnan(value) && std::ranges::count(seen, value) == 0) seen.push_back(value);
  }
  return seen.size() <= 2 ||
         (seen.size() <= std::min(most, label.size() / 5) &&
          std::ranges::all_of(seen, [](double x) { return x == std::floor(x); }));
}

void noteGuess(const Question& question, Notices& notices) {
  Names names;
  for (const auto* column : question.features) names.push_back(quoted(column->name));
  notices.push_back({"columns-guessed",
                     "The network predicts " + quoted(question.label->name) +
                         (question.classifies() ? ", as classes, from " : ", as a number, from ") +
                         formatList(names, 5) + ". Choose others if that is not meant."});
}

}  // namespace

Question questionOf(const Inputs& inputs, Notices& notices) {
  const auto& settings = inputs.settings;
  if (const auto* pattern = findPattern(settings.text(kDatasetKey))) {
    return simulatedQuestion(*pattern, inputs);
  }
  if (!inputs.data) throw InputError("A network needs data. Load a file, or choose a data set.");
  const Table& table = *inputs.data;
  const auto& task = settings.text("task");
  const auto& labelName = settings.text("label");
  const auto& featureNames = settings.names("features");

  Question question{.table = inputs.data};
  auto& features = question.features;
  if (!featureNames.empty()) features = featureColumns(table, featureNames, {}, notices);
  const Column& label = labelName.empty() ? automaticLabel(table, features, task == "regression")
                        : task == "regression" ? numericColumn(table, labelName)
                                               : namedColumn(table, labelName);
  question.label = &label;
  if (features.empty()) features = measurements(table, {&label}, notices);
  if (features.empty()) {
    throw InputError("A network needs a column of numbers from which to predict " +
                     quoted(label.name) + ".");
  }
  if (std::ranges::count(features, &label) > 0) {
    throw InputError("The column " + quoted(label.name) + " cannot be used to predict itself.");
  }
  if (task == "regression" || (task == "automatic" && !holdsClasses(table, label))) {
    question.task = Task::Regression;
  }
  const bool guessed = labelName.empty() || (task == "automatic" && !label.isText());
  if (settings.text(kDatasetKey) != kOwnData) return question;
  if (guessed) noteGuess(question, notices);
  if (featureNames.empty()) noteUnusedTexts(table, &label, notices);
  return question;
}

}  // namespace converge::neural_network

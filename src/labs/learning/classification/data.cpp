#include "labs/learning/classification/data.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "lab/column_names.h"
#include "lab/columns.h"
#include "lab/data_parameters.h"
#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/shared/class_spellings.h"
#include "labs/shared/holdout.h"
#include "labs/shared/picture_sheet.h"
#include "labs/shared/unused_texts.h"

namespace converge::classification {
namespace {

constexpr std::size_t kMostClasses = 30;
constexpr std::size_t kMostFeatures = 1024;
constexpr std::size_t kMostValues = 8'000'000;
// Squares of the values, and of their reciprocals, must stay within the range of a double.
constexpr double kWidestScale = 1e100;

// Of a column of whole numbers or of texts; 0 for one that cannot hold classes.
std::size_t classCount(const Column& column) {
  std::set<double> seen;
  const auto* texts = std::get_if<TextCells>(&column.cells);
  for (std::size_t row = 0; row < column.size(); ++row) {
    if (column.isMissing(row)) continue;
    const double value = texts != nullptr ? texts->codes[row] : column.number(row);
    seen.insert(value);
    if (value != std::floor(value) || seen.size() > kMostClasses) return 0;
  }
  return seen.size() >= 2 ? seen.size() : 0;
}

// By its name, or else the last of the columns with the fewest classes; texts before numbers.
const Column& likeliestLabel(const Table& table, const Names& features) {
  const Column* best = nullptr;
  std::size_t bestCost = 2 * kMostClasses;
  for (const auto& column : table.columns) {
    const auto isThis = [&](const std::string& name) { return table.find(name) == &column; };
    const auto count = std::ranges::any_of(features, isThis) ? 0 : classCount(column);
    if (count == 0 || (count == table.rows() && count > 2)) continue;
    const bool named = isNamedOneOf(
        column, {"y", "label", "labels", "class", "target", "outcome", "digit", "species"});
    // Beside x, a y with many values is a coordinate.
    const bool trusted = named && (count == 2 || !isNamedOneOf(column, {"y"}));
    const auto cost = trusted ? 0 : count + (column.isText() ? 0 : kMostClasses);
    if (cost > bestCost) continue;
    best = &column;
    bestCost = cost;
  }
  if (best != nullptr) return *best;
  throw InputError("No column sorts the rows into 2 to 30 classes, so there is no label to learn.");
}

ColumnList chosenFeatures(const Table& table, const Names& names, const Column& label,
                          Notices& notices) {
  auto features = featureColumns(table, names, {&label}, notices);
  if (features.empty()) {
    throw InputError("A classifier needs a column of numbers besides the label " +
                     quoted(label.name) + ".");
  }
  if (std::ranges::count(features, &label) > 0) {
    throw InputError("The column " + quoted(label.name) + " cannot be both label and feature.");
  }
  return features;
}

void checkSize(std::size_t rows, std::size_t features, std::size_t classes) {
  if (features > kMostFeatures) {
    throw InputError("This lab takes up to " + formatCount(kMostFeatures, "feature") + ", not " +
                     formatCount(features) + ". Choose fewer, or use the lab on neural networks.");
  }
  const auto most = kMostValues / std::max(features, classes);
  if (rows <= most) return;
  throw InputError(
      "With " + formatCount(features, "feature") + " and " + formatCount(classes) +
      " classes this lab takes up to " + formatCount(most, "row") + ", not " + formatCount(rows) +
      ". Set “Random sample”, under More, to that or fewer. The lab on neural networks can take "
      "them all, and without hidden layers it is a softmax classifier.");
}

// The same share of each class.
Rows sampleOfRows(const Rows& rows, const Column& label, std::size_t size, std::uint32_t seed,
                  Notices& notices) {
  if (size == 0 || size >= rows.size()) return rows;
  const double spare = 1 - static_cast<double>(size) / rows.size();
  Rows sample;
  for (const auto place : splitRows(classesOf(label, rows).ofRow, spare, ~seed).training) {
    sample.push_back(rows[place]);
  }
  notices.push_back({"rows-sampled", "Every number is for a random sample of " +
                                         formatCount(sample.size()) + " of the " +
                                         formatCount(rows.size(), "row") + "."});
  return sample;
}

// Makes two classes of many: those that are named, and the rest.
Classes regrouped(Classes classes, const Names& positive, const std::string& label) {
  const auto isPositive = [&](const std::string& name) {
    return std::ranges::count(positive, name) > 0;
  };
  for (const auto& name : positive) {
    if (std::ranges::count(classes.names, name) > 0) continue;
    throw InputError("The column " + quoted(label) + " has no class " + quoted(name) + ". It has " +
                     formatList(classes.names, 12) + ".");
  }
  Names groups(2);
  for (const auto& name : classes.names) {
    auto& group = groups[isPositive(name) ? 1 : 0];
    group += (group.empty() ? "" : ", ") + name;
  }
  if (groups[0].empty()) throw InputError("Every class counts as positive. Leave one out.");
  for (auto& index : classes.ofRow) index = isPositive(classes.names[index]) ? 1 : 0;
  return {std::move(classes.ofRow), std::move(groups)};
}

Classes classesIn(const Column& label, const Rows& rows, const Names& positive) {
  const auto classes = classesOf(label, rows);
  const auto count = classes.names.size();
  if (count < 2 || (count > kMostClasses && positive.empty())) {
    throw InputError("In the " + formatCount(rows.size(), "usable row") + ", " +
                     quoted(label.name) + " has " + formatCount(count, "different value") +
                     ". A label needs from 2 to 30.");
  }
  return positive.empty() ? classes : regrouped(classes, positive, label.name);
}

Sample sampleAt(const Indices& places, const Rows& rows, const Classes& classes,
                const ColumnList& features) {
  Sample sample{.x = Matrix(places.size(), features.size())};
  for (const auto place : places) {
    sample.rows.push_back(rows[place]);
    sample.labels.push_back(classes.ofRow[place]);
  }
  for (Index j = 0; j < sample.x.cols() && !places.empty(); ++j) {
    features[j]->gather(sample.rows, sample.x.col(j).data());
  }
  return sample;
}

void movePoints(Sample& sample, const Numbers& moved) {
  for (std::size_t k = 0; k < moved.size(); k += 3) {
    const auto place = std::ranges::find(sample.rows, moved[k] - 1) - sample.rows.begin();
    if (place == std::ssize(sample.rows)) continue;
    for (Index j = 0; j < sample.x.cols(); ++j) sample.x(place, j) = moved[k + 1 + j];
  }
}

void addPoints(Sample& sample, const Numbers& added, std::size_t classes) {
  for (std::size_t k = 0; k < added.size(); k += 3) {
    if (added[k] < 1 || added[k] > classes || added[k] != std::floor(added[k])) {
      throw InputError("An added point has the class " + formatNumber(added[k]) +
                       ", but the classes are numbered from 1 to " + formatCount(classes) + ".");
    }
    const Index row = sample.x.rows();
    sample.x.conservativeResize(row + 1, sample.x.cols());
    for (Index j = 0; j < sample.x.cols(); ++j) sample.x(row, j) = added[k + 1 + j];
    sample.labels.push_back(static_cast<std::uint32_t>(added[k]) - 1);
  }
}

void applyEdits(Data& data, const Numbers& moved, const Numbers& added) {
  if (moved.empty() && added.empty()) return;
  if (moved.size() % 3 != 0 || added.size() % 3 != 0) {
    throw InputError("Each moved or added point takes three numbers: its row or class, x and y.");
  }
  if (!data.editable) {
    throw InputError("Points can be moved or added only with one or two features, and up to " +
                     formatCount(kMostDrawn, "row") + ".");
  }
  movePoints(data.training, moved);
  movePoints(data.heldOut, moved);
  addPoints(data.training, added, data.classes.size());
  data.notices.push_back(
      {"points-edited", "You have moved " + formatCount(moved.size() / 3, "point") + " and added " +
                            formatCount(added.size() / 3) +
                            ". Every number is for the data as you changed it."});
}

void checkScales(const Data& data) {
  bool varies = false;
  for (Index j = 0; j < data.training.x.cols(); ++j) {
    const auto column = data.training.x.col(j);
    const double size = column.cwiseAbs().maxCoeff();
    varies = varies || column.minCoeff() < column.maxCoeff();
    if (size <= kWidestScale && (size == 0 || size >= 1 / kWidestScale)) continue;
    throw InputError("The values of " + quoted(data.features[j]) + " are about " +
                     formatNumber(size) + ". Use a unit that puts them between 10⁻¹⁰⁰ and 10¹⁰⁰.");
  }
  if (!varies) throw InputError("No feature varies, so nothing tells the classes apart.");
}

}  // namespace

Interval frameAround(const Vector& values) {
  const double low = values.minCoeff();
  const double high = values.maxCoeff();
  const double room = 0.12 * (high > low ? high - low : std::max(std::abs(low), 1.0));
  return {low - room, high + room};
}

Data readData(const Table& table, const Settings& settings, std::uint32_t seed) {
  const auto& names = settings.names("features");
  const bool guessed = settings.text("label").empty();
  const auto& label =
      guessed ? likeliestLabel(table, names) : namedColumn(table, settings.text("label"));
  Data data{.label = label.name};
  const auto features = chosenFeatures(table, names, label, data.notices);
  data.features = namesOf(features);
  for (const auto* feature : features) data.titles.push_back(feature->title());
  data.image = pictureShape(table, features);
  if (guessed && settings.text(kDatasetKey) == kOwnData) {
    noteGuessedColumns(table, quoted(label.name) + " is the label", data.notices);
  }
  if (names.empty() && settings.text(kDatasetKey) == kOwnData)
    noteUnusedTexts(table, &label, data.notices);

  auto needed = features;
  needed.push_back(&label);
  const auto rows = sampleOfRows(usableRows(table, needed, settings, data.notices), label,
                                 settings.integer("sample"), seed, data.notices);
  const auto classes = classesIn(label, rows, settings.names("positive_classes"));
  checkSize(rows.size(), features.size(), classes.names.size());
  data.classes = classes.names;
  noteLookalikeClasses(data.classes, data.notices);
  const auto split = splitRows(classes.ofRow, settings.number("holdout"), seed);
  data.training = sampleAt(split.training, rows, classes, features);
  data.heldOut = sampleAt(split.heldOut, rows, classes, features);
  for (std::size_t j = 0; j < std::min<std::size_t>(features.size(), 2); ++j) {
    Vector values(rows.size());
    features[j]->gather(rows, values.data());
    data.frame[j] = frameAround(values);
  }
  data.editable = features.size() <= 2 && std::ssize(rows) <= kMostDrawn;
  applyEdits(data, settings.numbers("moved"), settings.numbers("added"));
  checkScales(data);
  return data;
}

}  // namespace converge::classification

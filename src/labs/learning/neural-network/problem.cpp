#include "labs/learning/neural-network/problem.h"

#include <algorithm>
#include <utility>

#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/shared/class_spellings.h"
#include "labs/shared/holdout.h"
#include "labs/shared/picture_sheet.h"
#include "numerics/statistics/moments.h"

namespace converge::neural_network {
namespace {

constexpr std::size_t kMostClasses = 100;
constexpr std::size_t kMostParameters = 500'000;
constexpr std::size_t kMostInputs = 20'000;
constexpr std::size_t kCellsPerSlice = 400'000;
constexpr std::size_t kLeastRowsToValidate = 40;
constexpr double kValidationShare = 0.15;
constexpr double kMostValidationRows = 5000;
// In standard deviations. Beyond it, sums of floats could overflow.
constexpr double kFarthestValue = 1e15;
constexpr std::uint32_t kSampleStream = 2;

using Bytes = std::vector<std::uint8_t>;

std::vector<int> widthsOf(std::size_t inputs, const Numbers& hidden, std::size_t outputs) {
  if (hidden.size() > kMostLayers) {
    throw InputError("A network here has up to " + formatCount(kMostLayers, "hidden layer") + ".");
  }
  if (inputs > kMostInputs) {
    throw InputError("A network here has up to " + formatCount(kMostInputs, "input") + ", not " +
                     formatCount(inputs) + ". Choose fewer features.");
  }
  std::vector<int> widths = {static_cast<int>(inputs)};
  for (const double units : hidden) {
    if (units != std::floor(units)) {
      throw InputError("A layer has a whole number of units, not " + formatNumber(units, 10) +
                       ". Put commas between the layers, as in 8, 4.");
    }
    widths.push_back(static_cast<int>(units));
  }
  widths.push_back(static_cast<int>(outputs));
  if (const auto count = neural::parameterCount(widths); count > kMostParameters) {
    throw InputError("This network would have " + formatCount(count, "weight") +
                     ", and the limit is " + formatCount(kMostParameters) +
                     ". Use fewer units or features.");
  }
  return widths;
}

Indices picked(const Indices& from, const Indices& places) {
  Indices result;
  result.reserve(places.size());
  for (const auto place : places) result.push_back(from[place]);
  return result;
}

Scaling standardising(const Column& column, const Rows& rows) {
  const Moments found = moments(column.gather(rows));
  return {found.mean, found.constant() ? 0 : found.deviation};
}

float scaledValue(const Scaling& scaling, double value, const Column& column, std::uint32_t row) {
  const double scaled = scaling.apply(value);
  if (std::abs(scaled) <= kFarthestValue) return static_cast<float>(scaled);
  throw InputError("The value of " + quoted(column.name) + " in " + describeRows({row}) +
                   " lies too far from the training rows to compute with. Leave the row out.");
}

}  // namespace

Problem::Problem(const Inputs& inputs, Notices found)
    : Question(questionOf(inputs, found)), notices(std::move(found)) {
  ColumnList needed = features;
  needed.push_back(label);
  rows = usableRows(*table, needed, inputs.settings, notices);
  if (rows.size() < 2) {
    throw InputError("A network needs two complete rows or more, and there " +
                     std::string(rows.empty() ? "are none." : "is only one."));
  }
  image = pictureShape(*table, features);
  const Indices classOfRow = classifies() ? findClasses() : Indices(rows.size());
  noteLookalikeClasses(classes, notices);
  widths = widthsOf(features.size(), inputs.settings.numbers("layers"),
                    std::max<std::size_t>(classes.size(), 1));
  split(classOfRow, inputs.settings, inputs.seed);
  setTargets(classOfRow);
  if (pattern) setNoise(inputs.settings.number("noise"));
}

Indices Problem::findClasses() {
  auto found = classesOf(*label, rows);
  classes = std::move(found.names);
  if (classes.size() >= 2 && classes.size() <= kMostClasses) return std::move(found.ofRow);
  throw InputError("The column " + quoted(label->name) + " has " +
                   formatCount(classes.size(), "different value") +
                   ", and a network here tells apart from 2 to " + formatCount(kMostClasses) +
                   " classes. Choose another column to predict.");
}

void Problem::split(const Indices& classOfRow, const Settings& settings, std::uint32_t seed) {
  auto& [training, validation, heldOut] = examples.parts;
  if (const auto last = settings.number("holdout_last"); last > 0) {
    for (std::uint32_t i = 0; i < rows.size(); ++i) {
      (rows[i] + last >= table->rows() ? heldOut : training).push_back(i);
    }
  } else {
    auto parts = splitRows(classOfRow, settings.number("holdout"), seed);
    training = std::move(parts.training);
    heldOut = std::move(parts.heldOut);
  }
  if (training.size() < 2) {
    throw InputError("Of the " + formatCount(rows.size(), "row") +
                     ", fewer than two are left to train on. Hold out fewer.");
  }
  if (settings.flag("early_stopping") && training.size() < kLeastRowsToValidate) {
    notices.push_back({"no-validation", "Early stopping is not used: it needs " +
                                            formatCount(kLeastRowsToValidate, "training row") +
                                            ", so that some can be spared."});
  } else if (settings.flag("early_stopping")) {
    const double share = std::min(kValidationShare, kMostValidationRows / training.size());
    const auto parts = splitRows(picked(classOfRow, training), share, ~seed);
    validation = picked(training, parts.heldOut);
    training = picked(training, parts.training);
  }
  trainingRows_ = picked(rows, training);
  Random random(seed, kSampleStream);
  for (std::size_t i = 1; i < training.size(); ++i) {
    std::swap(training[i], training[random.below(i + 1)]);
  }
}

void Problem::setTargets(const Indices& classOfRow) {
  examples.task = task;
  const double count = trainingRows_.size();
  if (!classifies()) {
    targetScaling = standardising(*label, trainingRows_);
    if (targetScaling.spread == 0) {
      throw InputError(quoted(label->name) +
                       " is the same in every training row: nothing is to be learnt.");
    }
    for (const auto row : rows) {
      examples.targets.push_back(scaledValue(targetScaling, label->number(row), *label, row));
    }
    guessLoss = (count - 1) / count;
    return;
  }
  examples.targets.assign(classOfRow.begin(), classOfRow.end());
  Numbers shares(classes.size());
  for (const auto i : examples.parts[kTraining]) shares[classOfRow[i]] += 1 / count;
  guessLoss = 0;
  Names unseen;
  for (std::size_t k = 0; k < shares.size(); ++k) {
    if (shares[k] == 0) unseen.push_back(quoted(classes[k]));
    if (shares[k] > 0) guessLoss -= shares[k] * std::log(shares[k]);
  }
  if (unseen.empty()) return;
  notices.push_back({"class-unseen",
                     "No training row is of class " + formatList(unseen) +
                         ", so the network cannot learn it. Hold out rows at random instead.",
                     true});
}

void Problem::setNoise(double noise) {
  if (!classifies()) {
    noiseLoss = std::pow(noise / targetScaling.spread, 2);
    return;
  }
  noiseAccuracy = 1 - noise;
  noiseLoss = noise == 0 ? 0
                         : -noiseAccuracy * std::log(noiseAccuracy) -
                               noise * std::log(noise / (pattern->classes - 1));
}

double Problem::lossUnit() const {
  const double square = targetScaling.spread * targetScaling.spread;
  return square > 1e-290 && square < 1e290 ? square : NAN;
}

double Problem::prepare() {
  constexpr double kMeasuringShare = 0.3;
  if (scalings.size() < features.size()) {
    const auto end = std::min(scalings.size() + kCellsPerSlice / rows.size() + 1, features.size());
    while (scalings.size() < end) measureColumn();
    if (end == features.size()) settleScalings();
    return kMeasuringShare * end / features.size();
  }
  if (copied_ < rows.size()) {
    copyRows(std::min(copied_ + kCellsPerSlice / features.size(), rows.size()));
  }
  return std::lerp(kMeasuringShare, 1.0, static_cast<double>(copied_) / rows.size());
}

// Pixels share one scale, from 0 to 1: one that is seldom lit must not be magnified.
void Problem::measureColumn() {
  const Column& column = *features[scalings.size()];
  scalings.push_back(image ? Scaling{} : standardising(column, trainingRows_));
  if (!image) return;
  for (const double value : column.gather(trainingRows_)) {
    darkest_ = std::min(darkest_, value);
    brightest_ = std::max(brightest_, value);
  }
}

void Problem::settleScalings() {
  if (image) std::ranges::fill(scalings, Scaling{darkest_, brightest_ - darkest_});
  Names constant;
  for (std::size_t j = 0; j < features.size(); ++j) {
    if (scalings[j].spread == 0) constant.push_back(quoted(features[j]->name));
  }
  if (constant.size() == features.size()) {
    throw InputError("No feature varies among the training rows: there is nothing to learn from.");
  }
  if (!constant.empty()) {
    notices.push_back({"constant-columns", "The same in every training row, and so not used: " +
                                               formatList(constant) + "."});
  }
  const auto isBytes = [](auto* column) { return std::holds_alternative<Bytes>(column->cells); };
  if (image && std::ranges::all_of(features, isBytes)) {
    examples.bytes.resize(rows.size() * features.size());
    examples.byteOffset = darkest_;
    examples.byteScale = 1 / scalings[0].spread;
  } else {
    examples.floats.resize(rows.size() * features.size());
  }
}

void Problem::copyRows(std::size_t end) {
  const std::size_t width = features.size();
  const auto block = std::span(rows).subspan(copied_, end - copied_);
  for (std::size_t j = 0; j < width; ++j) {
    const Column& column = *features[j];
    if (examples.bytes.empty()) {
      float* to = &examples.floats[copied_ * width + j];
      for (std::size_t i = 0; i < block.size(); ++i) {
        to[i * width] = scaledValue(scalings[j], column.number(block[i]), column, block[i]);
      }
    } else {
      const auto* from = std::get<Bytes>(column.cells).data();
      auto* to = &examples.bytes[copied_ * width + j];
      for (std::size_t i = 0; i < block.size(); ++i) to[i * width] = from[block[i]];
    }
  }
  copied_ = end;
}

}  // namespace converge::neural_network

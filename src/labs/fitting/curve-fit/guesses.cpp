#include "labs/fitting/curve-fit/guesses.h"

#include <algorithm>
#include <numbers>
#include <utility>

#include "numerics/fitting/periodogram.h"
#include "numerics/random/generator.h"
#include "numerics/statistics/moments.h"

namespace converge::curve_fit {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;

// The scales and places that one input offers.
class Landmarks {
 public:
  Landmarks(const Numbers& x, const Numbers& y) : x_(&x), y_(&y) {
    const auto ofX = moments(x);
    const auto ofY = moments(y);
    size_ = std::max(std::abs(ofX.min), std::abs(ofX.max));
    span_ = ofX.constant() ? 1 : ofX.max - ofX.min;
    level_ = std::max(std::abs(ofY.min), std::abs(ofY.max));
    // A peak stands out from the line through the data.
    double slope = 0;
    for (std::size_t i = 0; i < x.size() && !ofX.constant(); ++i) {
      slope += (x[i] - ofX.mean) / ofX.deviation * (y[i] - ofY.mean) / (x.size() - 1.0);
    }
    for (std::size_t i = 0; i < x.size(); ++i) {
      const double along = ofX.constant() ? 0 : (x[i] - ofX.mean) / ofX.deviation;
      prominence_.push_back(std::abs(y[i] - ofY.mean - slope * along));
    }
  }

  double draw(Part part, Random& random) {
    const auto between = [&](double low, double high) {
      return std::pow(10, random.uniform(low, high));
    };
    const auto sign = [&](double negative) { return random.uniform() < negative ? -1 : 1; };
    switch (part) {
      case Part::Exponent:
        return sign(0.4) * between(-0.8, 0.7);
      case Part::Length:
        return sign(0.2) * span_ * between(-2.2, 0.5);
      case Part::Rate:
        return sign(0.3) / (span_ * between(-2, 0.7));
      case Part::Place:
        return place(random);
      case Part::Phase:
        return kTurn * random.uniform(-0.5, 0.5);
      case Part::Angular:
        return angularFrequency(random);
      case Part::Frequency:
        return angularFrequency(random) / kTurn;
      case Part::Period:
        return kTurn / angularFrequency(random);
      case Part::Any:
        break;
    }
    const std::array scales{1.0, 1.0, size_, 1 / size_, level_, 1 / level_};
    return sign(0.25) * scales[random.below(scales.size())] * between(-1.5, 1.5);
  }

 private:
  // The most prominent of a few points, or of very many.
  double place(Random& random) const {
    std::size_t best = random.below(x_->size());
    for (int rivals = (1 << random.below(11)) - 1; rivals > 0; --rivals) {
      const std::size_t other = random.below(x_->size());
      if (prominence_[other] > prominence_[best]) best = other;
    }
    return (*x_)[best];
  }

  double angularFrequency(Random& random) {
    if (waves_.empty()) waves_ = fitting::strongestFrequencies(*x_, *y_, 3);
    return waves_[random.uniform() < 0.5 ? 0 : random.below(waves_.size())];
  }

  const Numbers* x_;
  const Numbers* y_;
  double size_, span_, level_;
  Numbers prominence_;
  Numbers waves_;
};

}  // namespace

std::vector<Vector> guessesFor(const Scene& scene, const fitting::Freedom& freedom) {
  const auto& seen = scene.sample.observations();
  std::vector<Landmarks> inputs;
  inputs.reserve(seen.inputs.size());
  for (const auto& x : seen.inputs) inputs.emplace_back(x, seen.y);
  const std::size_t sought = freedom.free.size() - freedom.linear.size();
  std::vector<Vector> guesses(
      sought < 2 ? 1 + 39 * sought : std::min<std::size_t>(60 * sought, 240), scene.given);
  Random random(0, 1);
  for (const Index k : freedom.free) {
    const auto parts = scene.model->partsOf(k);
    for (auto& guess : guesses) {
      // The formula can mislead, so some guesses ignore it.
      constexpr std::array kOthers{Part::Any, Part::Any, Part::Length, Part::Place};
      const auto part = random.uniform() < 0.75 ? parts[random.below(parts.size())]
                                                : kOthers[random.below(kOthers.size())];
      guess[k] = inputs[random.below(inputs.size())].draw(part, random);
    }
  }
  return guesses;
}

Vector tidied(const Scene& scene, const Indexes& free, Vector at) {
  const double cost = scene.sample.cost(at);
  const auto adopt = [&](const Vector& other) {
    const bool same = std::abs(scene.sample.cost(other) - cost) <= 1e-6 * std::abs(cost);
    if (same) at = other;
    return same;
  };
  // A sign can go by itself, or together with a change of one other parameter.
  const auto dropSign = [&](Index k) {
    Vector flipped = at;
    flipped[k] = -at[k];
    if (adopt(flipped)) return;
    for (const Index j : free) {
      const bool phase = scene.model->isPhase(j);
      if (j == k || (at[j] > 0 && !phase)) continue;
      Vector both = flipped;
      both[j] = -at[j];
      if (adopt(both)) return;
      both[j] = at[j] + kTurn / 2;
      if (phase && adopt(both)) return;
    }
  };
  for (const Index k : free) {
    if (at[k] < 0 && !scene.model->isPhase(k)) dropSign(k);
  }
  for (const Index k : free) {
    Vector wrapped = at;
    wrapped[k] = std::remainder(at[k], kTurn);
    if (scene.model->isPhase(k)) adopt(wrapped);
  }
  return at;
}

}  // namespace converge::curve_fit

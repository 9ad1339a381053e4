#include "numerics/information/large_deviation.h"

#include <cmath>

#include "numerics/information/entropy.h"
#include "numerics/statistics/test_distributions.h"

namespace converge::information {

int LargeDeviation::edge(int tosses) const {
  // 0.55 × 100 is a little over 55 in binary.
  constexpr double kSlack = 1e-9;
  const double heads = threshold * tosses;
  return static_cast<int>(isUpward() ? std::ceil(heads - kSlack) : std::floor(heads + kSlack));
}

bool LargeDeviation::happens(int heads, int tosses) const {
  return isUpward() ? heads >= edge(tosses) : heads <= edge(tosses);
}

double LargeDeviation::probability(int tosses) const {
  const int heads = edge(tosses);
  return isUpward() ? betaLowerTail(bias, heads, tosses - heads + 1)
                    : betaUpperTail(bias, heads + 1, tosses - heads);
}

double LargeDeviation::rate() const { return divergence(coin(threshold), coin(bias)); }

double LargeDeviation::bound(int tosses) const { return std::exp(-tosses * rate()); }

DeviationSampler::DeviationSampler(const LargeDeviation& event, int tosses, double tossedBias)
    : event_(event), tossedBias_(tossedBias), weights_(tosses) {}

int DeviationSampler::step(Random& random) {
  const double perToss = 1 / event_.bound(1);
  const double ofHeads = perToss * event_.bias / tossedBias_;
  const double ofTails = perToss * (1 - event_.bias) / (1 - tossedBias_);
  int heads = 0;
  int tosses = 0;
  double weight = 1;
  for (auto& weights : weights_) {
    const bool isHead = random.uniform() < tossedBias_;
    heads += isHead ? 1 : 0;
    weight *= isHead ? ofHeads : ofTails;
    weights.add(event_.happens(heads, ++tosses) ? weight : 0);
  }
  return heads;
}

double DeviationSampler::estimate(int tosses) const {
  return weights_[tosses - 1].mean() * event_.bound(tosses);
}

double DeviationSampler::error(int tosses) const {
  const auto& weights = weights_[tosses - 1];
  return weights.deviation() / std::sqrt(static_cast<double>(weights.count())) *
         event_.bound(tosses);
}

}  // namespace converge::information

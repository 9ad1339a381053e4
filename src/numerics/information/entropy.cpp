#include "numerics/information/entropy.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace converge::information {

Distribution normalised(std::vector<double> weights) {
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) weight /= total;
  return weights;
}

Distribution softmax(std::vector<double> scores, double temperature) {
  // Taking off the top score changes nothing, and keeps the exponentials from overflowing.
  const double top = std::ranges::max(scores);
  for (double& score : scores) score = std::exp((score - top) / temperature);
  return normalised(std::move(scores));
}

std::size_t outcomeAt(const Distribution& p, double uniform) {
  std::size_t outcome = 0;
  for (std::size_t i = 0; i < p.size() && uniform >= 0; ++i) {
    if (p[i] > 0) outcome = i;
    uniform -= p[i];
  }
  return outcome;
}

double entropy(const Distribution& p) { return crossEntropy(p, p); }

double crossEntropy(const Distribution& p, const Distribution& q) {
  double sum = 0;
  for (std::size_t i = 0; i < p.size(); ++i) {
    if (p[i] > 0) sum -= p[i] * std::log(q[i]);
  }
  return sum;
}

double surpriseDeviation(const Distribution& p, const Distribution& q) {
  // Measured from the likeliest outcome's, equal surprises give exactly 0.
  const double usual = q[std::ranges::max_element(p) - p.begin()];
  double mean = 0;
  double square = 0;
  for (std::size_t i = 0; i < p.size(); ++i) {
    if (p[i] == 0) continue;
    const double excess = std::log(usual) - std::log(q[i]);
    mean += p[i] * excess;
    square += p[i] * excess * excess;
  }
  return std::sqrt(square - mean * mean);
}

double divergenceTerm(double p, double q) { return p > 0 ? p * std::log(p / q) : 0; }

double divergence(const Distribution& p, const Distribution& q) {
  double sum = 0;
  for (std::size_t i = 0; i < p.size(); ++i) sum += divergenceTerm(p[i], q[i]);
  return std::max(sum, 0.0);
}

void SequenceCounts::addToss() {
  counts_.push_back(0);
  for (std::size_t heads = counts_.size() - 1; heads > 0; --heads) {
    counts_[heads] += counts_[heads - 1];
  }
}

}  // namespace converge::information

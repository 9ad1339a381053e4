#pragma once

#include <cstddef>
#include <vector>

// All in nats, with 0 ln 0 = 0.

namespace converge::information {

using Distribution = std::vector<double>;

// The weights, scaled to add up to 1.
Distribution normalised(std::vector<double> weights);
// ∝ exp(score / temperature)
Distribution softmax(std::vector<double> scores, double temperature);
inline Distribution coin(double heads) { return {heads, 1 - heads}; }

// The outcome that a uniform number from [0, 1) stands for.
std::size_t outcomeAt(const Distribution& p, double uniform);

double entropy(const Distribution& p);
// These two are infinite where q rules out something that p allows.
double crossEntropy(const Distribution& p, const Distribution& q);
// The standard deviation of −log q over draws from p. NaN where the cross-entropy is infinite.
double surpriseDeviation(const Distribution& p, const Distribution& q);
double divergence(const Distribution& p, const Distribution& q);
// p ln(p/q): what one outcome adds to the divergence.
double divergenceTerm(double p, double q);

// The number of sequences of n tosses with each number of heads: a row of Pascal's triangle.
class SequenceCounts {
 public:
  void addToss();
  int tosses() const { return static_cast<int>(counts_.size()) - 1; }
  double withHeads(int heads) const { return counts_[heads]; }

 private:
  std::vector<double> counts_{1};
};

}  // namespace converge::information

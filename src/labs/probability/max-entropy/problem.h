#pragma once

#include <optional>
#include <string>

#include "lab/figure.h"
#include "lab/settings.h"
#include "numerics/entropy/multipliers.h"

namespace converge::max_entropy {

// What is known about x. The search works in u = (x − centre)/scale, where the constraints are
// ⟨u⟩ = 0 and ⟨u²⟩ = 1.
struct Problem {
  // A law that is known to be the answer: exp(λ₁u + λ₂u²)/Z.
  struct Answer {
    std::string name;
    double linear = 0;
    double quadratic = 0;
    double logPartition = 0;
  };
  // Another law that meets the constraints.
  struct Rival {
    std::string name;
    double entropy = 0;
  };

  explicit Problem(const Settings& settings);

  bool hasLevels() const { return !levels.empty(); }
  double standardised(double x) const { return (x - centre) / scale; }
  // A density of u is this times the density of x.
  double stretch() const { return hasLevels() ? 1 : scale; }
  MultiplierSearch search() const;

  // 0 for none, 1 for the mean, 2 for the mean and the variance.
  int constraints;
  double centre = 0;
  double scale = 1;
  // Either may be infinite.
  Interval range;
  Numbers levels;
  // Why no multipliers can meet the constraints, or empty.
  std::string obstacle;
  std::optional<Answer> answer;
  std::vector<Rival> rivals;

 private:
  void readRange(const Settings& settings);
  void findObstacle();
  void findAnswer();
};

}  // namespace converge::max_entropy

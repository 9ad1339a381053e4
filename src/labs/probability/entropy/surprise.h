#pragma once

#include <cstdint>

#include "lab/history.h"
#include "labs/probability/entropy/experiments.h"
#include "numerics/information/entropy.h"
#include "numerics/random/generator.h"
#include "numerics/statistics/running_moments.h"

namespace converge::entropy_lab {

// Outcomes drawn from p, and how much they surprise someone who believes p, or q.
struct Surprise {
  static constexpr double kGreatestScore = 1000;
  struct Means {
    double underP, underQ;
  };

  Surprise(const Settings& settings, std::uint32_t seed);
  void draw();
  bool isSoftmax() const { return !scores.empty(); }
  // In the unit.
  double entropy() const;
  double crossEntropy() const;
  double meanUnderQ() const;

  Unit unit;
  Numbers scores;
  double temperature;
  information::Distribution p, q;
  Notices notices;
  Random random;
  Numbers counts;
  RunningMoments underP, underQ;
  // The first draw of an outcome that q rules out.
  std::optional<double> refutedAt;
  // Evenly spaced on a logarithmic axis.
  History<Means> means{2048};
};

std::vector<Figure> figuresOf(const Surprise& surprise);
Names outcomeNames(std::size_t count);

}  // namespace converge::entropy_lab

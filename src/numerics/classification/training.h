#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "numerics/classification/risk.h"
#include "numerics/random/generator.h"

namespace converge::classification {

enum class Progress : std::uint8_t {
  Moving,
  Converged,  // at the minimum or, for the perceptron, without a mistake
  Levelled,   // there is no minimum, and the loss has all but stopped falling
  Stalled,    // rounding hides the minimum
  Diverged,
};

// The ways to move a linear classifier's weights, and the verdict on where they are.
class Training {
 public:
  Training(std::shared_ptr<const Risk> risk, Matrix start, bool hasMinimum);

  // c ← c − γB⁻¹g. The loss is sure to fall for γ < 2.
  void gradientStep(double rate);
  // c ← c − H⁻¹g, shortened until the loss falls. Where H is too dear, L-BFGS stands in for it.
  void newtonStep();
  // Rosenblatt's rule, c ← c + γya, for a misclassified row drawn at random; for several, in turn,
  // if the rows are many.
  void perceptronStep(double rate, Random& random);

  const Risk& risk() const { return *risk_; }
  const Iterate& iterate() const { return iterate_; }
  Progress progress() const { return progress_; }
  bool isQuasiNewton() const;

 private:
  struct Secant {
    Matrix move, turn;  // the changes of the weights and of the gradient
  };

  bool retreat();
  Risk::NewtonStep proposal() const;
  double missOf(const Matrix& scoreChanges) const;
  double stepLength(const Matrix& step, const Matrix& scoreChanges) const;
  void judge(double miss, bool resolved, double gain);
  std::vector<Index> mistakes() const;

  std::shared_ptr<const Risk> risk_;
  Iterate iterate_;
  bool hasMinimum_;
  double firstValue_;
  Progress progress_ = Progress::Moving;
  std::vector<Secant> secants_;
  double lastMiss_ = 1;
  int gradientSteps_ = 0;
  int newtonSteps_ = 0;
  // Steps in a row that were tiny, and that did not lower the loss.
  int quietSteps_ = 0;
  int idleSteps_ = 0;
};

}  // namespace converge::classification

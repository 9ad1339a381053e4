#pragma once

#include <memory>

#include "lab/history.h"
#include "labs/imaging/tomography/scan.h"
#include "numerics/imaging/direct_solve.h"
#include "numerics/imaging/sparse_least_squares.h"

namespace converge::tomography {

// The dense matrix of a direct solve has the square of this many entries.
inline constexpr Index kMostPixelsSolvedDirectly = 2500;

// The iteration, and beside it a direct solve of the same equations, which it never looks at.
class Reconstruction {
 public:
  struct Record {
    // ‖w − w*‖/‖w*‖ and ‖y − Xw‖/‖y‖
    double error = 0;
    double misfit = 0;
    double gradient = 0;
  };

  explicit Reconstruction(const Inputs& inputs);

  // As Lab::anticipate.
  bool anticipate();
  void step();
  void update(const Settings& settings);
  Status status() const;

  const Settings& settings() const { return settings_; }
  const Scan& scan() const { return *scan_; }
  const imaging::SparseLeastSquares& solver() const { return solver_; }
  const History<Record>& history() const { return history_; }
  const Record& now() const { return history_.entries().back().record; }
  // The step with the least error since the equations last changed.
  const History<Record>::Entry& best() const { return best_; }
  // Whether the picture has got much worse since then, by following the noise in the readings.
  bool fitsTheNoise() const;
  std::int64_t stepsOnEquations() const { return step_ - equationsSince_; }
  // The gradient at which the run has converged.
  double tolerance() const;
  double errorOf(const Vector& w) const;

  // Null while it is being worked out, and where there is none.
  const Vector* direct() const;
  // Known to have more than one solution, or so nearly that the direct solve fails.
  bool isSingular() const;

 private:
  void beginEquations();
  void record();
  bool hasDirectVerdict() const;

  Settings settings_;
  std::shared_ptr<const Scan> scan_;
  imaging::SparseLeastSquares solver_;
  // Copies share the work. What they show of it depends on their own step alone.
  std::shared_ptr<imaging::DirectSolve> direct_;
  std::int64_t step_ = 0;
  std::int64_t equationsSince_ = 0;
  // The present equations began from a picture that other readings gave.
  bool inheritsReadings_ = false;
  History<Record> history_{4096};
  History<Record>::Entry best_{};
};

}  // namespace converge::tomography

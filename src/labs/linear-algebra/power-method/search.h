#pragma once

#include <complex>
#include <cstdint>
#include <vector>

#include "lab/history.h"
#include "labs/linear-algebra/power-method/problem.h"
#include "numerics/linear_algebra/power_iteration.h"

namespace converge::power {

inline constexpr int kMostSought = 24;

// What the eigenvalues that are left promise the iteration.
enum class Outlook : std::uint8_t { Converges, EqualModuli, ComplexPair, Defective };

struct Record {
  double error;
  double estimate;
  // The vector, where it has three entries or fewer.
  Vector place;
};

// The search for one eigenvalue.
struct Stage {
  PowerIteration iteration;
  // The modes that earlier stages have not found, the farthest from σ first.
  std::vector<const Eigensystem::Mode*> left;
  // The farthest of them whose eigenvalue is not the first's; null if there is none.
  const Eigensystem::Mode* rival = nullptr;
  Outlook outlook = Outlook::Converges;
  // |λ₂ − σ|/|λ₁ − σ|
  double rate = 0;
  std::int64_t steps = 0;
  double errorBefore = NAN;
  History<Record> history{512};

  std::complex<double> target() const { return left.front()->value; }
  // The sine of the angle between w and Bw.
  double error() const;
  // The mode whose eigenvalue is nearest to the estimate.
  const Eigensystem::Mode* nearest() const;
};

// Finds one eigenvalue after another.
class Search {
 public:
  Search(std::shared_ptr<const Problem> problem, const Settings& settings, std::uint32_t seed);

  void configure(const Settings& settings);
  void step();
  Status status() const;

  const Problem& problem() const { return *problem_; }
  const std::vector<Stage>& stages() const { return stages_; }
  const Stage& present() const { return stages_.back(); }
  std::int64_t steps() const { return steps_; }
  double shift() const { return shift_; }
  double tolerance() const { return tolerance_; }
  Index wanted() const { return wanted_; }
  const Vector& start() const { return start_; }
  bool usesGivenStart() const { return givenStart_; }

  // It has the eigenvalue that it was to find.
  bool hasFound(const Stage& stage) const;
  // It has come to rest on another.
  bool isMisled(const Stage& stage) const;

 private:
  Vector randomVector() const;
  void begin(PowerIteration iteration, std::vector<const Eigensystem::Mode*> left);
  void record();
  bool isAtRest(const Stage& stage, double tolerance) const;
  bool isDominant(const Stage& stage) const;
  double reach(const Eigensystem::Mode* mode) const { return std::abs(mode->value - shift_); }

  std::shared_ptr<const Problem> problem_;
  std::uint32_t seed_;
  double shift_;
  bool givenStart_;
  Vector start_;
  std::vector<Stage> stages_;
  std::int64_t steps_ = 0;
  Index wanted_ = 1;
  double tolerance_ = 0;
  double mostSteps_ = 0;
};

}  // namespace converge::power

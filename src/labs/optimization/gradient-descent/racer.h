#pragma once

#include <array>
#include <vector>

#include "lab/figure.h"
#include "lab/history.h"
#include "numerics/optimization/descent.h"
#include "numerics/optimization/linear_fit.h"
#include "numerics/optimization/rates.h"

namespace converge::descent {

using namespace optimization;

struct MethodName {
  Method method;
  const char* id;
  const char* label;
};

// In the order of the palette, and of the random streams.
inline constexpr std::array<MethodName, 7> kMethods = {{
    {Method::Plain, "plain", "Plain descent"},
    {Method::HeavyBall, "heavy-ball", "Heavy ball"},
    {Method::Nesterov, "nesterov", "Nesterov"},
    {Method::LineSearch, "line-search", "Line search"},
    {Method::Newton, "newton", "Newton"},
    {Method::Adam, "adam", "Adam"},
    {Method::Stochastic, "sgd", "SGD"},
}};

// The errors of one iterate. Those that need a minimum are NaN without one.
struct Errors {
  double loss, gap, distanceSquared, slope;
};

// A descent, with the record of its run and the theory that applies to it.
class Racer {
 public:
  // `index` is into kMethods.
  Racer(std::size_t index, Descent descent);

  void step();
  void retune(const Tuning& tuning, const Stopping& stopping);
  // λ has changed, and with it the coordinates.
  void moveTo(const std::shared_ptr<const LinearFit>& next, const LinearFit& last);

  // The same function, of which more has become known.
  void learn(SharedObjective objective);

  const char* label() const { return kMethods[index_].label; }
  Ink ink() const { return seriesInk(index_); }
  const Descent& descent() const { return descent_; }
  bool isRunning() const { return descent_.outcome() == Outcome::Running; }
  const History<Errors>& errors() const { return errors_; }
  const Errors& latest() const { return errors_.entries().back().record; }

  struct Visit {
    std::int64_t step;
    Vector w;
  };
  // Every early step, where the zigzags are, then ever fewer. It ends at the iterate.
  const std::vector<Visit>& path() const { return path_; }

  // They count from the last change of the settings, since they say nothing of the steps before.
  const Bounds& bounds() const { return bounds_; }
  std::int64_t anchorStep() const { return anchorStep_; }

 private:
  void record();
  void anchor();

  std::size_t index_;
  Descent descent_;
  History<Errors> errors_{512};
  std::vector<Visit> path_;
  Bounds bounds_;
  std::int64_t anchorStep_ = 0;
};

}  // namespace converge::descent

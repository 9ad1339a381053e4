#pragma once

#include <vector>

#include "labs/fitting/curve-fit/scene.h"
#include "numerics/fitting/start_search.h"

namespace converge::curve_fit {

// The work before a fit: it finds the starting values that the student left open, and seeks the
// lowest minimum, by which the fit's own end will be judged. The scene must outlive it.
class Starter {
 public:
  explicit Starter(const Scene& scene);

  void step();
  bool done() const { return searches_.back().done(); }
  double progress() const {
    return (searches_.front().progress() + searches_.back().progress()) / 2;
  }

  // These two are for when it is done. Throws an InputError if the model has no value at the start.
  Vector start() const;
  // Its cost is that on all the data, and is infinite if nothing was found.
  fitting::Point lowest() const;

 private:
  Vector roughened(const Vector& best) const;

  const Scene* scene_;
  // The parameters that were given no value.
  fitting::Freedom open_;
  // Over all free parameters and then, if only some are open, over those.
  std::vector<fitting::StartSearch> searches_;
};

}  // namespace converge::curve_fit

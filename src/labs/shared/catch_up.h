#pragma once

#include "lab/lab.h"

namespace converge {

// For a run that is quick to repeat and has a `progress()`: brings a fresh one as far as the
// present one has come. If that one has ended, so does this, and the picture follows a control at
// once.
template <class Repeatable>
Repeatable caughtUp(Repeatable fresh, const Repeatable& present) {
  const bool ended = present.status() != Status::Running;
  while (fresh.status() == Status::Running && (ended || fresh.progress() < present.progress())) {
    fresh.step();
  }
  return fresh;
}

}  // namespace converge

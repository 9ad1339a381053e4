#pragma once

#include <algorithm>
#include <cmath>

#include "lab/history.h"
#include "lab/marks.h"

namespace converge::random_walk {

// Where the first few walkers have been.
class Paths {
 public:
  static constexpr std::size_t kWalkers = 24;

  void add(std::int64_t step, const Numbers& places) {
    history_.add(step, Numbers(places.begin(), places.begin() + kWalkers));
  }

  Numbers of(std::size_t walker) const {
    return history_.series([walker](const Numbers& places) { return places[walker]; });
  }

  // The paths from `first` up to `end`, as one mark.
  Line overTime(double timeStep, std::size_t first, std::size_t end) const {
    Line line;
    for (std::size_t walker = first; walker < end; ++walker) {
      for (const auto& [step, places] : history_.entries()) {
        line.x.push_back(static_cast<double>(step) * timeStep);
        line.y.push_back(places[walker]);
      }
      line.x.push_back(NAN);
      line.y.push_back(NAN);
    }
    return line;
  }

 private:
  History<Numbers> history_{512};
};

// As many of the walkers as a figure can show.
inline Numbers drawnOf(const Numbers& places, std::ptrdiff_t most) {
  return {places.begin(), places.begin() + std::min(std::ssize(places), most)};
}

}  // namespace converge::random_walk

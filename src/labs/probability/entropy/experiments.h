#pragma once

#include <memory>
#include <numbers>
#include <string>

#include "lab/lab.h"

namespace converge::entropy_lab {

inline constexpr Style kTheory{.ink = Ink::Text, .theory = true};

// Information is computed in nats, and shown in this.
struct Unit {
  explicit Unit(const Settings& settings)
      : name(settings.text("unit")), perNat(name == "bits" ? std::numbers::log2e : 1) {}

  std::string name;
  double perNat;
};

// Both `divergence` and `softmax`.
std::unique_ptr<Lab> startSurprise(const Inputs& inputs);
std::unique_ptr<Lab> startCounting(const Inputs& inputs);
std::unique_ptr<Lab> startDeviations(const Inputs& inputs);

}  // namespace converge::entropy_lab

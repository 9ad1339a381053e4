#pragma once

#include <memory>

#include "lab/lab.h"

namespace converge::calculus_lab {

inline constexpr Style kTheory{.ink = Ink::Text, .theory = true};
inline constexpr Style kAxisLine{.ink = Ink::Muted, .width = 1};
inline constexpr int kMostDegree = 60;
// Of every coordinate that a student gives.
inline constexpr double kFurthest = 1e12;

std::unique_ptr<Lab> startTangent(const Inputs& inputs);
std::unique_ptr<Lab> startTaylor(const Inputs& inputs);
std::unique_ptr<Lab> startParabolas(const Inputs& inputs);
std::unique_ptr<Lab> startCritical(const Inputs& inputs);
std::unique_ptr<Lab> startDual(const Inputs& inputs);
std::unique_ptr<Lab> startMinimising(const Inputs& inputs);
std::unique_ptr<Lab> startGradient(const Inputs& inputs);
std::unique_ptr<Lab> startSeparation(const Inputs& inputs);

// A topic in which nothing iterates: the picture follows the settings at once.
template <class Derived>
class StillLab : public Lab {
 public:
  std::unique_ptr<Lab> clone() const override {
    return std::make_unique<Derived>(static_cast<const Derived&>(*this));
  }
  void step() override {}
  Status status() const override { return Status::Finished; }
  double pace() const override { return 1; }
  std::vector<ResultTable> tables(std::size_t) const override { return {}; }

 private:
  StillLab() = default;
  friend Derived;
};

}  // namespace converge::calculus_lab

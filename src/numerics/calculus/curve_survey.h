#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <vector>

// Finding where, in an interval, a function of one variable turns, bends or breaks.

namespace converge::calculus {

struct Sample {
  double x = 0;
  // f, f′, f″ and f‴, or NaN. A derivative that is too small for a double still has its sign.
  std::array<double, 4> d{NAN, NAN, NAN, NAN};
  // Changes where the formula takes another course: at a kink, a jump, a pole or an edge.
  std::uint32_t branch = 0;
  // The slope is zero with no rounding at all.
  bool flat = false;
};

// At x, with the derivatives from the right (side 1) or the left (−1), or the value alone (0).
using Curve = std::function<Sample(double x, int side)>;

// Where three values that come in equal ratios of distance are heading. Infinite if their steps do
// not shrink, and NaN if they shrink by less than `mostRatio`.
double limitOf(double far, double middle, double near, double mostRatio);

// An end of the interval, or a place where the branch or the sign of a derivative changes.
struct Landmark {
  struct Side {
    // Of f, f′ and f″.
    std::array<double, 3> limit{};
    std::array<int, 3> sign{};
  };
  double x = 0;
  double value = 0;
  Side left, right;

  // The derivative of that order has the same limit on both sides. So has f at a mere hole.
  bool agrees(std::size_t order) const;
  bool isContinuous() const;
};

// Samples a grid, and bisects every cell whose ends differ, down to the last digit. A feature that
// leaves both ends of its cell alike is missed.
class CurveSurvey {
 public:
  static constexpr int kCells = 400;

  CurveSurvey(Curve curve, double low, double high);

  // Takes a few samples, and returns the share that is done.
  double advance();
  // There were too many landmarks to find them all, and none is given.
  bool gaveUp() const { return gaveUp_; }

  const Curve& curve() const { return curve_; }
  double low() const { return low_; }
  double high() const { return high_; }
  // Both from left to right.
  const std::vector<Sample>& samples() const { return samples_; }
  const std::vector<Landmark>& landmarks() const { return landmarks_; }
  // The samples at which f is constant as far as the next one.
  std::vector<Sample> levelStretches() const;
  // The least distance that is told from none.
  double resolution(double x) const;

 private:
  void takeSample();
  void noteChange(double from, double to);
  Landmark landmarkAt(double x) const;

  Curve curve_;
  double low_, high_;
  int cells_ = 0;
  std::vector<Sample> samples_;
  // To the right of the samples, the nearest last.
  std::vector<Sample> pending_;
  std::vector<double> places_;
  std::vector<Landmark> landmarks_;
  bool gaveUp_ = false;
};

}  // namespace converge::calculus

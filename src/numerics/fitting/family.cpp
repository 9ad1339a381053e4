#include "numerics/fitting/family.h"

#include <Eigen/LU>
#include <algorithm>

namespace converge::fitting {
namespace {

// The inverse among the parameters whose bits are set, and zero elsewhere.
ThetaMatrix inverseAmong(const ThetaMatrix& information, unsigned chosen) {
  Theta scales = Theta::Zero();
  for (int k = 0; k < kMostParameters; ++k) {
    if ((chosen >> k & 1U) != 0) scales[k] = 1 / std::sqrt(information(k, k));
  }
  ThetaMatrix balanced = scales.asDiagonal() * information * scales.asDiagonal();
  balanced.diagonal().setOnes();
  if (!(balanced.determinant() > 1e-13)) return ThetaMatrix::Constant(NAN);
  return scales.asDiagonal() * ThetaMatrix(balanced.inverse()) * scales.asDiagonal();
}

// Fisher scoring: Newton's method, with the information in place of the curvature.
class Climber {
 public:
  Climber(const Family& family, Sample sample, const Theta& start)
      : family_(family),
        sample_(sample),
        at_(start),
        height_(family.logLikelihood(start, sample)) {}

  const Theta& at() const { return at_; }
  double height() const { return height_; }

  // Returns whether it came to rest within so many steps.
  bool climb(unsigned free, int steps) {
    for (; steps > 0 && std::isfinite(height_); --steps) {
      const double before = height_;
      // At a kink the joint step fails, while single parameters can still gain.
      if (step(free) < 0.1) {
        for (unsigned one = 1; one <= free; one *= 2) {
          if ((free & one) != 0 && one != free) step(one);
        }
      }
      if (height_ - before < 1e-12) return true;
    }
    return false;
  }

 private:
  // Returns the share of the full step that it took.
  double step(unsigned free) {
    const auto [gradient, information] = family_.score(at_, sample_);
    const Theta move = inverseAmong(information, free) * gradient;
    const double slope = move.dot(gradient);
    if (slope < 1e-12) return 1;
    const Theta from = at_;
    const double base = height_;
    for (int halvings = 0; halvings < 40 && slope > 0; ++halvings) {
      const double share = std::ldexp(1, -halvings);
      if (!rise(from + share * move)) continue;
      // The top of the parabola through what has been seen.
      const double top =
          share * slope / (2 * std::max(slope - (height_ - base) / share, slope / 8));
      if (std::abs(top / share - 1) > 0.1) rise(from + top * move);
      return share;
    }
    return 0;
  }

  bool rise(const Theta& to) {
    const double height = family_.logLikelihood(to, sample_);
    if (!(height > height_)) return false;
    at_ = to;
    height_ = height;
    return true;
  }

  const Family& family_;
  Sample sample_;
  Theta at_;
  double height_;
};

unsigned allOf(const Family& family) { return (1U << family.dimension()) - 1; }

}  // namespace

std::optional<Theta> Family::estimate(Sample sample, const Theta& hint) const {
  Climber climber(*this, sample, hint);
  if (!climber.climb(allOf(*this), 200)) return {};
  // A climb towards infinity, or towards a spike, also comes to rest; its variance gives it away.
  const Theta before = covariance(hint, sample).diagonal();
  const Theta after = covariance(climber.at(), sample).diagonal();
  for (int k = 0; k < dimension(); ++k) {
    if (!(after[k] < 1e12 * before[k] && after[k] > 1e-12 * before[k])) return {};
  }
  return climber.at();
}

void Family::densities(const Theta& theta, std::span<double> places) const {
  for (double& x : places) x = std::exp(logLikelihood(theta, {{&x, 1}}));
}

ThetaMatrix Family::covariance(const Theta& theta, Sample sample) const {
  return inverseAmong(score(theta, sample).information, allOf(*this));
}

double Family::profile(const Theta& theta, Sample sample, int held, int steps) const {
  Climber climber(*this, sample, theta);
  if (dimension() > 1) climber.climb(allOf(*this) & ~(1U << held), steps);
  return climber.height();
}

}  // namespace converge::fitting

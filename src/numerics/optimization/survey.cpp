#include "numerics/optimization/survey.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace converge::optimization {
namespace {

constexpr int kMostIterations = 200;

double sizeOf(const Vector& w) { return std::max(1.0, w.lpNorm<Eigen::Infinity>()); }

// Scales a Hessian to a unit diagonal, so that the variables' units do not matter.
Vector balanceOf(const Matrix& hessian) {
  return hessian.diagonal().unaryExpr(
      [](double entry) { return std::abs(entry) < 1e-200 ? 1 : 1 / std::sqrt(std::abs(entry)); });
}

// |H|⁻¹g: with every curvature made positive, it leads away from saddles and maxima too.
Vector downhillStep(const Objective& f, const Vector& w) {
  const Matrix hessian = f.hessian(w);
  const Vector balance = balanceOf(hessian);
  const auto [values, vectors] =
      singularSystem(balance.asDiagonal() * hessian * balance.asDiagonal());
  const Vector slopes = vectors.transpose() * balance.cwiseProduct(f.gradient(w));
  const Vector step = balance.cwiseProduct(vectors * slopes.cwiseQuotient(values.cwiseMax(1e-13)));
  return step * std::min(1.0, sizeOf(w) / step.stableNorm());
}

// Halves the step until it does not climb. Returns the length of the step taken.
double walk(const Objective& f, Rest& rest, Vector step) {
  for (int halvings = 0; halvings < 60 && step.allFinite(); ++halvings, step /= 2) {
    const double value = f.value(rest.w - step);
    if (!std::isfinite(value) || value > rest.value) continue;
    rest.w -= step;
    rest.value = value;
    return step.stableNorm();
  }
  return 0;
}

// The Hessian is positive, and much the same beyond the end of the next step. That of x³ is not.
bool isPlainMinimum(const Objective& f, const Vector& w) {
  const Matrix hessian = f.hessian(w);
  const Vector balance = balanceOf(hessian);
  const auto balanced = [&](const Matrix& m) -> Matrix {
    return balance.asDiagonal() * m * balance.asDiagonal();
  };
  const double least = eigenvalues(balanced(hessian))[0];
  const Vector step = downhillStep(f, w);
  return least > 1e-10 && step.norm() < 1e-6 * sizeOf(w) &&
         balanced(f.hessian(w - 3 * step) - hessian).norm() < 0.1 * least;
}

std::vector<Vector> probeDirections(const Objective& f, const Vector& w) {
  const Index n = w.size();
  const Matrix principal = singularSystem(f.hessian(w)).rightVectors;
  std::vector<Vector> directions;
  for (Index i = 0; i < n; ++i) {
    directions.emplace_back(principal.col(i));
    directions.emplace_back(Vector::Unit(n, i));
    for (Index j = 0; j < i; ++j) {
      for (const double side : {-1.0, 1.0}) {
        directions.emplace_back(Vector::Unit(n, i) + side * Vector::Unit(n, j));
      }
    }
  }
  return directions;
}

// A hair's breadth away, f has already made much of the rise that it makes further out.
bool isPole(const Objective& f, const Rest& rest, double furtherRise) {
  for (Index i = 0; i < rest.w.size(); ++i) {
    const Vector hair = Vector::Unit(rest.w.size(), i) * 1e-12 * (std::abs(rest.w[i]) + 1e-12);
    const double rise = std::fmin(f.value(rest.w - hair), f.value(rest.w + hair)) - rest.value;
    if (std::isfinite(rise) && rise > 0.01 * furtherRise + 1e-9 * std::abs(rest.value)) return true;
  }
  return false;
}

// Where derivatives cannot tell, the values around the rest must. Moves it if any is lower.
Rest::Kind lookAround(const Objective& f, Rest& rest) {
  Rest lowest = rest;
  double highestRise = 0;
  bool cupped = false;
  bool atEdge = false;
  const Vector reach = rest.w.cwiseAbs().cwiseMax(1);
  for (const auto& direction : probeDirections(f, rest.w)) {
    for (const double radius : {1e-5, 1e-2}) {
      int higherSides = 0;
      for (const double side : {-radius, radius}) {
        const Vector probe = rest.w + side * direction.cwiseProduct(reach);
        const double value = f.value(probe);
        atEdge |= !std::isfinite(value) && radius < 1e-3;
        if (!std::isfinite(value)) continue;
        higherSides += value > rest.value;
        highestRise = std::max(highestRise, value - rest.value);
        if (value < lowest.value) lowest = {probe, value};
      }
      cupped |= higherSides == 2;
    }
  }
  if (rest.value - lowest.value > 1e-9 * highestRise + 1e-13 * std::abs(rest.value)) {
    rest = lowest;
    return Rest::Kind::Falling;
  }
  if (isPole(f, rest, highestRise)) return Rest::Kind::Pole;
  return atEdge ? Rest::Kind::Edge : cupped ? Rest::Kind::Minimum : Rest::Kind::Plateau;
}

// f with one coordinate held where the search starts.
class Pinned : public Objective {
 public:
  Pinned(const Objective& f, Vector whole, Index fixed) : f_(f), whole_(std::move(whole)) {
    for (Index i = 0; i < whole_.size(); ++i) {
      if (i != fixed) free_.push_back(i);
    }
  }

  Vector start() const { return whole_(free_); }
  Vector whole(const Vector& w) const {
    Vector all = whole_;
    all(free_) = w;
    return all;
  }
  double value(const Vector& w) const override { return f_.value(whole(w)); }
  Vector gradient(const Vector& w) const override { return f_.gradient(whole(w))(free_); }
  Matrix hessian(const Vector& w) const override { return f_.hessian(whole(w))(free_, free_); }

 private:
  const Objective& f_;
  Vector whole_;
  std::vector<Index> free_;
};

double distanceToRise(const Objective& f, const Rest& rest, const Vector& direction, double rise) {
  double low = -100;
  double high = 100;
  const auto hasRisen = [&](double exponent) {
    return !(f.value(rest.w + std::exp2(exponent) * direction) < rest.value + rise);
  };
  // Going outwards meets the first wall, where bisection alone might leap it.
  while (low < high && !hasRisen(low + 2)) low += 2;
  if (low >= high) return INFINITY;
  high = low + 2;
  for (int halvings = 0; halvings < 8; ++halvings) {
    (hasRisen((low + high) / 2) ? high : low) = (low + high) / 2;
  }
  return std::exp2(high);
}

}  // namespace

Rest settle(const Objective& f, Vector w) {
  const double value = f.value(w);
  Rest rest{std::move(w), value};
  for (int iteration = 1; iteration <= kMostIterations && sizeOf(rest.w) < 1e30; ++iteration) {
    const double length = walk(f, rest, downhillStep(f, rest.w));
    const bool last = iteration == kMostIterations;
    if (length > (last ? 1e-9 * sizeOf(rest.w) : 1e-15 * rest.w.norm())) continue;
    const auto kind = isPlainMinimum(f, rest.w) ? Rest::Kind::Minimum : lookAround(f, rest);
    if (kind != Rest::Kind::Falling) return {rest.w, rest.value, kind};
  }
  return rest;
}

Vector usualStart(Index dimension) {
  return Vector::NullaryExpr(
      dimension, [](Index i) { return 0.5 + static_cast<double>((80 + 31 * i) % 100) / 100; });
}

std::vector<Vector> seedPoints(const Objective& f, Index dimension,
                               const std::vector<double>& hints) {
  constexpr int kMostTries = 4000;
  const std::size_t wanted = dimension <= 4 ? 48 : 24;
  Vector seed = usualStart(dimension);
  Random random(0, 0);
  std::vector<Vector> seeds;
  for (int tries = 0; tries < kMostTries && seeds.size() < wanted; ++tries) {
    if (std::isfinite(f.value(seed)) && f.gradient(seed).allFinite()) seeds.push_back(seed);
    const double reach =
        tries < 100 ? std::pow(3, tries % 3) : std::pow(10, random.uniform(-12, 12));
    const bool hinted = tries % 2 == 1 && !hints.empty();
    const double jitter = tries % 4 == 1 ? 1e-9 : 0.5;
    for (double& coordinate : seed) {
      coordinate = reach * random.uniform(-1, 1);
      if (!hinted) continue;
      const double hint = hints[random.below(hints.size())];
      coordinate = (coordinate < 0 ? -hint : hint) * (1 + jitter * random.uniform(-1, 1));
    }
  }
  return seeds;
}

void addRest(std::vector<Rest>& rests, Rest rest) {
  const auto isSame = [&](const Rest& known) {
    return (known.w - rest.w).norm() <= 1e-6 * rest.w.norm() + 1e-14;
  };
  if (std::ranges::any_of(rests, isSame)) return;
  const auto place = std::ranges::upper_bound(rests, rest.value, {}, &Rest::value);
  rests.insert(place, std::move(rest));
}

bool isLowest(const Facts& facts, double loss) {
  return loss - facts.lowest <= 1e-13 * (std::abs(loss) + facts.lossScale);
}

Rest settleAcross(const Objective& f, const Vector& w, Index fixed) {
  const Pinned pinned(f, w, fixed);
  auto rest = settle(pinned, pinned.start());
  rest.w = pinned.whole(rest.w);
  return rest;
}

Basin::Basin(const Objective& f, const Rest& rest, double rise)
    : centre(rest.w), directions(singularSystem(f.hessian(centre)).rightVectors), widths(centre) {
  for (Index i = 0; i < widths.size(); ++i) {
    widths[i] = (distanceToRise(f, rest, directions.col(i), rise) +
                 distanceToRise(f, rest, -directions.col(i), rise)) /
                2;
  }
}

double Basin::squaredDistance(const Vector& w) const {
  return (directions.transpose() * (w - centre)).cwiseQuotient(widths).squaredNorm();
}

}  // namespace converge::optimization

#include "numerics/optimization/test_functions.h"

#include <cmath>
#include <numbers>

namespace converge::optimization {
namespace {

double square(double x) { return x * x; }

class DoubleWell : public Objective {
 public:
  DoubleWell() {
    // The roots of f′ = 4(w³ − 3w + ½) are 2cos θ with cos 3θ = −¼.
    const double angle = std::acos(-0.25) / 3;
    const double deep = 2 * std::cos(angle + 2 * std::numbers::pi / 3);
    const double shallow = 2 * std::cos(angle);
    // f = 5 at the start and at this point, where the walls are steepest.
    const double farWall = -2.72204813;
    facts_ = {.start = Vector{{2.45269774}},
              .minima = {Vector{{deep}}, Vector{{shallow}}},
              .curvature = {.m = curvatureAt(shallow), .L = curvatureAt(farWall)}};
  }

  double value(const Vector& w) const override {
    return square(square(w[0])) - 6 * square(w[0]) + 2 * w[0];
  }
  Vector gradient(const Vector& w) const override {
    return Vector{{4 * w[0] * square(w[0]) - 12 * w[0] + 2}};
  }
  Matrix hessian(const Vector& w) const override {
    return Matrix::Constant(1, 1, curvatureAt(w[0]));
  }

 private:
  static double curvatureAt(double w) { return 12 * w * w - 12; }
};

class QuadraticBowl : public Objective {
 public:
  explicit QuadraticBowl(double conditionNumber) {
    const double L = 2;
    const double m = L / conditionNumber;
    const Vector along{{std::sqrt(0.75), 0.5}};
    const Vector across{{-0.5, std::sqrt(0.75)}};
    q_ = m * along * along.transpose() + L * across * across.transpose();
    facts_ = {.start = Vector{{-3.0, 1.0}},
              .minima = {Vector{{1.0, 0.5}}},
              .curvature = {m, L, Curvature::Holds::Everywhere},
              .convex = true,
              .quadratic = true};
  }

  double value(const Vector& w) const override {
    return (w - facts_.minima[0]).dot(gradient(w)) / 2;
  }
  Vector gradient(const Vector& w) const override { return q_ * (w - facts_.minima[0]); }
  Matrix hessian(const Vector& /*w*/) const override { return q_; }

 private:
  Matrix q_;
};

class Rosenbrock : public Objective {
 public:
  Rosenbrock() {
    const Vector minimum{{1.0, 1.0}};
    const Vector curvatures = eigenvalues(Rosenbrock::hessian(minimum));
    facts_ = {.start = Vector{{-1.2, 1.0}},
              .minima = {minimum},
              .curvature = {.m = curvatures[0], .L = curvatures[1]}};
  }

  double value(const Vector& w) const override {
    return square(1 - w[0]) + 100 * square(w[1] - square(w[0]));
  }
  Vector gradient(const Vector& w) const override {
    const double offValley = w[1] - square(w[0]);
    return Vector{{-2 * (1 - w[0]) - 400 * w[0] * offValley, 200 * offValley}};
  }
  Matrix hessian(const Vector& w) const override {
    return Matrix{{2 - 400 * w[1] + 1200 * square(w[0]), -400 * w[0]}, {-400 * w[0], 200.0}};
  }
};

class Saddle : public Objective {
 public:
  Saddle() {
    facts_ = {.start = Vector{{-1.5, 0.001}},
              .minima = {Vector{{0.0, 1.0}}, Vector{{0.0, -1.0}}},
              .curvature = {.m = 1, .L = 2}};
  }

  double value(const Vector& w) const override {
    return square(w[0]) / 2 + square(square(w[1]) - 1) / 4;
  }
  Vector gradient(const Vector& w) const override {
    return Vector{{w[0], w[1] * (square(w[1]) - 1)}};
  }
  Matrix hessian(const Vector& w) const override {
    return Matrix{{1.0, 0.0}, {0.0, 3 * square(w[1]) - 1}};
  }
};

}  // namespace

SharedObjective doubleWell() { return std::make_shared<DoubleWell>(); }

SharedObjective quadraticBowl(double conditionNumber) {
  return std::make_shared<QuadraticBowl>(conditionNumber);
}

SharedObjective rosenbrock() { return std::make_shared<Rosenbrock>(); }

SharedObjective saddle() { return std::make_shared<Saddle>(); }

}  // namespace converge::optimization

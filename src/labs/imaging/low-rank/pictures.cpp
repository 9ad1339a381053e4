#include "labs/imaging/low-rank/pictures.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "numerics/random/generator.h"

namespace converge::lowrank {
namespace {

constexpr Index kHeight = 160;
constexpr Index kWidth = 224;
constexpr double kWhite = 255;

using Ray = Eigen::Vector3d;

struct Ball {
  double x, z, radius;
  double grey, gloss;
  Ray centre() const { return {x, radius, z}; }
};

constexpr std::array kBalls = {Ball{0.25, 5.4, 1.1, 0.3, 0.7}, Ball{-1.35, 4.1, 0.62, 1, 0.04},
                               Ball{1.4, 3.7, 0.45, 0.16, 0.14}};

struct Hit {
  double distance;
  // Null for the floor.
  const Ball* ball = nullptr;
};

Hit firstHit(const Ray& from, const Ray& along) {
  Hit hit{along.y() < 0 ? -from.y() / along.y() : INFINITY};
  for (const auto& ball : kBalls) {
    const Ray offset = ball.centre() - from;
    const double middle = offset.dot(along);
    const double half = middle * middle - offset.squaredNorm() + ball.radius * ball.radius;
    if (half < 0) continue;
    const double distance = middle - std::sqrt(half);
    if (distance > 1e-6 && distance < hit.distance) hit = {distance, &ball};
  }
  return hit;
}

// How bright it is in that direction, from 0 to 1.
double brightness(const Ray& from, const Ray& along, int bounces) {
  const Ray sun(-0.48, 0.8, -0.36);
  const auto [distance, ball] = firstHit(from, along);
  const double sky = 0.9 - 0.55 * std::sqrt(std::max(along.y(), 0.0));
  if (std::isinf(distance)) return along.dot(sun) > 0.985 ? 4 : sky;

  const Ray place = from + distance * along;
  const Ray normal = ball ? Ray((place - ball->centre()) / ball->radius) : Ray(0, 1, 0);
  const double light = 0.3 + (firstHit(place, sun).ball ? 0 : 0.7 * std::max(normal.dot(sun), 0.0));
  if (!ball) {
    const double squares = std::floor(0.9 * place.x() + 0.4 * place.z()) +
                           std::floor(0.9 * place.z() - 0.4 * place.x());
    const double grey = std::fmod(squares, 2) == 0 ? 0.95 : 0.3;
    return std::lerp(0.72, grey * light, std::exp(-distance * distance / 400));
  }
  const Ray bounced = along - 2 * along.dot(normal) * normal;
  const double mirrored = bounces > 0 ? brightness(place, bounced, bounces - 1) : sky;
  return std::lerp(ball->grey * light, mirrored, ball->gloss);
}

// A square wave from 0 to 1, with soft edges.
double stripes(double place, double period) {
  return std::clamp(0.5 + period / 9 * std::sin(2 * std::numbers::pi * place / period), 0.0, 1.0);
}

// The function takes x and y in pixels from the middle, and gives a brightness from 0 to 1.
Matrix painted(auto function) {
  Matrix picture(kHeight, kWidth);
  for (Index column = 0; column < kWidth; ++column) {
    for (Index row = 0; row < kHeight; ++row) {
      picture(row, column) = kWhite * function(column - kWidth / 2.0, kHeight / 2.0 - row);
    }
  }
  return picture;
}

}  // namespace

Matrix stillLife() {
  // Four rays a pixel smooth the edges.
  static const Matrix picture = painted([](double x, double y) {
    double sum = 0;
    for (const double across : {0.25, 0.75}) {
      for (const double down : {0.25, 0.75}) {
        const Ray along = Ray(x + across, y - down - 28, 205).normalized();
        sum += std::min(brightness({0, 1.5, 0}, along, 2), 1.0);
      }
    }
    return std::round(kWhite * sum / 4) / kWhite;
  });
  return picture;
}

Matrix tartan(double degrees) {
  const double cosine = std::cos(degrees * std::numbers::pi / 180);
  const double sine = std::sin(degrees * std::numbers::pi / 180);
  return painted([&](double x, double y) {
    const double u = cosine * x + sine * y;
    const double v = cosine * y - sine * x;
    return 0.1 + 0.28 * stripes(u, 56) + 0.28 * stripes(v, 56) +
           0.26 * stripes(u, 14) * stripes(v, 14);
  });
}

Matrix snow() {
  Random random(0, 0);
  return painted([&](double, double) { return random.below(256) / kWhite; });
}

}  // namespace converge::lowrank

#include "numerics/probability/congruential.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace converge::probability {
namespace {

using Triple = std::array<double, 3>;

std::vector<std::uint64_t> primesOf(std::uint64_t number) {
  std::vector<std::uint64_t> primes;
  for (std::uint64_t p = 2; p * p <= number; ++p) {
    if (number % p == 0) primes.push_back(p);
    while (number % p == 0) number /= p;
  }
  if (number > 1) primes.push_back(number);
  return primes;
}

double dot(const Triple& u, const Triple& v) { return u[0] * v[0] + u[1] * v[1] + u[2] * v[2]; }

Triple plus(const Triple& u, double times, const Triple& v) {
  return {u[0] + times * v[0], u[1] + times * v[1], u[2] + times * v[2]};
}

// Takes the best whole multiple of `along` from the vector, and says whether that shortened it.
bool shorten(Triple& vector, const Triple& along) {
  const auto shorter = plus(vector, -std::round(dot(vector, along) / dot(along, along)), along);
  if (dot(shorter, shorter) >= dot(vector, vector)) return false;
  vector = shorter;
  return true;
}

// Up to three dimensions, a basis holds a shortest vector once no member can be shortened by
// another, or by the sum or the difference of two others (Minkowski).
Triple shortestVector(std::vector<Triple> basis) {
  const auto size = basis.size();
  for (bool changed = true; changed;) {
    changed = false;
    for (std::size_t i = 0; i < size; ++i) {
      const auto& second = basis[(i + 1) % size];
      changed |= shorten(basis[i], second);
      if (size == 2) continue;
      const auto& third = basis[(i + 2) % size];
      for (const double times : {0, 1, -1})
        changed |= shorten(basis[i], plus(third, times, second));
    }
  }
  return std::ranges::min(basis, {}, [](const Triple& vector) { return dot(vector, vector); });
}

}  // namespace

std::uint64_t Congruence::jump(std::uint64_t state, std::uint64_t steps) const {
  for (auto power = *this; steps > 0; steps /= 2) {
    if (steps % 2 == 1) state = power.next(state);
    power = {power.a * power.a % m, power.next(power.c), m};
  }
  return state;
}

Orbit orbitOf(const Congruence& generator, std::uint64_t start) {
  // A lead-in is no longer than the highest power of a prime in m.
  const auto onCycle = generator.jump(start, 32);
  auto primes = primesOf(generator.m);
  auto totient = generator.m;
  for (const auto p : primes) totient -= totient / p;
  for (const auto p : primesOf(totient)) primes.push_back(p);

  // The period divides m φ(m), the number of invertible maps of this form.
  Orbit orbit{.period = generator.m * totient};
  for (const auto p : primes) {
    while (orbit.period % p == 0 && generator.jump(onCycle, orbit.period / p) == onCycle) {
      orbit.period /= p;
    }
  }
  for (auto i = start; generator.jump(i, orbit.period) != i; i = generator.next(i)) ++orbit.leadIn;
  return orbit;
}

LatticePlanes widestPlanes(const Congruence& generator, int dimension) {
  const auto [a, c, m] = generator;
  // These span the whole vectors h with h₁ + a h₂ + a² h₃ ≡ 0 (mod m).
  std::vector<Triple> basis{{static_cast<double>(m), 0, 0},
                            {-static_cast<double>(a), 1, 0},
                            {-static_cast<double>(a * a % m), 0, 1}};
  basis.resize(dimension);
  const auto h = shortestVector(basis);
  const Triple fromZero{0, static_cast<double>(c), static_cast<double>(generator.next(c))};
  const bool throughCorners = std::fmod(dot(h, fromZero), static_cast<double>(m)) == 0;
  const double reach = std::abs(h[0]) + std::abs(h[1]) + std::abs(h[2]);
  return {h, 1 / std::sqrt(dot(h, h)), std::max(1.0, throughCorners ? reach - 1 : reach)};
}

}  // namespace converge::probability

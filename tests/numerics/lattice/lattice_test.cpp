#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <vector>

#include "numerics/lattice/newman_ziff.h"
#include "numerics/lattice/onsager.h"
#include "numerics/lattice/thermal_averages.h"

namespace converge::lattice {
namespace {

struct Exact {
  double magnetization, signedMagnetization, energy, susceptibility, heatCapacity;
};

// The Boltzmann averages, summed over every state.
Exact enumerate(int size, Conditions conditions) {
  const int n = size * size;
  const double temperature = conditions.temperature;
  double z = 0, m1 = 0, signedM = 0, m2 = 0, e1 = 0, e2 = 0;
  for (int state = 0; state < 1 << n; ++state) {
    const auto spin = [&](int x, int y) {
      return 2 * (state >> (y % size * size + x % size) & 1) - 1;
    };
    double m = 0, e = 0;
    for (int i = 0; i < n; ++i) {
      const int x = i % size, y = i / size;
      m += 1.0 * spin(x, y) / n;
      e -= spin(x, y) * (spin(x + 1, y) + spin(x, y + 1) + conditions.field) / n;
    }
    const double weight = std::exp(-e * n / temperature);
    z += weight;
    m1 += weight * std::abs(m);
    signedM += weight * m;
    m2 += weight * m * m;
    e1 += weight * e;
    e2 += weight * e * e;
  }
  return {m1 / z, signedM / z, e1 / z, n * (m2 / z - m1 * m1 / (z * z)) / temperature,
          n * (e2 / z - e1 * e1 / (z * z)) / (temperature * temperature)};
}

ThermalAverages sample(int size, Conditions conditions, IsingMethod method, int sweeps,
                       std::uint32_t seed = 1) {
  IsingChain chain(size, conditions, method, IsingStart::Random, Random(seed, 0));
  for (int i = 0; i < 200; ++i) chain.burnIn();
  ThermalAverages averages;
  for (int i = 0; i < sweeps; ++i) {
    chain.sweep();
    averages.add(chain);
  }
  return averages;
}

void expectAgrees(Estimate estimate, double exact) {
  EXPECT_NEAR(estimate.value, exact, 4.5 * estimate.error);
}

TEST(Lattice, PackedSumsAreThoseOfTheSpins) {
  for (const int size : {2, 3, 7, 64, 127, 128, 129, 130, 255, 256, 257}) {
    IsingChain chain(size, {3, 0.1}, IsingMethod::Metropolis, IsingStart::Random, Random(size, 0));
    chain.sweep();
    auto spins = chain.spins();
    spins.flipAll();
    int sum = 0, bonds = 0;
    for (int i = 0; i < spins.sites(); ++i) {
      const int x = i % size, y = i / size;
      sum += spins.spin({x, y});
      bonds +=
          spins.spin({x, y}) * (spins.spin({(x + 1) % size, y}) + spins.spin({x, (y + 1) % size}));
    }
    EXPECT_EQ(spins.spinSum(), sum) << size;
    EXPECT_EQ(chain.spins().spinSum(), -sum) << size;
    EXPECT_EQ(spins.bondSum(), bonds) << size;
  }
}

TEST(Lattice, EveryMethodMatchesEnumeration) {
  for (const int size : {2, 3, 4}) {
    for (const Conditions conditions : {Conditions{2.5, 0}, {3, -0.4}, {5, 2}, {1000, 0}}) {
      const auto exact = enumerate(size, conditions);
      for (const auto method : {IsingMethod::Automatic, IsingMethod::Metropolis, IsingMethod::Wolff,
                                IsingMethod::RandomSite}) {
        SCOPED_TRACE(testing::Message()
                     << size << " " << conditions.temperature << " " << static_cast<int>(method));
        const auto averages = sample(size, conditions, method, 20'000);
        expectAgrees(averages.magnetization(), exact.magnetization);
        expectAgrees(averages.signedMagnetization(), exact.signedMagnetization);
        expectAgrees(averages.energy(), exact.energy);
        expectAgrees(averages.susceptibility(), exact.susceptibility);
        expectAgrees(averages.heatCapacity(), exact.heatCapacity);
      }
    }
  }
}

TEST(Lattice, CheckerboardIsRightAcrossWordsAndOnOddSizes) {
  for (const int size : {5, 6, 127, 128, 129, 130, 257}) {
    SCOPED_TRACE(size);
    expectAgrees(sample(size, {3, 0}, IsingMethod::Metropolis, 2000).energy(),
                 torusEnergy(size, 3));
  }
  const auto fast = sample(131, {2.5, 0.3}, IsingMethod::Metropolis, 2000).magnetization();
  const auto plain = sample(131, {2.5, 0.3}, IsingMethod::RandomSite, 400).magnetization();
  expectAgrees({fast.value, std::hypot(fast.error, plain.error)}, plain.value);
}

TEST(Lattice, ErrorBarsMatchTheScatterOverSeeds) {
  constexpr int kSeeds = 100;
  double squares = 0;
  for (int seed = 0; seed < kSeeds; ++seed) {
    const auto [value, error] = sample(12, {2.4, 0}, IsingMethod::Metropolis, 3000, seed).energy();
    squares += std::pow((value - torusEnergy(12, 2.4)) / error, 2);
  }
  EXPECT_NEAR(squares / kSeeds, 1, 3.5 * std::sqrt(2.0 / kSeeds));
}

TEST(Lattice, ExactResults) {
  EXPECT_NEAR(onsagerMagnetization(2), 0.91131938, 1e-8);
  EXPECT_NEAR(onsagerEnergy(2), -1.74556458, 1e-8);
  EXPECT_NEAR(onsagerEnergy(kCriticalTemperature), -std::sqrt(2), 1e-12);
  for (const double temperature : {0.05, 1.0, 2.0, 2.4, 10.0, 1000.0}) {
    EXPECT_NEAR(torusEnergy(1024, temperature), onsagerEnergy(temperature), 1e-7);
    EXPECT_NEAR(onsagerHeatCapacity(temperature),
                (onsagerEnergy(temperature + 1e-5) - onsagerEnergy(temperature - 1e-5)) / 2e-5,
                1e-6);
  }
  for (const int size : {2, 3, 4}) {
    for (const double temperature : {1.0, kCriticalTemperature, 4.0}) {
      EXPECT_NEAR(torusEnergy(size, temperature), enumerate(size, {temperature, 0}).energy, 1e-8);
    }
  }
}

struct Flooded {
  bool spans = false;
  int largest = 0;
  std::array<int, 32> byOctave{};
};

// The same grid as NewmanZiff's, by flood fill.
Flooded flood(int size, Touching touching, double p, Random random) {
  std::vector<bool> open(static_cast<std::size_t>(size) * size);
  for (int i = 0; i < size * size; ++i) open[i] = random.uniform() < p;
  Flooded result;
  for (int first = 0; first < size * size; ++first) {
    if (!open[first]) continue;
    open[first] = false;
    std::vector<int> cluster = {first};
    for (std::size_t i = 0; i < cluster.size(); ++i) {
      if (first < size && cluster[i] / size == size - 1) result.spans = true;
      for (int way = 0; way < 9; ++way) {
        const int x = cluster[i] % size + way % 3 - 1, y = cluster[i] / size + way / 3 - 1;
        if (way % 2 == 0 && touching == Touching::Sides) continue;
        if (x < 0 || y < 0 || x >= size || y >= size || !open[y * size + x]) continue;
        open[y * size + x] = false;
        cluster.push_back(y * size + x);
      }
    }
    result.largest = std::max(result.largest, static_cast<int>(cluster.size()));
    ++result.byOctave[std::bit_width(cluster.size()) - 1];
  }
  return result;
}

TEST(Lattice, NewmanZiffMatchesFloodFill) {
  for (const int size : {2, 3, 17, 50, 300}) {
    for (const auto touching : {Touching::Sides, Touching::SidesAndCorners}) {
      for (const double p : {0.0, 0.41, kPercolationThreshold, 0.6, 1.0}) {
        const Random random(size, static_cast<std::uint32_t>(100 * p));
        NewmanZiff grid(size, touching, p, random);
        while (!grid.advance()) continue;
        const auto& outcome = grid.outcome();
        const auto expected = flood(size, touching, p, random);
        EXPECT_EQ(outcome.spans, expected.spans);
        EXPECT_EQ(std::lround(outcome.largest * size * size), expected.largest);
        EXPECT_EQ(outcome.clustersByOctave, expected.byOctave);

        const int level = outcome.spanningLevel;
        const auto crossed = flood(size, touching, level / 500.0, random);
        EXPECT_TRUE(crossed.spans);
        EXPECT_FALSE(flood(size, touching, (level - 1) / 500.0, random).spans);
        EXPECT_EQ(std::lround(outcome.largestByLevel[level] * size * size), crossed.largest);
      }
    }
  }
}

}  // namespace
}  // namespace converge::lattice

#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace converge::sampling {

using Position = std::vector<double>;

// An energy E. At temperature T the samplers draw from the density proportional to exp(−E/T).
class Target {
 public:
  virtual ~Target() = default;
  virtual std::size_t dimension() const = 0;
  virtual double energy(std::span<const double> at) const = 0;
  virtual void gradient(std::span<const double> at, std::span<double> slope) const = 0;
  // The same energies, of places that lie one after another.
  virtual void energies(std::span<const double> places, std::span<double> results) const {
    const std::size_t size = dimension();
    for (std::size_t i = 0; i < results.size(); ++i) {
      results[i] = energy(places.subspan(i * size, size));
    }
  }
};

}  // namespace converge::sampling

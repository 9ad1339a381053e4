#include "labs/linear-algebra/graph-spectra/families.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <utility>

#include "lab/input_error.h"
#include "numerics/graphs/arcsine_law.h"

namespace converge::spectra {
namespace {

// Joins the nodes a < b that pass the test.
Family joining(Places places, const std::function<bool(int, int)>& joined,
               KnownSpectra known = {}) {
  Family family{.places = std::move(places), .known = std::move(known)};
  for (Node b = 0; b < family.places.size(); ++b) {
    for (Node a = 0; a < b; ++a) {
      if (joined(a, b)) family.edges.push_back({a, b});
    }
  }
  return family;
}

Numbers repeated(std::initializer_list<std::pair<double, int>> valuesAndCopies) {
  Numbers values;
  for (const auto& [value, copies] : valuesAndCopies) values.insert(values.end(), copies, value);
  return values;
}

Numbers subtractedFrom(double number, Numbers values) {
  for (double& value : values) value = number - value;
  return values;
}

// L = kI − A where every degree is k.
KnownSpectra regularSpectra(double degree, const Numbers& adjacency) {
  return {adjacency, subtractedFrom(degree, adjacency)};
}

Family ringOf(int n) {
  if (n < 3) throw InputError("A ring needs at least 3 nodes, since no two may be joined twice.");
  const auto laplacian = chainFormula(n, Ends::Ring);
  return joining(onCircle(n), [&](int a, int b) { return b - a == 1 || b - a == n - 1; },
                 {subtractedFrom(2, laplacian), laplacian});
}

Family pathOf(int n) {
  KnownSpectra known{.adjacency = subtractedFrom(2, chainFormula(n, Ends::Walls))};
  for (int k = 0; k < n; ++k) {
    known.laplacian.push_back(4 * std::pow(std::sin(std::numbers::pi * k / (2 * n)), 2));
  }
  return joining(onCircle(n), [](int a, int b) { return b - a == 1; }, std::move(known));
}

Family completeOf(int n) {
  return joining(
      onCircle(n), [](int, int) { return true; },
      regularSpectra(n - 1, repeated({{n - 1, 1}, {-1, n - 1}})));
}

Family twoSidesOf(int first, int second) {
  Places places;
  for (const auto& [side, y] : {std::pair(first, 0.6), std::pair(second, -0.6)}) {
    for (int i = 0; i < side; ++i) places.emplace_back(2.2 * (i + 0.5) / side - 1.1, y);
  }
  const double top = std::sqrt(first * second);
  KnownSpectra known{
      repeated({{top, 1}, {0, first + second - 2}, {-top, 1}}),
      repeated({{0, 1}, {first, second - 1}, {second, first - 1}, {first + second, 1}})};
  std::ranges::sort(known.laplacian);
  return joining(
      std::move(places), [&](int a, int b) { return a < first && b >= first; }, std::move(known));
}

Family starOf(int n) {
  if (n == 1) return completeOf(1);
  Family star = twoSidesOf(1, n - 1);
  star.places = onCircle(n - 1);
  star.places.insert(star.places.begin(), Place());
  return star;
}

Family petersen() {
  Places places = onCircle(5);
  for (const Place inner : onCircle(5, 0.5)) places.push_back(inner);
  const auto joined = [](int a, int b) {
    if (b < 5) return b - a == 1 || b - a == 4;
    return a < 5 ? b == a + 5 : b - a == 2 || b - a == 3;
  };
  return joining(std::move(places), joined, regularSpectra(3, repeated({{3, 1}, {1, 5}, {-2, 4}})));
}

// On a 4 × 4 board that wraps round, a rook moves along rows and columns. In Shrikhande's graph a
// move is a single step along a row, a column or one diagonal.
Family boardOf(bool rook) {
  const auto joined = [&](int a, int b) {
    const int down = (b / 4 - a / 4) % 4;
    const int across = (4 + b % 4 - a % 4) % 4;
    const bool straight = down == 0 || across == 0;
    return rook ? straight : (straight || down == across) && down != 2 && across != 2;
  };
  return joining(onCircle(16), joined, regularSpectra(6, repeated({{6, 1}, {2, 6}, {-2, 9}})));
}

}  // namespace

Places onCircle(int nodes, double radius) {
  Places places;
  for (int i = 0; i < nodes; ++i) {
    places.push_back(std::polar(radius, std::numbers::pi * (0.5 - 2.0 * i / nodes)));
  }
  return places;
}

// The two matrices of a graph and of its complement add up to those of the complete graph.
KnownSpectra KnownSpectra::ofComplement(bool regular) const {
  if (laplacian.empty()) return {};
  const auto n = static_cast<double>(laplacian.size());
  KnownSpectra known{.laplacian = subtractedFrom(n, laplacian)};
  known.laplacian.front() = 0;
  std::ranges::sort(known.laplacian);
  if (regular) known.adjacency = subtractedFrom(n - 1 - adjacency.front(), known.laplacian);
  return known;
}

Family familyCalled(const std::string& id, const Settings& settings, std::uint32_t seed) {
  const int n = settings.integer("nodes");
  if (id == "ring") return ringOf(n);
  if (id == "path") return pathOf(n);
  if (id == "star") return starOf(n);
  if (id == "complete") return completeOf(n);
  if (id == "two-sides") return twoSidesOf(n, settings.integer("second_side"));
  if (id == "petersen") return petersen();
  if (id == "rook" || id == "shrikhande") return boardOf(id == "rook");
  if (id == "empty")
    return joining(onCircle(n), [](int, int) { return false; }, {Numbers(n), Numbers(n)});
  Random random(seed, 0);
  const double chance = settings.number("chance");
  return joining(onCircle(n), [&](int, int) { return random.uniform() < chance; });
}

}  // namespace converge::spectra

#include "labs/learning/neural-network/patterns.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace converge::neural_network {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;

Sample polar(double radius, double turns, double y) {
  return {radius * std::cos(kTurn * turns), radius * std::sin(kTurn * turns), y};
}

Sample circle(Random& random, int turn) {
  const double radius = turn == 0 ? 2.7 * std::sqrt(random.uniform()) : random.uniform(3.4, 5.5);
  return polar(radius, random.uniform(), turn);
}

Sample quadrants(Random& random, int turn) {
  const double side = random.below(2) == 0 ? 1 : -1;
  return {side * random.uniform(0.3, 5.5), (turn == 0 ? side : -side) * random.uniform(0.3, 5.5),
          static_cast<double>(turn)};
}

Sample clusters(Random& random, int turn) {
  const double centre = turn == 0 ? 2.2 : -2.2;
  const double x1 = centre + random.normal();
  const double x2 = centre + random.normal();
  return {x1, x2, x1 + x2 > 0 ? 0.0 : 1.0};
}

Sample arm(Random& random, int turn, int arms, double turns) {
  const double along = random.uniform(0.13, 1);
  Sample sample = polar(5.4 * along, turns * along + static_cast<double>(turn) / arms, turn);
  sample.x1 += random.uniform(-0.25, 0.25);
  sample.x2 += random.uniform(-0.25, 0.25);
  return sample;
}

Sample spirals(Random& random, int turn) { return arm(random, turn, 2, 1.75); }
Sample pinwheel(Random& random, int turn) { return arm(random, turn, 4, 0.6); }

Sample anywhere(Random& random, double (*height)(double, double)) {
  const double x1 = random.uniform(-5.8, 5.8);
  const double x2 = random.uniform(-5.8, 5.8);
  return {x1, x2, height(x1, x2)};
}

Sample slope(Random& random, int /*turn*/) {
  return anywhere(random, [](double x1, double x2) { return (x1 + x2) / 10; });
}

Sample hills(Random& random, int /*turn*/) {
  return anywhere(random,
                  [](double x1, double x2) { return std::cos(0.75 * x1) * std::sin(0.5 * x2); });
}

double waveCurve(double x1) { return std::sin(x1) + x1 / 6; }

Sample wave(Random& random, int /*turn*/) {
  return anywhere(random, [](double x1, double /*x2*/) { return waveCurve(x1); });
}

constexpr std::array kPatterns = {
    Pattern{"circle", "Simulated circle", 2, circle},
    Pattern{"xor", "Simulated exclusive or", 2, quadrants},
    Pattern{"clusters", "Simulated clusters", 2, clusters},
    Pattern{"spirals", "Simulated spirals", 2, spirals},
    Pattern{"pinwheel", "Simulated pinwheel, 4 classes", 4, pinwheel},
    Pattern{"slope", "Simulated slope (regression)", 0, slope},
    Pattern{"hills", "Simulated hills (regression)", 0, hills},
    Pattern{"wave", "Simulated wave (regression)", 0, wave, waveCurve},
};

constexpr std::array kTerms = {
    Term{"x1", "x₁", [](double x1, double) { return x1; }},
    Term{"x2", "x₂", [](double, double x2) { return x2; }},
    Term{"x1-squared", "x₁²", [](double x1, double) { return x1 * x1; }},
    Term{"x2-squared", "x₂²", [](double, double x2) { return x2 * x2; }},
    Term{"product", "x₁x₂", [](double x1, double x2) { return x1 * x2; }},
    Term{"sin-x1", "sin x₁", [](double x1, double) { return std::sin(x1); }},
    Term{"sin-x2", "sin x₂", [](double, double x2) { return std::sin(x2); }},
};

}  // namespace

std::span<const Pattern> patterns() { return kPatterns; }
std::span<const Term> terms() { return kTerms; }

const Pattern* findPattern(std::string_view id) {
  const auto found = std::ranges::find(kPatterns, id, &Pattern::id);
  return found == kPatterns.end() ? nullptr : &*found;
}

SharedTable simulate(const Pattern& pattern, int rows, double noise, Random random) {
  const int classes = pattern.classes;
  std::array<std::vector<double>, kTerms.size()> inputs;
  std::vector<double> numbers;
  TextCells labels;
  for (int k = 0; k < classes; ++k) labels.levels.emplace_back(1, 'A' + k);
  // The same random numbers are drawn at any noise, so that the points stay where they are.
  for (int row = 0; row < rows; ++row) {
    const auto [x1, x2, y] = pattern.draw(random, row % std::max(classes, 1));
    for (std::size_t j = 0; j < kTerms.size(); ++j) inputs[j].push_back(kTerms[j].of(x1, x2));
    if (classes == 0) {
      numbers.push_back(y + noise * random.normal());
      continue;
    }
    const int shift = 1 + random.below(classes - 1);
    labels.codes.push_back((static_cast<int>(y) + (random.uniform() < noise ? shift : 0)) %
                           classes);
  }
  auto table = std::make_shared<Table>();
  for (std::size_t j = 0; j < kTerms.size(); ++j) {
    table->columns.push_back({.name = kTerms[j].name, .cells = std::move(inputs[j])});
  }
  table->columns.push_back(classes == 0 ? Column{.name = "y", .cells = std::move(numbers)}
                                        : Column{.name = "class", .cells = std::move(labels)});
  return table;
}

}  // namespace converge::neural_network

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "numerics/neural/training.h"

namespace converge::neural {
namespace {

using Doubles = std::vector<double>;

Examples randomExamples(Task task, int rows, int inputs, int classes) {
  Random random(7, 0);
  Examples examples{.task = task};
  for (int row = 0; row < rows; ++row) {
    for (int j = 0; j < inputs; ++j) examples.floats.push_back(random.normal());
    examples.targets.push_back(task == Task::Regression ? random.normal() : random.below(classes));
    examples.parts[kTraining].push_back(row);
  }
  return examples;
}

double plainActivation(Activation psi, double z) {
  return std::array{z, std::max(z, 0.0), 1 / (1 + std::exp(-z)),
                    std::tanh(z)}[static_cast<int>(psi)];
}

// The textbook's forward pass and loss, in double, summed over the rows.
double plainLoss(const Network& network, const Doubles& parameters, const Examples& examples) {
  double sum = 0;
  for (std::size_t row = 0; row < examples.targets.size(); ++row) {
    const float* first = &examples.floats[row * network.width(0)];
    Doubles a(first, first + network.width(0));
    for (int layer = 1; layer <= network.depth(); ++layer) {
      Doubles z(network.width(layer));
      for (std::size_t j = 0; j < z.size(); ++j) {
        z[j] = parameters[network.biasesAt(layer) + j];
        for (std::size_t i = 0; i < a.size(); ++i) {
          z[j] += a[i] * parameters[network.weightsAt(layer) + i * z.size() + j];
        }
        if (layer < network.depth()) z[j] = plainActivation(network.activation(), z[j]);
      }
      a = z;
    }
    const double y = examples.targets[row];
    double exponentials = 0;
    for (const double z : a) exponentials += std::exp(z);
    sum += examples.task == Task::Regression
               ? std::pow(a[0] - y, 2)
               : std::log(exponentials) - a[static_cast<std::size_t>(y)];
  }
  return sum;
}

void expectFiniteDifferences(Task task, Activation psi, const std::vector<int>& widths) {
  constexpr int kRows = 11;
  constexpr double kStep = 1e-6;
  const Examples examples = randomExamples(task, kRows, widths.front(), widths.back());
  Network network(widths, psi, Random(3, 0));
  // Without biases, a ReLU behind a silent layer would sit right on its corner.
  for (std::size_t i = network.biasesAt(1); i < network.parameters.size(); ++i) {
    network.parameters[i] += 0.1F;
  }
  Pass pass(network);
  examples.feed(examples.parts[kTraining], network, pass);
  double loss = 0;
  for (int row = 0; row < kRows; ++row) {
    loss += rowLoss(task, pass.values(network.depth(), row), examples.targets[row],
                    pass.outputDeltas(row));
  }
  std::vector<float> gradient(network.parameters.size());
  pass.backward(network, kRows, gradient);

  const Doubles at(network.parameters.begin(), network.parameters.end());
  EXPECT_NEAR(loss, plainLoss(network, at, examples), 1e-6 * loss);
  for (std::size_t i = 0; i < at.size(); ++i) {
    Doubles above = at;
    Doubles below = at;
    above[i] += kStep;
    below[i] -= kStep;
    const double slope =
        (plainLoss(network, above, examples) - plainLoss(network, below, examples)) / (2 * kStep);
    // Some tens of roundings of a float, in sums as large as the loss.
    ASSERT_NEAR(gradient[i], slope, 2e-6 * loss) << "parameter " << i;
  }
}

TEST(NeuralNetwork, GradientsAgreeWithFiniteDifferences) {
  for (const auto psi :
       {Activation::Identity, Activation::Relu, Activation::Sigmoid, Activation::Tanh}) {
    SCOPED_TRACE(static_cast<int>(psi));
    expectFiniteDifferences(Task::Classification, psi, {3, 9, 5, 7, 3});
    expectFiniteDifferences(Task::Classification, psi, {5, 2});
    expectFiniteDifferences(Task::Regression, psi, {1, 13, 2, 1});
  }
}

TEST(NeuralNetwork, CrossEntropySurvivesHugeScores) {
  std::array<float, 2> delta{};
  EXPECT_EQ(rowLoss(Task::Classification, std::array{1000.0F, -1000.0F}, 1, delta), 2000);
  EXPECT_EQ(delta, (std::array{1.0F, -1.0F}));
}

// The one weight and the one bias, which start at 1, after updates with these gradients.
std::pair<float, float> afterUpdates(const Tuning& tuning, const std::vector<float>& gradients) {
  Network network({1, 1}, Activation::Identity, Random(1, 0));
  float& weight = network.parameters[network.weightsAt(1)] = 1;
  float& bias = network.parameters[network.biasesAt(1)] = 1;
  Optimizer optimizer(network);
  optimizer.tune(tuning);
  std::vector<float> sum(network.parameters.size());
  for (const float g : gradients) {
    sum[network.weightsAt(1)] += 3 * g;
    sum[network.biasesAt(1)] += 3 * g;
    optimizer.update(network, sum, 3);
  }
  return {weight, bias};
}

TEST(NeuralOptimizer, FollowsEachUpdateRule) {
  EXPECT_NEAR(afterUpdates({Method::Plain, 0.1F, 0.9F}, {2, -1}).first, 0.9, 1e-6);
  // v is 2, and then 0.9 × 2 − 1.
  EXPECT_NEAR(afterUpdates({Method::Momentum, 0.1F, 0.9F}, {2, -1}).first, 1 - 0.2 - 0.08, 1e-6);
  const double mean = (0.09 * 2 - 0.1) / (1 - 0.81);
  const double square = (0.000999 * 4 + 0.001) / (1 - 0.998001);
  EXPECT_NEAR(afterUpdates({Method::Adam, 0.1F, 0.9F}, {2, -1}).first,
              1 - 0.1 - 0.1 * mean / std::sqrt(square), 1e-6);
}

TEST(NeuralOptimizer, PenalisesWeightsButNotBiases) {
  EXPECT_EQ(afterUpdates({.rate = 0.25F, .l2 = 1}, {0}), std::pair(0.5F, 1.0F));
  EXPECT_EQ(afterUpdates({.rate = 0.25F, .l1 = 3}, {0}), std::pair(0.25F, 1.0F));
  EXPECT_EQ(afterUpdates({.rate = 0.25F, .l1 = 3}, {0, 0}), std::pair(0.0F, 1.0F));
}

TEST(NeuralTraining, ABatchOfAllRowsStepsDownTheWholeGradient) {
  const Examples examples = randomExamples(Task::Regression, 150, 2, 1);
  const Network first({2, 3, 1}, Activation::Tanh, Random(1, 0));
  Training training(examples, first, Random(1, 1), {{.rate = 0.5F}, 1000, 1});
  while (training.ending() == Ending::None) training.step();
  ASSERT_EQ(training.updates(), 1);

  const Doubles at(first.parameters.begin(), first.parameters.end());
  for (std::size_t i = 0; i < at.size(); ++i) {
    Doubles above = at;
    above[i] += 1e-7;
    const double slope =
        (plainLoss(first, above, examples) - plainLoss(first, at, examples)) / 1e-7 / 150;
    EXPECT_NEAR(training.network().parameters[i], at[i] - 0.5 * slope, 2e-6);
  }
}

}  // namespace
}  // namespace converge::neural

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "formula/function.h"
#include "formula/parser.h"
#include "numerics/random/generator.h"

namespace converge::formula {
namespace {

using Numbers = std::vector<double>;
using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::IsNan;

Function functionOf(const std::string& text) { return Function(parseDefinitions(text).at(0)); }

Numbers gradientOf(const Function& f, const Numbers& at) {
  Numbers slopes(at.size());
  f.gradient(at, slopes);
  return slopes;
}

Numbers hessianOf(const Function& f, const Numbers& at) {
  Numbers curvatures(at.size() * at.size());
  f.hessian(at, curvatures);
  return curvatures;
}

TEST(FormulaDerivatives, GiveTheWorkedExamplesOfTheChainRule) {
  const auto chain = functionOf("logistic(sin(x))^2");
  const Numbers quarter = {std::numbers::pi / 4};
  EXPECT_NEAR(chain.value(quarter), 0.44858053, 5e-9);
  EXPECT_NEAR(gradientOf(chain, quarter)[0], 0.20949953, 5e-9);

  const auto gate = functionOf("(x + y)*max(y, z)");
  EXPECT_EQ(gate.value(Numbers{1, 2, 0}), 6);
  EXPECT_THAT(gradientOf(gate, {1, 2, 0}), ElementsAre(2, 5, 0));
}

TEST(FormulaDerivatives, GiveRosenbrocksHessian) {
  EXPECT_THAT(hessianOf(functionOf("(1 - x)^2 + 100(y - x^2)^2"), {1, 1}),
              ElementsAre(802, -400, -400, 200));
}

TEST(FormulaDerivatives, AreRightAtAwkwardPoints) {
  struct Case {
    const char* text;
    double at, slope, curvature;
  };
  const std::vector<Case> cases = {{"x^2", 0, 0, 2},
                                   {"x^2", -3, -6, 2},
                                   {"x^3", -2, 12, -12},
                                   {"x^(1 + 1)", -3, -6, 2},
                                   {"x^1", 0, 1, 0},
                                   {"x^0", 0, 0, 0},
                                   {"x^-1", -1, -1, -2},
                                   {"0^x", 2, 0, 0},
                                   {"abs(x)", 0, 0, 0},
                                   {"abs(x)^3", 0, 0, 0},
                                   {"x + sqrt(0)", 1, 1, 0},
                                   {"sqrt(x)", 0, INFINITY, -INFINITY},
                                   {"x*sqrt(x)", 0, 0, INFINITY},
                                   {"sqrt(x^4)", 0, 0, 2},
                                   {"if(x > 0, sqrt(x), 2x)", -1, 2, 0},
                                   {"1/(1 + exp(-x))", -1000, 0, 0},
                                   {"tanh(x)", 1000, 0, 0},
                                   {"logistic(x)", -1000, 0, 0}};
  for (const auto& [text, at, slope, curvature] : cases) {
    EXPECT_DOUBLE_EQ(gradientOf(functionOf(text), {at})[0], slope) << text;
    EXPECT_DOUBLE_EQ(hessianOf(functionOf(text), {at})[0], curvature) << text;
  }
  EXPECT_DOUBLE_EQ(gradientOf(functionOf("sqrt(x)^2"), {0})[0], 1);
  EXPECT_DOUBLE_EQ(gradientOf(functionOf("cbrt((x - 1)^3)"), {1})[0], 1);
  EXPECT_THAT(gradientOf(functionOf("sqrt(x^2 + y^2)"), {0, 0}), ElementsAre(0, 0));
  EXPECT_THAT(gradientOf(functionOf("x*sqrt(y) + 3x"), {0, 0}), ElementsAre(3, 0));
}

TEST(FormulaDerivatives, HaveNoValueOutsideTheDomainAndSayWhy) {
  const auto f = functionOf("x^2 + 3*log(x - 1)");
  EXPECT_THAT(gradientOf(f, {0}), ElementsAre(IsNan()));
  EXPECT_EQ(f.fault(Numbers{0})->part, "log(x - 1)");
  EXPECT_EQ(f.fault(Numbers{0})->reason, "takes the logarithm of a negative number");
  EXPECT_FALSE(f.fault(Numbers{2}));
  EXPECT_EQ(functionOf("if(x > 0, sqrt(x - 1), 1/x)").fault(Numbers{0})->reason, "divides by zero");
}

// Each "#" becomes an operand. All are smooth, and defined for any operands.
std::string randomFormula(Random& random, int depth) {
  constexpr std::array kLeaves = {"x", "y", "z", "x", "y", "0.7"};
  constexpr std::array kForms = {"# + #",
                                 "# - #",
                                 "# * #",
                                 "# / (2 + sin(#))",
                                 "-#",
                                 "#^2",
                                 "#^3",
                                 "(2 + cos(#))^sin(#)",
                                 "tan(sin(#))",
                                 "asin(sin(#)/2)",
                                 "acos(sin(#)/2)",
                                 "atan(#)",
                                 "atan2(#, 2 + sin(#))",
                                 "sinh(sin(#))",
                                 "cosh(sin(#))",
                                 "tanh(#)",
                                 "asinh(#)",
                                 "acosh(2 + #^2)",
                                 "atanh(sin(#)/2)",
                                 "exp(sin(#))",
                                 "expm1(sin(#))",
                                 "ln(1 + #^2)",
                                 "log10(1 + #^2)",
                                 "log2(1 + #^2)",
                                 "log1p(#^2)",
                                 "sqrt(1 + #^2)",
                                 "cbrt(-1 - #^2)",
                                 "hypot(#, 2 + sin(#))",
                                 "erf(#)",
                                 "erfc(#)",
                                 "logistic(#)",
                                 "abs(-1 - #^2)",
                                 "min(sin(#), 2 + #^2)",
                                 "max(sin(#), 2 + #^2)",
                                 "mod(9 + sin(#)/2, 4 + sin(#)/8)",
                                 "if(x < 9, #, #)",
                                 "if(x > 9, #, #)"};
  if (depth == 0) return kLeaves[random.below(kLeaves.size())];
  std::string text;
  for (const char letter : std::string_view(kForms[random.below(kForms.size())])) {
    text += letter == '#' ? "(" + randomFormula(random, depth - 1) + ")" : std::string(1, letter);
  }
  return text;
}

TEST(FormulaDerivatives, MatchFiniteDifferencesOnRandomFormulas) {
  constexpr double kStep = 1e-6;
  const auto near = [](double value) { return DoubleNear(value, 1e-7 * (1 + std::abs(value))); };
  Random random(3, 0);
  for (int trial = 0; trial < 1500; ++trial) {
    const auto text = randomFormula(random, 1 + trial % 3);
    const auto f = functionOf("f(x, y, z) = " + text);
    const Numbers at = {random.uniform(-1, 1), random.uniform(-1, 1), random.uniform(-1, 1)};
    const auto hessian = hessianOf(f, at);
    for (std::size_t i = 0; i < 3; ++i) {
      auto [before, beyond] = std::pair(at, at);
      before[i] -= kStep;
      beyond[i] += kStep;
      ASSERT_THAT(gradientOf(f, at)[i], near((f.value(beyond) - f.value(before)) / (2 * kStep)))
          << text;
      for (std::size_t j = 0; j < 3; ++j) {
        const double change = gradientOf(f, beyond)[j] - gradientOf(f, before)[j];
        ASSERT_THAT(hessian[3 * i + j], near(change / (2 * kStep))) << text;
      }
    }
  }
}

}  // namespace
}  // namespace converge::formula

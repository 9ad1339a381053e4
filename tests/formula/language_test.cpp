#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "formula/function.h"
#include "formula/latex.h"
#include "formula/parser.h"
#include "formula/row_formula.h"
#include "numerics/random/generator.h"
#include "support/lab_testing.h"

namespace converge::formula {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsNan;

Function functionOf(const std::string& text) { return Function(parseDefinitions(text).at(0)); }

// At x = 3, y = 2.
double valueOf(const std::string& text) {
  return functionOf("f(x, y) = " + text).value(std::array{3.0, 2.0});
}

// "[the place] the message"
template <class Work>
std::string refusal(const std::string& text, Work work) {
  try {
    work(text);
  } catch (const FormulaError& error) {
    const auto [begin, end] = error.place;
    return "[" + text.substr(begin, end - begin) + "] " + error.what();
  }
  return "accepted";
}

TEST(FormulaLanguage, ReadsAsAPhysicistDoes) {
  constexpr double kPi = std::numbers::pi;
  const std::vector<std::pair<std::string, double>> cases = {{"-x^2", -9},
                                                             {"2^3^2", 512},
                                                             {"2^-x", 0.125},
                                                             {"x**y**2", 81},
                                                             {"-2^-2", -0.25},
                                                             {"x - y - 1", 0},
                                                             {"12/x/y", 2},
                                                             {"1 + x*y", 7},
                                                             {"x*-y", -6},
                                                             {"--x", 3},
                                                             {"2x", 6},
                                                             {"2x^2", 18},
                                                             {"3x^2y", 54},
                                                             {"2(x + 1)", 8},
                                                             {"(x + 1)(y + 1)", 12},
                                                             {"2 pi x", 6 * kPi},
                                                             {"2πx", 6 * kPi},
                                                             {"x y", 6},
                                                             {"x sin(0)", 0},
                                                             {"2e3", 2000},
                                                             {"2e", 2 * std::numbers::e},
                                                             {".5 + 5.", 5.5},
                                                             {"e^x cos(0)", std::exp(3)},
                                                             {"x^{y + 1}", 27},
                                                             {"[x + 1]*2", 8},
                                                             {"−x² × y", -18},
                                                             {"x⁻¹", 1.0 / 3},
                                                             {"1.5×10⁻³", 0.0015},
                                                             {"1e−3", 0.001},
                                                             {"x · y ÷ 4", 1.5},
                                                             {"x\u00a0–\u2009y", 1},
                                                             {"√(x + 1)", 2},
                                                             {"“x” + ‘y’ + `x`", 8},
                                                             {"np.exp(0) + SIN(0)", 1},
                                                             {"log(e)", 1},
                                                             {"log10(1000)", 3},
                                                             {"log₂(8)", 3},
                                                             {"max(1, x, y)", 3},
                                                             {"mod(-1, x)", 2},
                                                             {"(x > y) + (x ≤ y)", 1},
                                                             {"(1 < y < x)", 1},
                                                             {"(1 < x < y)", 0},
                                                             {"(x <> y)", 1},
                                                             {"(x < 0 and y < 0 or y = 2)", 1},
                                                             {"(not x < 0 & y < 0)", 0},
                                                             {"if(x > 0, y, log(-1))", 2},
                                                             {"date(2024, 1, 31)", 1706659200}};
  for (const auto& [text, value] : cases) EXPECT_DOUBLE_EQ(valueOf(text), value) << text;
}

TEST(FormulaLanguage, RefusesWhatCouldBeMisreadAndPointsAtIt) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"1/2x", "[x] It is not clear whether this is above or below"},
      {"e^2x", "[x] It is not clear whether this belongs to the exponent"},
      {"e^-x y", "[y] It is not clear"},
      {"x^2 + xy + y^2", "[xy] “xy” would be one variable"},
      {"sinx", "[sinx] “sinx” would be one variable"},
      {"sin x", "[sin] “sin” is a function"},
      {"sin^2(x)", "[sin] “sin” is a function"},
      {"x(x + 1)", "[x] There is no function “x”. To multiply"},
      {"LOG(x)", "[LOG] Spreadsheets"},
      {"log(x, 10)", "[log(x, 10)] “log” takes 1 argument, not 2"},
      {"0,5*x", "[0,5] Write numbers with a decimal point"},
      {"x 2", "[2] A sign such as * or ^ is missing"},
      {"θ + (x * (y", "[(] This bracket is never closed"},
      {"x)", "[)] Nothing opens"},
      {"x +", "[+] Something must follow"},
      {"θ * / 2", "[/] A number or a name is missing"},
      {"|x|", "abs(x)"},
      {"x % 2", "[%] “%” has no meaning"},
      {"eˣ", "[ˣ]"},
      {"\"x + 1", "[\"] This quote is never closed"},
      {"1e999*x", "[1e999] This number is too large"},
      {"x > 2024-01-31", "[2024-01-31] A date is written"},
      {"x == 1 or 2", "[2] A whole comparison"},
      {"x^2 = 4", "[=] Only a name can stand before"},
      {"x = x^2", "[x] “x” stands on both sides"},
      {"f(x) = a*x", "[a] “a” is not among the variables"},
      {"f(x, x) = x", "[x] “x” is listed twice"}};
  for (const auto& [text, said] : cases) EXPECT_THAT(refusal(text, functionOf), HasSubstr(said));
}

TEST(FormulaLanguage, OrdersVariablesAndKnowsTheirSpellings) {
  EXPECT_THAT(functionOf("y + w10 + B + w2 + a + pi + e").variables(),
              ElementsAre("a", "B", "w2", "w10", "y"));
  EXPECT_THAT(functionOf("theta_1 * θ₁ + θ1 + mu + \u00b5 + μ").variables(),
              ElementsAre("theta_1", "mu"));
  const auto listed = functionOf("E(y, e) = y - e");
  EXPECT_EQ(listed.value(std::array{5.0, 1.0}), 4);
}

TEST(FormulaLanguage, LimitsLengthAndNesting) {
  const auto repeated = [](const std::string& part, int count) {
    std::string text;
    while (count-- > 0) text += part;
    return text;
  };
  for (const std::string opening : {"(", "-", "x^", "abs(", "not "}) {
    EXPECT_THAT(refusal(repeated(opening, 400) + "x", functionOf), HasSubstr("50 levels"));
  }
  EXPECT_THAT(refusal(repeated("(", 1'000'000), functionOf), HasSubstr("2000 characters"));
  const auto longest = repeated("θ+", 999) + "θ";
  EXPECT_EQ(functionOf(longest).value(std::array{1.0}), 1000);
  EXPECT_GT(latexOf(parseFormula(longest)).size(), 2000U);
  // The middle of a chain is shared, and must not be printed twice at every level.
  EXPECT_LT(latexOf(parseFormula(repeated("(0<", 45) + "x" + repeated("<1)", 45))).size(), 2000U);
}

TEST(FormulaLanguage, TypesetsWhatItUnderstood) {
  const auto latex = [](const std::string& text) { return latexOf(parseDefinitions(text).at(0)); };
  EXPECT_EQ(latex("-x^2"), "-x^{2}");
  EXPECT_EQ(latex("(-x)^2"), R"(\left(-x\right)^{2})");
  EXPECT_EQ(latex("a - (b - c)"), R"(a - \left(b - c\right))");
  EXPECT_EQ(latex("a*-b*2"), R"(a\,\left(-b\right) \cdot 2)");
  EXPECT_EQ(latex("(a/b)^2e3"), R"(\left(\frac{a}{b}\right)^{2\times 10^{3}})");
  EXPECT_EQ(latex("g(theta_1) = log(θ₁)"), R"(g({\theta}_{1}) = \ln\!\left({\theta}_{1}\right))");
  EXPECT_EQ(latex("0 < x <= 1"), R"(0 < x \le 1)");
  EXPECT_EQ(latex(R"("}\href{$%" + my_x)"),
            R"(\text{“\}\textbackslash{}href\{\$\%”} + \text{my\_x})");
}

// A random tree, written with no more brackets than precedence needs, and in prefix form.
struct Written {
  std::string infix;
  std::string prefix;
  int precedence = 9;
};

std::string tag(Op op) { return "(" + std::to_string(static_cast<int>(op)); }

Written randomTree(Random& random, int depth) {
  if (depth == 0 || random.below(6) == 0) {
    const std::string leaf = std::array{"x", "θ", "2", "0.5", "1e-3"}[random.below(5)];
    return {leaf, " " + leaf};
  }
  const auto operand = [&](int needed) {
    auto part = randomTree(random, depth - 1);
    if (part.precedence < needed) part.infix = "(" + part.infix + ")";
    return part;
  };
  struct Rule {
    Op op;
    const char* sign;
    int own, left, right;
  };
  constexpr auto kRules = std::to_array<Rule>({{Op::Less, " < ", 1, 2, 2},
                                               {Op::Add, " + ", 2, 2, 3},
                                               {Op::Subtract, "−", 2, 2, 3},
                                               {Op::Multiply, "*", 3, 3, 4},
                                               {Op::Divide, "/", 3, 3, 4},
                                               {Op::Power, "^", 5, 9, 4},
                                               {Op::Power, " ** ", 5, 9, 4},
                                               {Op::Negate, "-", 4, 0, 4}});
  const Rule& rule = kRules[random.below(kRules.size())];
  const auto left = rule.op == Op::Negate ? Written{} : operand(rule.left);
  const auto right = operand(rule.right);
  return {left.infix + rule.sign + right.infix, tag(rule.op) + left.prefix + right.prefix + ")",
          rule.own};
}

std::string prefixOf(const Formula& formula, const Node& node) {
  if (node.arity == 0) return " " + node.text;
  auto text = tag(node.op);
  for (std::size_t i = 0; i < node.arity; ++i) text += prefixOf(formula, formula.operand(node, i));
  return text + ")";
}

TEST(FormulaLanguage, ParsesAPrintedTreeBackIntoThatTree) {
  Random random(1, 0);
  for (int trial = 0; trial < 3000; ++trial) {
    const auto written = randomTree(random, 6);
    const auto parsed = parseFormula(written.infix);
    ASSERT_EQ(prefixOf(parsed, parsed.root()), written.prefix) << written.infix;
  }
}

TEST(FormulaLanguage, GarbageIsReadOrRefusedWithAPlace) {
  const Names pieces = {"x", "y",  "kind", "1",    "2.5",  "e",    "(",    ")",    "(",    ")",
                        "+", "-",  "*",    "^",    "/",    ",",    ";",    "=",    "==",   "<",
                        " ", "\"", "`",    "²",    "⁻",    "π",    "max(", "if(",  "not ", " or ",
                        ".", "_",  "\xff", "\x80", "\xe2", {'\0'}, "😀",   "\"a\""};
  const auto table = tableOf({numberColumn("x", {1, NAN}), textColumn("kind", {"a", ""})});
  Random random(2, 0);
  int accepted = 0;
  for (int trial = 0; trial < 20'000; ++trial) {
    std::string text;
    for (auto count = 1 + random.below(8); count > 0; --count) {
      text += pieces[random.below(pieces.size())];
    }
    try {
      for (const auto& definition : parseDefinitions(text)) {
        EXPECT_FALSE(latexOf(definition).empty());
        EXPECT_EQ(RowFormula(definition.body, *table).values().size(), 2U);
        ++accepted;
      }
    } catch (const FormulaError& error) {
      ASSERT_LE(error.place.begin, error.place.end) << text;
      ASSERT_LE(error.place.end, text.size()) << text;
    }
  }
  EXPECT_GT(accepted, 200);
}

SharedTable flowers() {
  return tableOf({numberColumn("x", {1, 4, NAN, -9}), numberColumn("mass (kg)", {2, NAN, 6, 8}),
                  numberColumn("σ", {1, 2, 3, 4}), numberColumn("e", {5, 5, 5, 5}),
                  numberColumn("bill length", {1, 1, 1, 1}),
                  textColumn("kind", {"setosa", "guess", "", "setosa"}),
                  textColumn("guess", {"rosa", "guess", "rosa", "setosa"})});
}

Numbers onFlowers(const std::string& text) {
  const auto table = flowers();
  return RowFormula(parseFormula(text), *table).values();
}

TEST(FormulaOverRows, MissingValuesSpreadToWhateverDependsOnThem) {
  EXPECT_THAT(onFlowers("x * mass + sigma"), ElementsAre(3, IsNan(), IsNan(), -68));
  for (const std::string text : {"x^0", "1^x", "min(0, x)", "max(x, 0)", "x != 1", "sign(x)",
                                 "not x > 0", "if(x > 0, 1, 1)", "hypot(1/0, x)"}) {
    EXPECT_THAT(onFlowers(text)[2], IsNan()) << text;
  }
  EXPECT_THAT(onFlowers("x > 2 or \"mass (kg)\" > 7"), ElementsAre(0, 1, IsNan(), 1));
  EXPECT_THAT(onFlowers("x > 2 and mass > 7"), ElementsAre(0, IsNan(), 0, 0));
  EXPECT_THAT(onFlowers("if(missing(x), 0, x)"), ElementsAre(1, 4, 0, -9));
  EXPECT_THAT(onFlowers("missing(kind)"), ElementsAre(0, 0, 1, 0));
}

TEST(FormulaOverRows, QuotesHoldATextOnlyBesideAColumnOfText) {
  for (const std::string text :
       {"kind == \"setosa\"", "“kind” = ‘setosa’", "'setosa' == kind", "kind == setosa"}) {
    EXPECT_THAT(onFlowers(text), ElementsAre(1, 0, IsNan(), 1)) << text;
  }
  EXPECT_THAT(onFlowers("kind == \"guess\""), ElementsAre(0, 1, IsNan(), 0));
  EXPECT_THAT(onFlowers("kind == `guess`"), ElementsAre(0, 1, IsNan(), 1));
  EXPECT_THAT(onFlowers("kind != guess"), ElementsAre(1, 0, IsNan(), 0));
  EXPECT_THAT(onFlowers("\"bill length\" / e"), ElementsAre(0.2, 0.2, 0.2, 0.2));
}

TEST(FormulaOverRows, SaysWhatIsWrongWithAName) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"1 + X", "[X] The data has no column “X”. Did you mean “x”?"},
      {"bill length", "[bill] The data has no column “bill”. For “bill length”, type the quotes"},
      {"kind != \"Setosa\"", "[\"Setosa\"] No row of “kind” holds “Setosa”. Did you mean"},
      {"kind + 1", "[kind] The column “kind” holds text"},
      {"kind < \"setosa\"", "[kind] The column “kind” holds text"},
      {"e^x", "[e] “e” is both a constant and a column"}};
  for (const auto& [text, said] : cases) EXPECT_THAT(refusal(text, onFlowers), HasSubstr(said));
}

}  // namespace
}  // namespace converge::formula

#include <utility>

#include "labs/foundations/counting/topics.h"

namespace converge {
namespace counting {
namespace {

constexpr int kLastRow = 256;
constexpr int kMostThings = 1000;

Parameter whole(const char* key, const char* label, const char* symbol, const char* help,
                double initial, Interval range, double logFrom = 0) {
  return {.key = key,
          .label = label,
          .symbol = symbol,
          .help = help,
          .type = ParameterType::Integer,
          .initial = initial,
          .min = range.low,
          .max = range.high,
          .logFrom = logFrom};
}

Parameter real(const char* key, const char* label, const char* symbol, const char* help,
               double initial, double widest) {
  return {.key = key,
          .label = label,
          .symbol = symbol,
          .help = help,
          .initial = initial,
          .min = -widest,
          .max = widest};
}

Parameter toggle(const char* key, const char* label, const char* help, bool initial) {
  return {
      .key = key, .label = label, .help = help, .type = ParameterType::Boolean, .initial = initial};
}

Parameter complexNumber(const char* key, const char* label, Numbers initial) {
  return {.key = key,
          .label = label,
          .symbol = key,
          .help = "Its real and imaginary parts: 3, -2 stands for 3 − 2i.",
          .type = ParameterType::Point,
          .initial = std::move(initial),
          .min = -kWidestPart,
          .max = kWidestPart};
}

struct Topic {
  Option option;
  std::unique_ptr<Lab> (*start)(const Settings&);
  std::vector<Parameter> parameters;
};

std::vector<Topic> topics() {
  return {
      {{"pascal", "Pascal's triangle"},
       startPascal,
       {whole("rows", "Rows", "", "The last row to build, counted from 0.", 12, {1, kLastRow}, 1),
        whole("row", "Row", "n", "The row of the chosen entry, from 0.", 7, {0, kLastRow}, 1),
        whole("entry", "Entry", "k", "Its place in that row, from 0.", 3, {0, kLastRow}),
        whole("divisor", "Divisor", "", "Multiples of this are left pale.", 2, {2, 12})}},
      {{"selections", "Permutations and combinations"},
       startSelections,
       {whole("n", "Things", "n", "How many there are, all different.", 5, {0, kMostThings}, 1),
        whole("k", "Chosen", "k", "How many are taken, none twice.", 3, {0, kMostThings}),
        toggle("ordered", "Order matters", "Lists permutations, or else combinations.", true)}},
      {{"binomial", "Binomial theorem"},
       startBinomial,
       {whole("degree", "Degree", "n", "The power of a + x.", 8, {0, 100}),
        real("a", "First term", "a", "Taken exactly as it is written in decimals.", 2, 10),
        real("x", "Second term", "x", "Taken exactly as it is written in decimals.", 3, 10)}},
      {{"stirling", "Stirling's formula"},
       startStirling,
       {whole("up_to", "Up to", "n", "The last factorial to compute.", 100, {1, kMostThings}, 1)}},
      {{"exponential", "Compound interest"},
       startExponential,
       {real("rate", "Rate", "x", "The interest for the whole time: 1 is 100 %.", 1, kWidestRate),
        whole("periods", "Periods", "n", "The run ends when the time is cut into so many parts.",
              1e4, {1, 1e15}, 1),
        toggle("as_written", "Also compute it as written",
               "Shows what a program gets from the formula in floating point.", false)}},
      {{"product", "Complex products"},
       startProduct,
       {complexNumber("z", "First number", {1, 0.5}),
        complexNumber("w", "Second number", {0.6, 1.6}),
        {.key = "operation",
         .label = "Operation",
         .help = "Multiply z by w, or divide it.",
         .type = ParameterType::Choice,
         .initial = "product",
         .options = {{"product", "Product zw"}, {"quotient", "Quotient z/w"}}}}},
      {{"roots", "Roots of unity"},
       startRoots,
       {whole("d", "Degree", "d", "The power that must give 1.", 12, {1, 200}, 1),
        whole("root", "Root", "k",
              "The powers are those of z = ωᵏ, where ω is the first root after 1.", 5, {0, 199})}}};
}

std::vector<Parameter> parameters() {
  std::vector<Parameter> all = {
      {.key = "topic",
       .label = "Topic",
       .help = "Ways to count, two limits that they lead to, and complex numbers.",
       .type = ParameterType::Choice,
       .initial = "pascal"}};
  for (auto& topic : topics()) {
    all.front().options.push_back(topic.option);
    for (auto& parameter : topic.parameters) {
      parameter.effect = Effect::Live;
      parameter.shownWhen = {{"topic", {topic.option.id}}};
      all.push_back(std::move(parameter));
    }
  }
  return all;
}

std::vector<Preset> presets() {
  return {
      {"pascal", "Pascal's triangle",
       "Each entry is the sum of the two above it, and counts the ways to choose k things from n."},
      {"odd-entries",
       "Odd entries",
       "Colouring the odd entries of 128 rows draws Sierpiński's triangle. The middle entries have "
       "38 digits, all exact.",
       {{"rows", 127}, {"row", 127}, {"entry", 63}}},
      {"selections",
       "Selections",
       "Three balls of five can be drawn in 60 orders. Each line holds the six orders of one "
       "combination, so there are ten combinations.",
       {{"topic", "selections"}}},
      {"cards",
       "Cards",
       "There are 2,598,960 hands of five cards, and the number of shuffles has 68 digits.",
       {{"topic", "selections"}, {"n", 52}, {"k", 5}, {"ordered", false}}},
      {"binomial",
       "Binomial theorem",
       "Row 8 of the triangle gives the nine terms of (2 + 3)⁸, which add up to 5⁸.",
       {{"topic", "binomial"}}},
      {"cancellation",
       "Cancellation",
       "The terms of (1 − 1.1)³⁰ reach 10⁸ and cancel down to 10⁻³⁰. Exact arithmetic gets there; "
       "floating point gets no digit right.",
       {{"topic", "binomial"}, {"degree", 30}, {"a", 1}, {"x", -1.1}}},
      {"stirling",
       "Stirling's formula",
       "The ratio of n! to the formula tends to 1, while their difference grows without end.",
       {{"topic", "stirling"}}},
      {"exponential",
       "Compound interest",
       "Adding interest more often makes you richer, but not without limit: (1 + x/n)ⁿ never "
       "passes exp x.",
       {{"topic", "exponential"}}},
      {"rounding",
       "Rounding",
       "Typed into a program, (1 + 1/n)ⁿ improves until n is about 10⁸, and then gets worse. At "
       "10¹⁵ it gives 3.035.",
       {{"topic", "exponential"}, {"periods", 1e15}, {"as_written", true}}},
      {"complex-product",
       "Complex products",
       "Multiplying by w turns the plane by the angle of w, and stretches it by the length of w.",
       {{"topic", "product"}}},
      {"roots",
       "Roots of unity",
       "Steps of five twelfths of a turn visit all twelve roots before they return to 1. Steps of "
       "four twelfths would not.",
       {{"topic", "roots"}}}};
}

std::unique_ptr<Lab> start(const Inputs& inputs) {
  const auto all = topics();
  const auto id = [](const Topic& topic) { return topic.option.id; };
  return std::ranges::find(all, inputs.settings.text("topic"), id)->start(inputs.settings);
}

}  // namespace
}  // namespace counting

LabDeclaration countingLab() {
  return {.id = "counting",
          .title = "Counting",
          .summary =
              "Permutations and Pascal's triangle, exactly; the limits that give e; and the roots "
              "of unity.",
          .parameters = counting::parameters(),
          .presets = counting::presets(),
          .start = counting::start};
}

}  // namespace converge

#include <utility>

#include "labs/foundations/calculus/topics.h"

namespace converge {
namespace calculus_lab {
namespace {

std::vector<Condition> in(std::vector<Value> topics) { return {{"topic", std::move(topics)}}; }

// A place that a handle sets, and that the lab chooses while it is empty.
Parameter place(const char* key, const char* label, const char* symbol, const char* help,
                std::vector<Value> topics, double furthest = kFurthest) {
  return {.key = key,
          .label = label,
          .symbol = symbol,
          .help = help,
          .type = ParameterType::Point,
          .initial = Numbers{},
          .min = -furthest,
          .max = furthest,
          .effect = Effect::Live,
          .shownWhen = in(std::move(topics))};
}

std::vector<Parameter> parameters() {
  const auto ofOne = in({"taylor", "tangent", "parabolas", "critical", "dual", "minimising"});
  const auto ofTwo = in({"gradient", "separation"});
  return {
      {.key = "topic",
       .label = "Topic",
       .help = "Six things to do with a function of one variable, and two with a function of two.",
       .type = ParameterType::Choice,
       .initial = "taylor",
       .options = {{"tangent", "Tangent and secants"},
                   {"taylor", "Taylor polynomials"},
                   {"critical", "Critical points"},
                   {"parabolas", "Bounding parabolas"},
                   {"dual", "Convex dual"},
                   {"minimising", "Minimising sequence"},
                   {"gradient", "Gradient and Hessian"},
                   {"separation", "Separating line"}}},
      {.key = "formula",
       .label = "Function",
       .symbol = "f",
       .help = "Any formula in one variable, such as x^3 - x or ln(1 + e^x).",
       .type = ParameterType::Formula,
       .initial = "sin(x)",
       .shownWhen = ofOne},
      {.key = "window",
       .label = "Window",
       .help = "The two ends of the interval that is drawn and searched.",
       .type = ParameterType::Numbers,
       .initial = Numbers{-10, 10},
       .min = -kFurthest,
       .max = kFurthest,
       .shownWhen = ofOne},
      place("at", "Point", "a", "Where the derivatives are taken. Drag it, or type it.",
            {"taylor", "tangent", "parabolas", "critical"}),
      place("probe", "Probe", "", "Where the polynomial is compared with the function.",
            {"taylor"}),
      {.key = "degree",
       .label = "Highest degree",
       .symbol = "n",
       .help = "The polynomial gains a term at each step, up to this power.",
       .type = ParameterType::Integer,
       .initial = 17,
       .min = 0,
       .max = kMostDegree,
       .effect = Effect::Live,
       .shownWhen = in({"taylor"})},
      {.key = "halvings",
       .label = "Halvings",
       .help = "How often the gap h is halved. It starts at a quarter of the window.",
       .type = ParameterType::Integer,
       .initial = 10,
       .min = 0,
       .max = 55,
       .effect = Effect::Live,
       .shownWhen = in({"tangent"})},
      place("slope", "Slope", "p", "The variable of the dual: the slope of a line below the graph.",
            {"dual"}),
      {.key = "set",
       .label = "Set",
       .help = "The numbers among which the lowest value of f is sought.",
       .type = ParameterType::Choice,
       .initial = "closed",
       .options = {{"closed", "The window with its ends"},
                   {"open", "The window without its ends"},
                   {"ray", "All above its left end"},
                   {"line", "The whole line"}},
       .shownWhen = in({"minimising"})},
      {.key = "surface",
       .label = "Function",
       .symbol = "f",
       .help = "Any formula in two variables, such as x^2 + x*y + y^2.",
       .type = ParameterType::Formula,
       .initial = "x^2/4 + y^2",
       .shownWhen = ofTwo},
      {.key = "region",
       .label = "Region",
       .help = "The ends of the first axis, then those of the second if they differ.",
       .type = ParameterType::Numbers,
       .initial = Numbers{-3, 3, -2.5, 2.5},
       .min = -kFurthest,
       .max = kFurthest,
       .shownWhen = ofTwo},
      place("point", "Point", "a", "Its two coordinates. Drag it, or type them.",
            {"gradient", "separation"}),
      {.key = "angle",
       .label = "Direction of v",
       .help = "The angle of the unit vector v, anticlockwise from the first axis.",
       .unit = "degrees",
       .initial = 125,
       .min = 0,
       .max = 360,
       .effect = Effect::Live,
       .shownWhen = in({"gradient"})},
      place("level", "Level", "c", "The set E holds the points where f ≤ c.", {"separation"},
            1e300),
  };
}

Values ofOne(const char* topic, const char* formula, Numbers window, Values more = {}) {
  more.insert({{"topic", topic}, {"formula", formula}, {"window", std::move(window)}});
  return more;
}

Values ofTwo(const char* topic, const char* surface, Numbers point, Values more = {}) {
  more.insert({{"topic", topic}, {"surface", surface}, {"point", std::move(point)}});
  return more;
}

Values with(const char* key, double number) { return {{key, Numbers{number}}}; }

std::vector<Preset> presets() {
  return {
      {"taylor", "Taylor polynomials",
       "Each new term matches one more derivative at a, and the polynomial follows the wave a "
       "little further."},
      {"radius", "Beyond the radius",
       "The graph is smooth everywhere, yet beyond a distance of 1 more terms only do harm. Drag "
       "a, and the radius changes.",
       ofOne("taylor", "1/(1 + x^2)", {-3, 3}, {{"probe", Numbers{1.2}}, {"degree", 30}})},
      {"binomial-series", "A binomial series",
       "With a power that is not whole, the binomial theorem never ends. It holds for x between "
       "−1 and 1.",
       ofOne("taylor", "(1 + x)^0.5", {-1.5, 3}, {{"degree", 24}})},
      {"tangent", "Secant to tangent",
       "Halve the gap h, and the secant's slope comes twice as close to the derivative.",
       ofOne("tangent", "x^3/3 - x", {-2.5, 2.5}, with("at", 1.25))},
      {"rounding", "Too small a gap",
       "A computer cannot take the limit. Below h = 10⁻⁸, rounding makes the secant worse again.",
       ofOne("tangent", "exp(x)", {-1, 2.3}, {{"at", Numbers{1}}, {"halvings", 52}})},
      {"corner", "A corner",
       "The secants from the left and from the right settle on different slopes.",
       ofOne("tangent", "abs(x^2 - 1)", {-1, 2.5}, with("at", 1))},
      {"critical-points", "Critical points",
       "The slope vanishes three times. The sign of f″ tells the minima from the maximum.",
       ofOne("critical", "x^4 - 6x^2 + 2x", {-2.8, 2.8}, with("at", -0.5))},
      {"terrace", "A terrace",
       "At 0 the slope vanishes and the graph goes on falling. A critical point need be neither "
       "a minimum nor a maximum.",
       ofOne("critical", "3x^4 - 4x^3", {-0.8, 1.6}, with("at", 0.3))},
      {"parabolas", "Two parabolas",
       "If f″ stays between m and L, the graph stays between the parabolas with those second "
       "derivatives, wherever they touch it.",
       ofOne("parabolas", "x^2/2 + 4 ln(1 + e^(2x))/3", {-3, 2.5}, with("at", -0.5))},
      {"dual", "The convex dual",
       "The dual of ln(1 + eˣ) is the information p ln p + (1 − p) ln(1 − p). It is finite only "
       "for the slopes from 0 to 1.",
       ofOne("dual", "ln(1 + e^x)", {-5, 5}, with("slope", 0.7))},
      {"dual-not-convex", "A forgotten hump",
       "No line from below can touch the hump. As p passes 0 the line leaps from well to well, and "
       "the dual has a corner.",
       ofOne("dual", "x^4 - 2x^2", {-1.7, 1.7}, with("slope", 0.5))},
      {"minimiser", "A minimiser",
       "On an interval with its ends, a continuous function always attains its infimum.",
       ofOne("minimising", "x^4 - 6x^2 + 2x", {-3, 2.6})},
      {"no-minimiser", "No minimiser",
       "The values of 1/x fall towards 0, but the points run off without end.",
       ofOne("minimising", "1/x", {1, 21}, {{"set", "ray"}})},
      {"open-end", "An open end",
       "The sequence converges, but to an end that is not in the set. Put the ends back, and there "
       "is a minimiser.",
       ofOne("minimising", "exp(x)", {0, 1}, {{"set", "open"}})},
      {"gradient", "The gradient",
       "Turn v. The slope is steepest along the gradient, and zero along the level set.",
       ofTwo("gradient", "x^2/4 + y^2", {1.5, 0.75})},
      {"saddle", "A saddle",
       "The gradient vanishes, but the Hessian has eigenvalues of both signs: f bends up one way "
       "and down the other.",
       ofTwo("gradient", "x^4/4 - x^2 + y^2 + x*y/2", {0, 0},
             {{"region", Numbers{-2.4, 2.4, -2, 2}}, {"angle", 40}})},
      {"separating-line", "A separating line",
       "Between a convex set and a point outside it there is always a line. Drag the point "
       "inside, and the line still supports the set.",
       ofTwo("separation", "x^2/4 + y^2", {2, 1.8}, with("level", 1))},
      {"supporting-corner", "Many lines at a corner",
       "Move the point around the corner of the square. The nearest point stays, while the "
       "supporting line turns.",
       ofTwo("separation", "max(abs(x), abs(y))", {2.2, 1.6}, with("level", 1))},
      {"not-convex", "No line will do",
       "The point lies outside the set, but in its waist. Every line through it cuts the set.",
       ofTwo("separation", "(x^2 + y^2)^2 - 4.5(x^2 - y^2)", {0.15, 0.75}, with("level", 0.8))},
  };
}

std::unique_ptr<Lab> start(const Inputs& inputs) {
  const auto& topic = inputs.settings.text("topic");
  if (topic == "tangent") return startTangent(inputs);
  if (topic == "critical") return startCritical(inputs);
  if (topic == "parabolas") return startParabolas(inputs);
  if (topic == "dual") return startDual(inputs);
  if (topic == "minimising") return startMinimising(inputs);
  if (topic == "gradient") return startGradient(inputs);
  return topic == "separation" ? startSeparation(inputs) : startTaylor(inputs);
}

}  // namespace
}  // namespace calculus_lab

LabDeclaration calculusLab() {
  return {.id = "calculus",
          .title = "Calculus",
          .summary =
              "Type a function, and see what its derivatives say about its shape and its minima.",
          .parameters = calculus_lab::parameters(),
          .presets = calculus_lab::presets(),
          .start = calculus_lab::start};
}

}  // namespace converge

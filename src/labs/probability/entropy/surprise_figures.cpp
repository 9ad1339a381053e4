#include <algorithm>
#include <cmath>

#include "labs/probability/entropy/surprise.h"
#include "labs/shared/graphed_function.h"

namespace converge::entropy_lab {
namespace {

Numbers placesOf(const Surprise& surprise, double shift = 0) {
  Numbers places;
  for (std::size_t i = 0; i < surprise.p.size(); ++i)
    places.push_back(static_cast<double>(i) + shift);
  return places;
}

Axis outcomeAxis(const Surprise& surprise) {
  return {.label = "outcome",
          .range = Interval{-0.6, static_cast<double>(surprise.p.size()) - 0.4},
          .categories = outcomeNames(surprise.p.size())};
}

Points knobs(const Numbers& places, const Numbers& heights, const char* action) {
  return {.x = places, .y = heights, .radius = 7, .dragAction = action};
}

Layer drawnShares(const Surprise& surprise, double shift) {
  return {"share of draws",
          Points{.x = placesOf(surprise, shift),
                 .y = information::normalised(surprise.counts),
                 .radius = 4,
                 .shape = Shape::Cross},
          {Ink::Text}};
}

Figure distributionsFigure(const Surprise& surprise) {
  const auto left = placesOf(surprise, -0.19);
  const auto right = placesOf(surprise, 0.19);
  return {.id = "distributions",
          .title = "The truth p and a belief q",
          .description = "Two distributions over the same outcomes, and the shares drawn from p.",
          .hint = "Drag the top of any bar.",
          .x = outcomeAxis(surprise),
          .y = {"probability", Interval{0, 1.04}},
          .layers = {{"p", Bars{left, surprise.p, 0.36}, {.opacity = 0.6F}},
                     {"q", Bars{right, surprise.q, 0.36}, {Ink::Orange, 2, 0.6F}},
                     {"", knobs(left, surprise.p, "p")},
                     {"", knobs(right, surprise.q, "q"), {Ink::Orange}},
                     drawnShares(surprise, -0.19)}};
}

Figure meansFigure(const Surprise& surprise) {
  const auto draws = surprise.means.steps();
  Figure figure{.id = "surprise",
                .title = "Mean surprise",
                .description =
                    "The mean of −log p over the draws settles on the entropy, and that of "
                    "−log q on the cross-entropy.",
                .x = {.label = "draws", .log = true},
                .y = {surprise.unit.name},
                .layers = {{"−log p", Line{draws, surprise.means.series(&Surprise::Means::underP)}},
                           {"H(p)", Rule{surprise.entropy()}, {.theory = true}}}};
  if (surprise.isSoftmax()) return figure;
  figure.layers.push_back(
      {"−log q", Line{draws, surprise.means.series(&Surprise::Means::underQ)}, {Ink::Orange}});
  if (surprise.refutedAt) {
    figure.layers.push_back(
        {"", Rule{*surprise.refutedAt, true, "infinite from here"}, {Ink::Orange, 1}});
  } else {
    figure.layers.push_back(
        {"H(p, q)", Rule{surprise.crossEntropy()}, {.ink = Ink::Orange, .theory = true}});
  }
  return figure;
}

Figure termsFigure(const Surprise& surprise) {
  Numbers terms;
  double tallest = 0.01;
  for (std::size_t i = 0; i < surprise.p.size(); ++i) {
    terms.push_back(information::divergenceTerm(surprise.p[i], surprise.q[i]) *
                    surprise.unit.perNat);
    if (std::isfinite(terms.back())) tallest = std::max(tallest, std::abs(terms.back()));
  }
  Arrows infinite;
  for (std::size_t i = 0; i < terms.size(); ++i) {
    if (std::isfinite(terms[i])) continue;
    infinite.x.push_back(static_cast<double>(i));
    infinite.y.push_back(3 * tallest);
  }
  infinite.fromX = infinite.x;
  infinite.fromY.resize(infinite.x.size());
  return {.id = "terms",
          .title = "What each outcome adds to D(p ‖ q)",
          .description = "The terms p log(p/q). Some may be negative, but their sum never is.",
          .x = outcomeAxis(surprise),
          .y = {surprise.unit.name},
          .layers = {{"", Bars{placesOf(surprise), terms, 0.6}, {Ink::Green}},
                     {infinite.x.empty() ? "" : "infinite", infinite, {Ink::Red, 3}}}};
}

Figure softmaxFigure(const Surprise& surprise) {
  return {
      .id = "softmax",
      .title = "Softmax of the scores",
      .description = "The probability of each outcome at this temperature, and the shares drawn.",
      .x = outcomeAxis(surprise),
      .y = {"probability", Interval{0, 1.04}},
      .layers = {{"p", Bars{placesOf(surprise), surprise.p, 0.7}, {.opacity = 0.6F}},
                 drawnShares(surprise, 0)}};
}

Figure scoresFigure(const Surprise& surprise) {
  const auto places = placesOf(surprise);
  const auto [least, most] = std::ranges::minmax(surprise.scores);
  return {.id = "scores",
          .title = "Scores",
          .description = "The numbers that softmax turns into probabilities.",
          .hint = "Drag the end of any bar.",
          .x = outcomeAxis(surprise),
          .y = {"score z", Interval{std::min(least, -4.0) - 0.5, std::max(most, 4.0) + 0.5}},
          .layers = {{"", Bars{places, surprise.scores, 0.5}, {Ink::Green, 2, 0.6F}},
                     {"", knobs(places, surprise.scores, "scores"), {Ink::Green}}}};
}

Figure temperatureFigure(const Surprise& surprise) {
  const double perNat = surprise.unit.perNat;
  const Graphed entropyAt = [&](double temperature) {
    return information::entropy(information::softmax(surprise.scores, temperature)) * perNat;
  };
  const double most = std::log(static_cast<double>(surprise.p.size())) * perNat;
  return {.id = "temperature",
          .title = "Entropy against temperature",
          .description =
              "The entropy rises from that of the top score alone to that of equally "
              "likely outcomes.",
          .x = {.label = "temperature T", .log = true},
          .y = {surprise.unit.name, Interval{0, 1.15 * most}},
          .layers = {
              {"H(p)", graphOf(entropyAt, {0.01, 100}, 81, true), kTheory},
              {"", Rule{most, false, "all equally likely"}, {Ink::Muted, 1}},
              {"mean surprise",
               Points{.x = {surprise.temperature}, .y = {surprise.underP.mean()}, .radius = 5}}}};
}

}  // namespace

Names outcomeNames(std::size_t count) {
  Names names;
  for (std::size_t i = 0; i < count; ++i) names.emplace_back(1, static_cast<char>('A' + i));
  return names;
}

std::vector<Figure> figuresOf(const Surprise& surprise) {
  if (!surprise.isSoftmax()) {
    return {distributionsFigure(surprise), meansFigure(surprise), termsFigure(surprise)};
  }
  return {softmaxFigure(surprise), scoresFigure(surprise), temperatureFigure(surprise),
          meansFigure(surprise)};
}

}  // namespace converge::entropy_lab

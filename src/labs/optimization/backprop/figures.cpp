#include <algorithm>
#include <cmath>
#include <utility>

#include "lab/wording.h"
#include "labs/optimization/backprop/lesson.h"

namespace converge::backprop {
namespace {

using formula::Op;

// The local derivatives of the result v by the operands a and b, as a table of rules gives them.
struct LocalRule {
  Op op;
  std::array<const char*, 2> bySlot;
};

constexpr auto kLocalRules = std::to_array<LocalRule>({
    {Op::Negate, {"−1"}},
    {Op::Add, {"1", "1"}},
    {Op::Subtract, {"1", "−1"}},
    {Op::Multiply, {"b", "a"}},
    {Op::Divide, {"1/b", "−a/b²"}},
    {Op::Power, {"b a^(b − 1)", "v ln a"}},
    {Op::Sin, {"cos a"}},
    {Op::Cos, {"−sin a"}},
    {Op::Tan, {"1 + v²"}},
    {Op::Atan, {"1/(1 + a²)"}},
    {Op::Tanh, {"1 − v²"}},
    {Op::Exp, {"v"}},
    {Op::Ln, {"1/a"}},
    {Op::Sqrt, {"1/(2v)"}},
    {Op::Logistic, {"v(1 − v)"}},
    {Op::Abs, {"sign a"}},
    {Op::Min, {"1 if a ≤ b", "1 if b < a"}},
    {Op::Max, {"1 if a ≥ b", "1 if b > a"}},
});

constexpr std::array kSlotNames = {"a", "b", "c"};

std::string localRule(Op op, std::size_t slot) {
  const auto rule = std::ranges::find(kLocalRules, op, &LocalRule::op);
  const auto partial = std::string("∂v/∂") + kSlotNames[slot];
  return rule == kLocalRules.end() ? partial : partial + " = " + rule->bySlot[slot];
}

// A sheet of 10 by 10, written on in four inks.
struct Board {
  Text plain, faint, values, derivatives;
};

void writeOperation(const Lesson& lesson, std::size_t node, Board& board) {
  const auto& graph = lesson.graph();
  Names slots;
  std::string given;
  for (const auto operand : graph.nodes[node].operands) {
    slots.emplace_back(kSlotNames[slots.size()]);
    given += slots.back() + " = " + formatNumber(lesson.latest().value(operand), 4) + ",    ";
  }
  write(board.plain, 5, 9.2, "v = " + graph.definition(node, slots));
  write(board.values, 5, 8, given + "v = " + formatNumber(lesson.latest().value(node), 4));
}

void writeChainRule(const Lesson& lesson, std::size_t node, Board& board) {
  double y = 6.2;
  write(board.faint, 2.3, y, "upstream");
  write(board.faint, 5.2, y, "local");
  write(board.faint, 8.4, y, "downstream");
  const auto& graph = lesson.graph();
  const double pitch = graph.nodes[node].operands.size() > 2 ? 1.9 : 2.6;
  y += pitch - 1.3;
  for (const auto& handover : lesson.latest().handovers()) {
    if (handover.node != node) continue;
    y -= pitch;
    write(board.plain, 0.6, y, std::string("to ") + kSlotNames[handover.slot]);
    write(board.derivatives, 2.3, y, formatNumber(handover.upstream, 4));
    write(board.plain, 3.7, y, "×");
    write(board.plain, 5.2, y, formatNumber(handover.local, 4));
    write(board.plain, 6.8, y, "=");
    write(board.derivatives, 8.4, y, formatNumber(handover.downstream, 4));
    write(board.faint, 5.2, y - 0.95, localRule(graph.nodes[node].op, handover.slot));
  }
}

Figure ruleFigure(const Lesson& lesson) {
  const auto& sweep = lesson.latest();
  const auto node = sweep.active();
  Board board;
  if (node) writeOperation(lesson, *node, board);
  if (sweep.hasTurned()) {
    writeChainRule(lesson, *node, board);
  } else {
    write(board.faint, 5, 4.5, "Derivatives must wait until every value is known.");
  }
  const std::string way = sweep.hasTurned() ? "Back through " : "Forward through ";
  return {.id = "rule",
          .title = node ? way + lesson.graph().definition(*node) : "The node at work",
          .description =
              "The latest node's operation and, on the way back, its share of the chain "
              "rule: upstream × local = downstream.",
          .projection = Projection::Bare,
          .x = {.range = Interval{0, 10}},
          .y = {.range = Interval{-0.3, 10}},
          .layers = {{"", board.plain, {.ink = Ink::Text}},
                     {"", board.values, {.ink = Ink::Blue}},
                     {"", board.derivatives, {.ink = Ink::Orange}},
                     {"", board.faint, {.ink = Ink::Muted}}}};
}

Figure gradientFigure(const Lesson& lesson) {
  const auto& names = lesson.graph().function.variables();
  Numbers places;
  for (std::size_t j = 0; j < names.size(); ++j) places.push_back(j);
  return {
      .id = "gradient",
      .title = "The gradient at the starting point",
      .description = "The derivative by each variable, from the sweep and from finite differences.",
      .hint =
          lesson.first().isDone() ? "" : "A bar appears when the way back reaches its variable.",
      .x = {.label = "variable", .categories = names},
      .y = {.label = "derivative"},
      .layers = {
          {"backpropagation",
           Bars{places, lesson.gradientOf(lesson.first()), std::min(0.6, 0.2 * names.size())},
           {.ink = Ink::Orange, .opacity = 0.75}},
          {"finite difference",
           Points{.x = places, .y = lesson.differences(), .radius = 5, .shape = Shape::Ring},
           {.ink = Ink::Text}}}};
}

Figure checkFigure(const Lesson& lesson) {
  constexpr double kFloor = 1e-17;
  Figure figure{
      .id = "check",
      .title = "How far the check can be trusted",
      .description =
          "The gap between finite differences and backpropagation. A long step "
          "feels the curvature, if there is any, and a short one drowns in rounding. Exact "
          "agreement is drawn at the bottom.",
      .x = {.label = "relative step h", .range = Interval{1e-14, 1}, .log = true},
      .y = {.label = "disagreement", .range = Interval{kFloor / 3, 10}, .log = true}};
  const auto* check = lesson.check();
  if (check == nullptr) {
    figure.hint = "The check follows the sweep.";
    return figure;
  }
  Numbers errors = check->errors;
  for (double& error : errors) error = std::max(error, kFloor);
  figure.layers = {
      {"rounding, ∝ 1/h",
       Line{{1e-14, 1}, {1e14 * check->rounding, check->rounding}},
       {.ink = Ink::Muted, .theory = true}},
      {"curvature, about h²", Line{{1e-9, 1}, {1e-18, 1}}, {.ink = Ink::Green, .theory = true}},
      {"", Points{.x = check->steps, .y = errors, .radius = 2.5}, {.ink = Ink::Violet}},
      {"",
       Rule{lesson.settings().number("difference_step"), true, "h"},
       {.ink = Ink::Text, .width = 1}}};
  return figure;
}

Figure trainingFigure(const Lesson& lesson) {
  const auto values = lesson.values().series();
  return {.id = "training",
          .title = "Training",
          .description = "The formula's value after each move against the gradient.",
          .hint = values.empty() ? "Training follows the first sweep and the check." : "",
          .x = {.label = "update", .integer = true},
          .y = {.label = "value",
                .log = std::ranges::all_of(values, [](double value) { return !(value < 0); })},
          .layers = {{"", Line{lesson.values().steps(), values}}}};
}

}  // namespace

std::vector<Figure> Lesson::figures() const {
  std::vector figures = {graphFigure(*this), ruleFigure(*this), gradientFigure(*this),
                         checkFigure(*this)};
  if (settings_.flag("train") || updates_ > 0)
    figures.insert(figures.begin() + 2, trainingFigure(*this));
  return figures;
}

}  // namespace converge::backprop

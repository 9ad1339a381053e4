#include <algorithm>
#include <limits>

#include "lab/wording.h"
#include "labs/foundations/calculus/graph_point.h"
#include "labs/foundations/calculus/topics.h"

namespace converge::calculus_lab {
namespace {

// The secants are in plain doubles, as a student's program would have them, rounding and all.
struct Secants {
  double h, right, left, central;
};

class TangentTopic : public CopyableLab<TangentTopic> {
 public:
  explicit TangentTopic(const Inputs& inputs) : graph_(inputs.settings) {
    TangentTopic::update(inputs.settings);
  }

  void step() override { ++halvings_; }
  void update(const Settings& settings) override {
    a_ = {graph_, chosenPoint(graph_, settings), 3};
    most_ = settings.integer("halvings");
    halvings_ = std::min(halvings_, most_);
  }
  Status status() const override { return halvings_ < most_ ? Status::Running : Status::Finished; }
  double pace() const override { return std::max(1.2, most_ / 12.0); }
  Values act(const Action& action) const override { return graph_.dragged(action); }

  Report report() const override {
    const Secants now = secants(halvings_);
    auto notices = a_.notices(graph_, 1);
    if (halvings_ > 12 &&
        roundingError(now.h) > std::max(predictedError(now.h), 1e-9 * std::abs(a_.slope()))) {
      notices.push_back({"rounding",
                         "h is so small that f(a + h) and f(a) share most of their 16 digits. "
                         "Rounding now spoils the secant more than a smaller h mends it.",
                         true});
    }
    return {"With h = " + formatNumber(now.h) + ", the secant to the right has the slope " +
                formatNumber(now.right, 7) +
                (std::isnan(a_.slope()) ? " and that to the left " + formatNumber(now.left, 7) +
                                              ". There is no tangent."
                                        : ", and the tangent " + formatNumber(a_.slope(), 7) + "."),
            {a_.heightMetric(),
             {"derivative", "Slope f′(a)", a_.slope(), "Of the tangent, by the rules of calculus."},
             {"second_derivative", "f″(a)", a_.curvature(), "How fast the slope grows."},
             {"h", "Gap h", now.h, "It halves at each step."},
             {"secant", "Secant to the right", now.right, "(f(a + h) − f(a))/h"},
             {"left_secant", "Secant to the left", now.left, "(f(a) − f(a − h))/h"},
             {"central_secant", "Central secant", now.central, "(f(a + h) − f(a − h))/2h"}},
            std::move(notices),
            {a_.hint()}};
  }

  std::vector<Figure> figures() const override {
    Figure slopes = graph_.figure(1);
    if (std::isnan(a_.slope())) return {secantFigure(), slopes};
    slopes.layers.push_back({"f′(a)", Points{{a_.x}, {a_.slope()}, {}, 5}, {Ink::Orange}});
    return {secantFigure(), errorFigure(), slopes};
  }

  std::vector<ResultTable> tables(std::size_t) const override {
    return {{"secants",
             "Slopes of the secants",
             {{"h", "h", column(&Secants::h)},
              {"right", "To the right", column(&Secants::right)},
              {"left", "To the left", column(&Secants::left)},
              {"central", "Central", column(&Secants::central)}}}};
  }

 private:
  double predictedError(double h) const { return std::abs(a_.curvature()) * h / 2; }
  double roundingError(double h) const {
    return std::numeric_limits<double>::epsilon() / 2 *
           (std::abs(a_.height()) + std::abs(a_.x * a_.slope())) / h;
  }

  Secants secants(int halvings) const {
    const double h = std::ldexp(graph_.width() / 4, -halvings);
    const auto f = [&](double x) { return graph_.f().rough().value({&x, 1}); };
    const double here = a_.expansion.fillsHole ? a_.height() : f(a_.x);
    return {h, (f(a_.x + h) - here) / h, (here - f(a_.x - h)) / h,
            (f(a_.x + h) - f(a_.x - h)) / (2 * h)};
  }

  Numbers column(const std::function<double(const Secants&)>& quantity) const {
    Numbers values;
    for (int k = 0; k <= halvings_; ++k) values.push_back(quantity(secants(k)));
    return values;
  }

  Line lineWith(double slope) const {
    const auto [low, high] = graph_.window();
    return {{low, high}, {a_.height() + slope * (low - a_.x), a_.height() + slope * (high - a_.x)}};
  }

  Figure secantFigure() const {
    const auto [h, right, left, central] = secants(halvings_);
    Figure figure = graph_.figure();
    const bool smooth = !std::isnan(a_.slope());
    figure.title = smooth ? "Secants close in on the tangent" : "Secants without a tangent";
    figure.description = "The function, its tangent at a, and a secant to each side of a.";
    figure.hint = "Drag a.";
    figure.layers.insert(
        figure.layers.end(),
        {{"secant to the left", lineWith(left), {.ink = Ink::Green, .width = 1.5, .glide = true}},
         {"secant to the right", lineWith(right), {.ink = Ink::Orange, .glide = true}},
         {smooth ? "tangent" : "", lineWith(a_.slope()), kTheory},
         {"", Points{{a_.x - h}, {a_.height() - left * h}, {}, 4.5}, {Ink::Green}},
         {"", Points{{a_.x + h}, {a_.height() + right * h}, {}, 4.5}, {Ink::Orange}},
         a_.handle(graph_)});
    return figure;
  }

  Figure errorFigure() const {
    const auto against = [&](const std::function<double(const Secants&)>& quantity) {
      return Line{column(&Secants::h), column(quantity)};
    };
    const auto right = against([&](const Secants& at) { return std::abs(at.right - a_.slope()); });
    const auto central =
        against([&](const Secants& at) { return std::abs(at.central - a_.slope()); });
    const auto predicted = against([&](const Secants& at) { return predictedError(at.h); });
    const auto rounding = against([&](const Secants& at) { return roundingError(at.h); });
    Figure figure{.id = "error",
                  .title = "Error of the secant's slope",
                  .description =
                      "It falls in proportion to h, and that of the central secant as h², until "
                      "rounding takes over.",
                  .x = {"gap h", Interval{secants(most_).h / 2, 2 * secants(0).h}, true},
                  .y = {.label = "error", .log = true},
                  .layers = {{"right", right, {Ink::Orange}},
                             {"central", central, {Ink::Violet}},
                             {"|f″| h/2", predicted, kTheory}}};
    if (most_ > 16) {
      figure.layers.push_back(
          {"rounding", rounding, {.ink = Ink::Red, .theory = true, .ignoredByAxes = true}});
    }
    return figure;
  }

  FunctionGraph graph_;
  GraphPoint a_;
  int most_ = 0;
  int halvings_ = 0;
};

}  // namespace

std::unique_ptr<Lab> startTangent(const Inputs& inputs) {
  return std::make_unique<TangentTopic>(inputs);
}

}  // namespace converge::calculus_lab

#include <algorithm>

#include "lab/wording.h"
#include "labs/foundations/calculus/function_graph.h"
#include "labs/foundations/calculus/topics.h"
#include "numerics/calculus/infimum.h"

namespace converge::calculus_lab {
namespace {

using calculus::Domain;

Domain domainOf(const Settings& settings, Interval window) {
  const auto& set = settings.text("set");
  const auto kind = set == "closed" ? Domain::Kind::Closed
                    : set == "open" ? Domain::Kind::Open
                    : set == "ray"  ? Domain::Kind::Ray
                                    : Domain::Kind::Line;
  return {kind, window.low, window.high};
}

class MinimisingTopic : public CopyableLab<MinimisingTopic> {
 public:
  explicit MinimisingTopic(const Inputs& inputs)
      : graph_(inputs.settings),
        domain_(domainOf(inputs.settings, graph_.window())),
        sequence_([f = graph_.f()](double x) { return f.value(x); }, domain_) {
    record();
  }

  double prepare() override {
    if (!search_) {
      const calculus::Outskirts outskirts(graph_.f().curve(), domain_);
      search_.emplace(outskirts, outskirts.surveyFor(graph_.f().curve()));
      return 0;
    }
    auto& [outskirts, survey] = *search_;
    const double share = survey.advance();
    if (share < 1) return share;
    infimum_ = outskirts.infimum(survey);
    gaveUp_ = survey.gaveUp();
    search_.reset();
    return 1;
  }

  void step() override {
    sequence_.step();
    record();
    // The net has met a place that the survey missed.
    if (values_.back() < infimum_.value - 1e-12 * std::abs(infimum_.value)) infimum_ = {};
  }
  void update(const Settings&) override {}
  Status status() const override {
    if (x_.size() < kTerms) return Status::Running;
    if (std::isinf(infimum_.value)) return Status::Diverged;
    return infimum_.isAttained() && isAtGoal() ? Status::Converged : Status::Finished;
  }
  double pace() const override { return 3; }

  Report report() const override {
    const bool known = !std::isnan(infimum_.value) && !infimum_.mayRecur;
    const double count =
        infimum_.alongStretch ? INFINITY : static_cast<double>(infimum_.minimisers.size());
    return {sentence(),
            {{"x", "Latest term xₙ", x_.back(), "The lowest point of the latest net."},
             {"value", "f(xₙ)", values_.back(), "It never rises."},
             {"infimum", "Infimum", infimum_.value,
              "The greatest lower bound of f over the set, from its critical points and its "
              "limits at the ends."},
             {"minimiser", "Minimiser", nearestMinimiser(),
              "A point of the set where f equals the infimum: the one nearest to xₙ."},
             {"minimisers", "Number of minimisers", known ? count : NAN,
              "How many such points there are. It is undefined if f swings on without end."}},
            notices()};
  }

  std::vector<Figure> figures() const override {
    return {graphFigure(), valueFigure(), termFigure()};
  }

  std::vector<ResultTable> tables(std::size_t) const override {
    return {{"sequence",
             "The sequence",
             {{"n", "n", indices()}, {"x", "xₙ", x_}, {"value", "f(xₙ)", values_}}}};
  }

 private:
  static constexpr std::size_t kTerms = 40;

  void record() {
    x_.push_back(sequence_.x());
    values_.push_back(sequence_.value());
  }

  Numbers indices() const {
    Numbers n;
    while (n.size() < x_.size()) n.push_back(static_cast<double>(n.size() + 1));
    return n;
  }

  double nearestMinimiser() const {
    const bool mayBeUnlisted = infimum_.alongStretch || infimum_.mayRecur;
    if (mayBeUnlisted && values_.back() == infimum_.value) return x_.back();
    if (infimum_.minimisers.empty()) return NAN;
    return std::ranges::min(infimum_.minimisers, {},
                            [&](double x) { return std::abs(x - x_.back()); });
  }

  double goal() const { return infimum_.isAttained() ? nearestMinimiser() : infimum_.approachedAt; }

  bool isAtGoal() const {
    if (std::isinf(goal())) return std::abs(x_.back()) > 100 * graph_.width();
    return std::abs(x_.back() - goal()) < 1e-6 * (graph_.width() + std::abs(x_.back()));
  }

  bool isAtInfimum() const {
    const auto [low, high] = graph_.heights();
    return values_.back() - infimum_.value <= 1e-10 * (high - low);
  }

  std::string sentence() const {
    if (std::isnan(x_.back())) return "The net has no point yet at which f has a value.";
    const std::string now =
        "At " + graph_.describe(x_.back()) + ", f is about " + formatNumber(values_.back(), 7);
    if (std::isnan(infimum_.value)) return now + ".";
    if (std::isinf(infimum_.value)) return now + ", and it has no lower bound on this set.";
    return now + ". The infimum is " + formatNumber(infimum_.value, 7) +
           (infimum_.isAttained() ? ", and f attains it." : ", but f never attains it.");
  }

  Notices notices() const {
    Notices found;
    if (gaveUp_) {
      found.push_back(graph_.tooIntricate());
    } else if (std::isnan(infimum_.value)) {
      found.push_back({"infimum-unknown",
                       "The infimum cannot be told: f keeps swinging or settles too slowly towards "
                       "an end of the set, or has a dip that the search has missed.",
                       true});
    } else if (!infimum_.isAttained()) {
      const double place = infimum_.approachedAt;
      found.push_back(
          {std::isinf(infimum_.value) ? "unbounded" : "no-minimiser",
           "There is no minimiser. f keeps falling as " + graph_.variable() + " tends to " +
               formatNumber(place, 7) +
               (std::isinf(place) ? "."
                                  : ", but no point of the set has the value that it falls to.")});
    }
    if (x_.size() < kTerms || std::isnan(infimum_.value) || isAtGoal()) return found;
    if (!isAtInfimum()) {
      found.push_back({"missed",
                       "The nets have passed over the lowest place, so this sequence does not "
                       "reach the infimum. Choose a window close around that place.",
                       true});
    } else if (infimum_.isAttained()) {
      found.push_back({"elsewhere",
                       "There is a minimiser, but this sequence comes as low elsewhere. A "
                       "minimising sequence need not converge to a minimiser."});
    }
    return found;
  }

  Figure graphFigure() const {
    Figure figure = graph_.figure();
    figure.title = "A minimising sequence";
    figure.description = "Points of the set at which f is ever lower, and the infimum of f.";
    for (const int side : {-1, 1}) {
      if (domain_.goesOn(side)) continue;
      const double end = side < 0 ? domain_.low : domain_.high;
      const bool closed = domain_.kind == Domain::Kind::Closed;
      figure.layers.push_back({side > 0 ? ""
                               : closed ? "end, in the set"
                                        : "end, left out",
                               Points{{end},
                                      {graph_.f().rough().value({&end, 1})},
                                      {},
                                      7,
                                      closed ? Shape::Disc : Shape::Ring}});
    }
    const auto& lowest = infimum_.minimisers;
    figure.layers.push_back({"", Rule{infimum_.value, false, "infimum"}, kTheory});
    if (!lowest.empty()) {
      figure.layers.push_back(
          {"minimiser",
           Points{lowest, Numbers(lowest.size(), infimum_.value), {}, 9, Shape::Ring},
           {Ink::Green}});
    }
    figure.layers.push_back(
        {"", Points{x_, values_, {}, 4}, {.ink = Ink::Orange, .opacity = 0.55}});
    figure.layers.push_back(
        {"xₙ", Points{{x_.back()}, {values_.back()}, {}, 6}, {.ink = Ink::Orange, .glide = true}});
    if (x_.back() > domain_.high || x_.back() < domain_.low) {
      const bool right = x_.back() > domain_.high;
      const double y = std::lerp(graph_.heights().low, graph_.heights().high, 0.5);
      const double tip = right ? domain_.high : domain_.low;
      const double tail = tip + (right ? -0.2 : 0.2) * graph_.width();
      const double above = std::lerp(graph_.heights().low, graph_.heights().high, 0.55);
      figure.layers.push_back({"", Arrows{{tail}, {y}, {}, {tip}, {y}}, {Ink::Orange}});
      figure.layers.push_back(
          {"",
           Text{{(tail + tip) / 2}, {above}, {}, {"xₙ = " + formatNumber(x_.back())}},
           {Ink::Orange}});
    }
    return figure;
  }

  static Axis termAxis() {
    return {.label = "term n", .range = Interval{0, kTerms + 1}, .integer = true};
  }

  Figure valueFigure() const {
    Numbers gaps = values_;
    for (double& gap : gaps) gap -= infimum_.value;
    const bool showsGap = std::isfinite(infimum_.value) &&
                          std::ranges::any_of(gaps, [](double gap) { return gap > 0; });
    return {.id = "values",
            .title = showsGap ? "Height above the infimum" : "The values",
            .description = "The values fall towards the infimum, whether or not f attains it.",
            .x = termAxis(),
            .y = {.label = showsGap ? "f(xₙ) − infimum" : "f(xₙ)", .log = showsGap},
            .layers = {{"", Points{indices(), showsGap ? gaps : values_}, {Ink::Orange}}}};
  }

  Figure termFigure() const {
    const bool escapes = std::isinf(infimum_.approachedAt);
    Numbers shown = x_;
    for (double& x : shown) x = escapes ? std::abs(x) : x;
    return {.id = "terms",
            .title = "Where the terms go",
            .description = "They settle on a minimiser, or leave the set by an end.",
            .x = termAxis(),
            .y = {.label = escapes ? "|xₙ|" : "xₙ", .log = escapes},
            .layers = {
                {"", Points{indices(), shown}, {Ink::Orange}},
                {"", Rule{goal(), false, infimum_.isAttained() ? "minimiser" : "no minimiser here"},
                 kTheory}}};
  }

  FunctionGraph graph_;
  Domain domain_;
  calculus::MinimisingSequence sequence_;
  std::optional<std::pair<calculus::Outskirts, calculus::CurveSurvey>> search_;
  calculus::Infimum infimum_;
  bool gaveUp_ = false;
  Numbers x_, values_;
};

}  // namespace

std::unique_ptr<Lab> startMinimising(const Inputs& inputs) {
  return std::make_unique<MinimisingTopic>(inputs);
}

}  // namespace converge::calculus_lab

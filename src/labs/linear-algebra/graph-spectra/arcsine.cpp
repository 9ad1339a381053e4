#include <algorithm>
#include <utility>

#include "lab/wording.h"
#include "labs/linear-algebra/graph-spectra/presentation.h"
#include "labs/linear-algebra/graph-spectra/topics.h"
#include "labs/shared/graphed_function.h"
#include "numerics/graphs/arcsine_law.h"

namespace converge::spectra {
namespace {

// No edge between bins is 1, 2 or 3, which are eigenvalues of many rings.
constexpr int kBins = 21;

class Arcsine : public CopyableLab<Arcsine> {
 public:
  explicit Arcsine(const Settings& settings)
      : ends_(settings.text("ends") == "ring" ? Ends::Ring : Ends::Walls),
        last_(settings.integer("masses")) {
    solveFor(std::min(3, last_));
  }

  void step() override { solveFor(std::min(last_, masses() + 1 + masses() / 9)); }
  // A run that has ended follows the slider at once.
  void update(const Settings& settings) override {
    const bool ended = status() == Status::Finished;
    last_ = settings.integer("masses");
    if (masses() > last_ || (ended && masses() < last_)) solveFor(last_);
  }
  Status status() const override { return masses() < last_ ? Status::Running : Status::Finished; }
  double pace() const override { return 4; }

  Report report() const override {
    const auto formula = chainFormula(masses(), ends_);
    double gap = 0;
    for (int k = 0; k < masses(); ++k) gap = std::max(gap, std::abs(eigenvalues_[k] - formula[k]));
    return {"At d = " + std::to_string(masses()) +
                ", the share of the eigenvalues up to any λ is within " +
                formatNumber(distances_.y.back()) + " of the arcsine law.",
            {{"masses", "Masses d", 1.0 * masses(), "The size of the matrix so far."},
             {"distance", "Distance from the law", distances_.y.back(),
              "The largest gap between the staircase and the curve."},
             {"exact_distance", exactLabel(), exactDistance(masses()),
              "What the closed form gives for that distance."},
             {"formula_gap", "Gap to closed form", gap,
              "The largest difference between a computed eigenvalue and its formula."}}};
  }

  std::vector<Figure> figures() const override {
    return {densityFigure(), shareFigure(), distanceFigure()};
  }

  std::vector<ResultTable> tables(std::size_t) const override {
    return {{"eigenvalues",
             "Eigenvalues",
             {{"mode", "Mode", countTo(std::ssize(eigenvalues_))},
              {"eigenvalue", "Computed", eigenvalues_},
              {"exact", "Closed form", chainFormula(masses(), ends_)}}}};
  }

 private:
  int masses() const { return static_cast<int>(eigenvalues_.size()); }
  const char* exactLabel() const { return ends_ == Ends::Ring ? "1/d" : "1/(d + 1)"; }
  double exactDistance(double masses) const {
    return 1 / (ends_ == Ends::Ring ? masses : masses + 1);
  }

  void solveFor(int masses) {
    eigenvalues_ = chainEigenvalues(masses, ends_);
    const auto smaller = std::ranges::lower_bound(distances_.x, masses) - distances_.x.begin();
    distances_.x.resize(smaller);
    distances_.y.resize(smaller);
    append(distances_, Place(masses, distanceFromArcsine(eigenvalues_)));
  }

  Figure densityFigure() const {
    constexpr double kWidth = 4.0 / kBins;
    Bars bins{.length = Numbers(kBins), .width = 0.96 * kWidth};
    for (int bin = 0; bin < kBins; ++bin) bins.position.push_back(kWidth * (bin + 0.5));
    for (const double value : eigenvalues_) {
      bins.length[std::clamp(static_cast<int>(value / kWidth), 0, kBins - 1)] +=
          1 / (kWidth * masses());
    }
    const double top = std::max(1.0, 1.05 * std::ranges::max(bins.length));
    return {
        .id = "density",
        .title = "The eigenvalues crowd at both ends",
        .description =
            "A histogram of the eigenvalues of d masses on springs, beside the density of the "
            "arcsine law.",
        .x = {"eigenvalue λ", Interval{-0.1, 4.1}},
        .y = {"density", Interval{-0.04 * top, top}},
        .layers = {{"histogram", std::move(bins), {.opacity = 0.55F, .glide = true}},
                   {"eigenvalues",
                    Points{eigenvalues_, Numbers(masses(), -0.02 * top), {}, 2},
                    {.ink = Ink::Orange, .opacity = 0.6F}},
                   {"1/(π√(λ(4 − λ)))", graphOf(arcsineDensity, {0.005, 3.995}, 400), kTheory}}};
  }

  Figure shareFigure() const {
    Line stairs{{-0.1}, {0}};
    for (int k = 0; k < masses(); ++k) {
      for (const double below : {k, k + 1})
        append(stairs, Place(eigenvalues_[k], below / masses()));
    }
    append(stairs, Place(4.1, 1));
    return {.id = "share",
            .title = "Share of the eigenvalues up to λ",
            .description =
                "The staircase rises by 1/d at each eigenvalue, and closes in on the arcsine law.",
            .x = {"eigenvalue λ", Interval{-0.1, 4.1}},
            .y = {.label = "share"},
            .layers = {{"counted", std::move(stairs)},
                       {"(2/π) arcsin(√λ/2)", graphOf(arcsineShare, {0, 4}, 400), kTheory}}};
  }

  Figure distanceFigure() const {
    const Graphed law = [&](double masses) { return exactDistance(masses); };
    return {.id = "distance",
            .title = "Distance from the law",
            .description = "The largest gap between the staircase and the curve falls as 1/d.",
            .x = {.label = "masses d", .log = true},
            .y = {.label = "distance", .log = true},
            .layers = {
                {"computed", Points{distances_.x, distances_.y}},
                {exactLabel(), graphOf(law, {1, std::max(10.0, 1.0 * last_)}, 40, true), kTheory}}};
  }

  Ends ends_;
  int last_;
  Numbers eigenvalues_;
  Line distances_;
};

}  // namespace

std::unique_ptr<Lab> startArcsine(const Settings& settings) {
  return std::make_unique<Arcsine>(settings);
}

}  // namespace converge::spectra

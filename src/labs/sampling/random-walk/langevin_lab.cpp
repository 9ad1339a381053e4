#include "lab/wording.h"
#include "labs/sampling/random-walk/experiments.h"
#include "labs/sampling/random-walk/paths.h"
#include "labs/shared/against_theory.h"
#include "labs/shared/graphed_function.h"
#include "numerics/walks/langevin.h"

namespace converge::random_walk {
namespace {

using walks::Potential;

class LangevinLab : public CopyableLab<LangevinLab> {
 public:
  explicit LangevinLab(const Inputs& inputs)
      : length_(inputs.settings.integer("length")),
        equilibrium_(inputs.settings.text("potential") == "harmonic" ? Potential::Harmonic
                                                                     : Potential::DoubleWell,
                     inputs.settings.number("thermal_energy")),
        walkers_(potential(), inputs.settings.integer("walkers"),
                 potential() == Potential::Harmonic ? -2 : -1, Random(inputs.seed, 0)) {
    paths_.add(0, walkers_.x());
  }

  void step() override {
    walkers_.step(equilibrium_.temperature);
    paths_.add(++step_, walkers_.x());
    if (step_ % (1 + length_ / 200) == 0) means_.add(step_ * kTimeStep, meanPosition());
  }
  void update(const Settings& settings) override {
    if (settings.number("thermal_energy") == equilibrium_.temperature) return;
    equilibrium_ = walks::Boltzmann(potential(), settings.number("thermal_energy"));
    changedAt_ = step_;
  }
  Status status() const override {
    return step_ < changedAt_ + length_ ? Status::Running : Status::Finished;
  }
  double pace() const override { return length_ / 12.0; }
  Report report() const override;
  std::vector<Figure> figures() const override {
    return {potentialFigure(), boltzmannFigure(), relaxationFigure(), hopsFigure()};
  }
  std::vector<ResultTable> tables(std::size_t) const override {
    return {walks::tableOf(means_.points(), "relaxation", "Mean position", "time", "mean_x")};
  }

 private:
  static constexpr double kTimeStep = walks::LangevinWalkers::kTimeStep;

  Potential potential() const { return equilibrium_.potential; }
  double energy(double x) const { return walks::energyAt(potential(), x); }
  Interval places() const {
    const double reach = potential() == Potential::Harmonic
                             ? std::max(3.0, 3.5 * std::sqrt(equilibrium_.temperature))
                             : 2.1;
    return {-reach, reach};
  }
  Interval times() const { return {0, (changedAt_ + length_) * kTimeStep}; }

  template <class Quantity>
  walks::Estimate average(Quantity quantity, double skewness = 0) const {
    RunningMoments values;
    for (const double x : walkers_.x()) values.add(quantity(x));
    return walks::meanOf(values, skewness);
  }
  walks::Estimate meanPosition() const { return average(std::identity{}); }

  Figure potentialFigure() const;
  Figure boltzmannFigure() const;
  Figure relaxationFigure() const;
  Figure hopsFigure() const;

  int length_;
  walks::Boltzmann equilibrium_;
  walks::LangevinWalkers walkers_;
  int step_ = 0;
  int changedAt_ = 0;
  Paths paths_;
  walks::EstimateTrace means_;
};

Report LangevinLab::report() const {
  const auto position = meanPosition();
  // Near a minimum, the energy is the square of a Gaussian.
  const double skewness = std::sqrt(8.0);
  Report report{.sentence = "At t = " + formatNumber(step_ * kTimeStep) +
                            ", the mean position is " + walks::comparedWith(position, 0) +
                            " of equilibrium."};
  walks::addComparison(report, {"mean_x", "Mean position", "Over all walkers, now.", position}, 0);
  walks::addComparison(
      report,
      {"mean_square", "Mean of x²", "Over all walkers, now.",
       average([](double x) { return x * x; }, potential() == Potential::Harmonic ? skewness : 0)},
      equilibrium_.meanSquare, "Boltzmann's mean of x²");
  walks::addComparison(report,
                       {"energy", "Mean energy", "The mean of U over all walkers, now.",
                        average([&](double x) { return energy(x); }, skewness)},
                       equilibrium_.meanEnergy, "Boltzmann's energy");
  report.metrics.push_back({"relaxation_time", "Relaxation time", equilibrium_.relaxationTime,
                            "The time in which a walker forgets its x, from theory."});

  // The start is forgotten when what is left of it, e^(−t/τ), is below the error 1/√N.
  const double needed = equilibrium_.relaxationTime * (1 + std::log(walkers_.x().size()) / 2);
  if (status() == Status::Finished && length_ * kTimeStep < needed) {
    report.notices.push_back({"not-in-equilibrium",
                              "The walkers still remember where they were. At this temperature "
                              "they need about " +
                                  formatNumber(needed / kTimeStep, 2) +
                                  " steps to reach Boltzmann's law.",
                              true});
  }
  return report;
}

Figure LangevinLab::potentialFigure() const {
  Points crowd{.x = drawnOf(walkers_.x(), 1500), .radius = 2.2};
  const auto count = static_cast<double>(crowd.x.size());
  for (const double x : crowd.x) {
    crowd.y.push_back(energy(x) + 0.05 + 0.45 * static_cast<double>(crowd.y.size()) / count);
  }
  const Points one{.x = {crowd.x[0]}, .y = {crowd.y[0]}, .radius = 6};
  return {.id = "potential",
          .title = "Walkers in the potential",
          .description = "Up to 1,500 walkers, each drawn a little above the potential at its x.",
          .x = {.label = "x", .range = places()},
          .y = {.label = "energy U(x)", .range = Interval{-0.15, 3.5}},
          .layers = {
              {"walkers", crowd, {.opacity = 0.4}},
              {"U(x)", graphOf([&](double x) { return energy(x); }, places()), {.ink = Ink::Text}},
              {"", Rule{.value = equilibrium_.temperature, .label = "T"}, {Ink::Red, 1}},
              {"", one, {.ink = Ink::Orange}}}};
}

Figure LangevinLab::boltzmannFigure() const {
  Histogram histogram(places().low, places().high, 60);
  for (const double x : walkers_.x()) histogram.add(x);
  const auto exact = graphOf([&](double x) { return equilibrium_.density(x); }, places());
  return {.id = "boltzmann",
          .title = "Against Boltzmann's law",
          .description = "The density of all walkers, beside the equilibrium.",
          .x = {.label = "x", .range = places()},
          .y = {.label = "density", .range = Interval{0, 2.2 * std::ranges::max(exact.y)}},
          .layers = {{"walkers", walks::barsOf(histogram), {.opacity = 0.6}},
                     {"exp(−U/T)/Z", exact, walks::kTheory}}};
}

Figure LangevinLab::relaxationFigure() const {
  Figure figure{.id = "relaxation",
                .title = "Forgetting the start",
                .description = "The mean position, within a band of one error. It tends to zero.",
                .x = {.label = "time t", .range = times()},
                .y = {.label = "mean of x"},
                .layers = means_.layers("measured")};
  figure.layers.push_back({"equilibrium", Rule{0}, walks::kTheory});
  return figure;
}

Figure LangevinLab::hopsFigure() const {
  return {.id = "paths",
          .title = "Two walkers",
          .description = "Their positions over time. In the double well they wait, and then hop.",
          .x = {.label = "time t", .range = times()},
          .y = {.label = "x", .range = places()},
          .layers = {{"", paths_.overTime(kTimeStep, 1, 2), {Ink::Blue, 1}},
                     {"", paths_.overTime(kTimeStep, 0, 1), {Ink::Orange, 1.5}}}};
}

}  // namespace

std::unique_ptr<Lab> startLangevin(const Inputs& inputs) {
  return std::make_unique<LangevinLab>(inputs);
}

}  // namespace converge::random_walk

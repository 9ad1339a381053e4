#include "labs/sampling/monte-carlo/pi_lab.h"

#include "labs/sampling/monte-carlo/experiments.h"

namespace converge::monte_carlo {
namespace {

using geometry::Boundary;

geometry::SquareWalk walkOf(const Settings& settings) {
  const auto& proposal = settings.text("proposal");
  const auto& boundary = settings.text("boundary");
  const double size = settings.number("step_size");
  return {.fixedLength = proposal == "circle",
          .reach = {size, proposal == "rectangle" ? settings.number("step_height") : size},
          .boundary = boundary == "stay"      ? Boundary::Stay
                      : boundary == "discard" ? Boundary::Discard
                                              : Boundary::Redraw};
}

}  // namespace

PiLab::PiLab(const Inputs& inputs)
    : isChain_(inputs.settings.text("method") == "chain"),
      quotesNaive_(!isChain_ || inputs.settings.text("error_bars") == "naive"),
      length_(inputs.settings.integer("length")),
      walk_(walkOf(inputs.settings)),
      redrawnPi_(uses(Boundary::Redraw) ? walk_.redrawnPi() : NAN),
      places_(inputs.settings.integer("chains")),
      estimates_(places_.size()),
      density_(places_.size(), -1, 1, 20),
      drawn_{.radius = 1.8, .groupNames = {"in the circle", "outside it"}} {
  // These starts are already uniform, so no burn-in is needed.
  for (auto& place : places_) {
    place = geometry::uniformInSquare(streams_.emplace_back(inputs.seed, streams_.size()));
  }
}

void PiLab::step() {
  for (std::size_t run = 0; run < places_.size(); ++run) {
    auto& place = places_[run];
    if (isChain_) {
      accepted_ += walk_.step(place, streams_[run]);
    } else {
      place = geometry::uniformInSquare(streams_[run]);
    }
    if (!geometry::inSquare(place)) continue;
    estimates_.add(run, geometry::inCircle(place) ? 4 : 0);
    density_.add(run, place.x);
  }
  ++step_;
  record();
}

void PiLab::record() {
  constexpr int kDrawn = 5000;
  constexpr std::size_t kTrail = 40;
  if (step_ % (1 + (length_ - 1) / kDrawn) == 0) {
    const auto& place = places_[drawn_.x.size() % places_.size()];
    drawn_.x.push_back(place.x);
    drawn_.y.push_back(place.y);
    // Discarded points are in neither group, and are drawn grey.
    drawn_.groups.push_back(!geometry::inCircle(place) + !geometry::inSquare(place));
  }
  trail_.x.push_back(places_[0].x);
  trail_.y.push_back(places_[0].y);
  if (trail_.x.size() > kTrail) {
    trail_.x.erase(trail_.x.begin());
    trail_.y.erase(trail_.y.begin());
  }

  if (!walks::isLogStep(step_) && step_ != length_) return;
  trace_.add(step_, quotedPi());
  RunningMoments squares;
  for (const double estimate : naiveRuns().y) {
    if (!std::isnan(estimate)) squares.add(std::pow(estimate - std::numbers::pi, 2));
  }
  misses_.x.push_back(step_);
  misses_.y.push_back(std::sqrt(squares.mean()));
}

walks::Estimate PiLab::naivePi() const {
  const double points = estimates_.weight();
  return walks::shareOf(estimates_.estimate().value / 4 * points, points).times(4);
}

walks::Estimate PiLab::quotedPi() const { return quotesNaive_ ? naivePi() : estimates_.quoted(); }

double PiLab::correlationTime() const {
  return std::pow(estimates_.estimate().error / naivePi().error, 2);
}

ErrorBars PiLab::naiveRuns() const {
  ErrorBars bars;
  for (std::size_t run = 0; run < places_.size(); ++run) {
    walks::append(bars, static_cast<double>(run + 1),
                  {estimates_.meanIn(run), pointDeviation() / std::sqrt(estimates_.weight(run))});
  }
  return bars;
}

std::vector<ResultTable> PiLab::tables(std::size_t) const {
  const auto runs = naiveRuns();
  return {
      {"runs",
       "Each run",
       {{"run", "Run", runs.x}, {"pi", "π", runs.y}, {"naive_error", "Naive error", runs.error}}},
      walks::tableOf(walks::errorBarsOf(density_), "density", "Density of x", "x", "density")};
}

std::unique_ptr<Lab> startPi(const Inputs& inputs) { return std::make_unique<PiLab>(inputs); }

}  // namespace converge::monte_carlo

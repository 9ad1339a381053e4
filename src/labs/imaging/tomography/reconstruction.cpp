#include "labs/imaging/tomography/reconstruction.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace converge::tomography {
namespace {

// The direct solve waits this many steps, so that none is begun while a slider is moving.
constexpr std::int64_t kDirectDelay = 15;

imaging::SparseLeastSquares solverFor(const Scan& scan, const Settings& settings, Vector start) {
  return {scan.system(settings), std::move(start), settings.text("method") == "conjugate"};
}

}  // namespace

Reconstruction::Reconstruction(const Inputs& inputs)
    : settings_(inputs.settings),
      scan_(std::make_shared<const Scan>(inputs)),
      solver_(solverFor(*scan_, settings_, Vector::Zero(scan_->grid.pixels()))) {
  beginEquations();
}

void Reconstruction::beginEquations() {
  if (scan_->grid.pixels() <= kMostPixelsSolvedDirectly) {
    direct_ = std::make_shared<imaging::DirectSolve>(solver_.system());
  }
  equationsSince_ = step_;
  record();
  best_ = history_.entries().back();
}

void Reconstruction::record() {
  history_.add(step_, {errorOf(solver_.w()), solver_.residual().norm() / solver_.system().y.norm(),
                       solver_.gradientLeft()});
  if (now().error < best_.record.error) best_ = history_.entries().back();
}

// A run that ends shows the direct solve at once, so as the end nears, that is finished first.
bool Reconstruction::anticipate() {
  const bool nearsEnd = solver_.gradientLeft() < 1e5 * tolerance() ||
                        step_ + kDirectDelay >= settings_.integer("iterations");
  if (!direct_ || direct_->done() || !nearsEnd) return true;
  direct_->step();
  return false;
}

void Reconstruction::step() {
  solver_.step();
  if (direct_ && stepsOnEquations() >= kDirectDelay) direct_->step();
  ++step_;
  record();
}

void Reconstruction::update(const Settings& settings) {
  const auto differs = [&](const char* key) {
    return settings.values().at(key) != settings_.values().at(key);
  };
  const bool otherEquations = std::ranges::any_of(std::array{"noise", "lambda", "prior"}, differs);
  if (otherEquations) inheritsReadings_ = differs("noise") && settings.number("lambda") > 0;
  settings_ = settings;
  if (!otherEquations) return;
  // Without a prior, whatever the rays cannot see would stay as the last prior left it.
  Vector start = solver_.w();
  if (settings.number("lambda") == 0) start.setZero();
  solver_ = solverFor(*scan_, settings_, std::move(start));
  beginEquations();
}

// The distance to the solution can exceed the gradient by the condition number, about ‖XᵀX‖/λ.
double Reconstruction::tolerance() const {
  const double curvature =
      static_cast<double>(scan_->angles.size()) * std::max(scan_->grid.rows, scan_->grid.columns);
  return std::clamp(1e-7 * solver_.system().lambda / curvature, 1e-13, 1e-10);
}

Status Reconstruction::status() const {
  if (solver_.gradientLeft() <= tolerance()) return Status::Converged;
  return step_ < settings_.integer("iterations") ? Status::Running : Status::Finished;
}

// A prior that is too strong spoils the picture too, but misses the readings by more than their
// noise.
bool Reconstruction::fitsTheNoise() const {
  const double noise = settings_.number("noise");
  return !inheritsReadings_ && now().misfit < noise / std::hypot(1, noise) &&
         now().error > 1.5 * best_.record.error;
}

double Reconstruction::errorOf(const Vector& w) const {
  return (w - scan_->truth).norm() / scan_->truth.norm();
}

bool Reconstruction::hasDirectVerdict() const {
  if (!direct_) return false;
  const bool due = stepsOnEquations() >= kDirectDelay + direct_->steps();
  if (!due && status() == Status::Running) return false;
  while (!direct_->done()) direct_->step();
  return true;
}

const Vector* Reconstruction::direct() const {
  return hasDirectVerdict() && direct_->solution() ? &*direct_->solution() : nullptr;
}

bool Reconstruction::isSingular() const {
  if (solver_.system().lambda == 0 && scan_->rays < scan_->grid.pixels()) return true;
  return hasDirectVerdict() && !direct_->solution();
}

}  // namespace converge::tomography

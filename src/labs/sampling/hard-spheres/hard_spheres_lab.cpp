#include "labs/sampling/hard-spheres/hard_spheres_lab.h"

#include <algorithm>
#include <span>

#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/shared/graphed_function.h"
#include "numerics/geometry/hard_marginal.h"

namespace converge::hard_spheres {
namespace {

geometry::HardBox boxOf(const Settings& settings) {
  const auto& system = settings.text("system");
  const geometry::HardBox box{.dimensions = system == "discs" ? 2 : 1,
                              .count = system == "two-rods" ? 2 : settings.integer("count"),
                              .radius = settings.number("radius"),
                              .length = settings.number("box")};
  if (box.gap() > 1e-9 * box.length) return box;
  throw InputError(formatCount(box.count, box.dimensions == 1 ? "rod" : "disc") + " of radius " +
                   formatNumber(box.radius) + " have no room" +
                   (box.dimensions == 1 ? "" : " on a square grid") + " in a box of length " +
                   formatNumber(box.length) + ". Take fewer, or a radius below " +
                   formatNumber(box.length / (2 * box.perRow())) + ".");
}

Sampler samplerOf(const Settings& settings) {
  const auto& id = settings.text("sampler");
  if (id == "sorted" && settings.text("system") == "discs") {
    throw InputError("Only rods on a line can be sorted. Choose another sampler for discs.");
  }
  if (id == "sorted") return Sampler::Sorted;
  if (id == "sequential") return Sampler::Sequential;
  return id == "reject" ? Sampler::Reject : Sampler::Chain;
}

}  // namespace

HardSpheresLab::HardSpheresLab(const Inputs& inputs)
    : box_(boxOf(inputs.settings)),
      sampler_(samplerOf(inputs.settings)),
      reach_(inputs.settings.number("step_size") * box_.gap()),
      length_(inputs.settings.integer("length")),
      random_(inputs.seed, 0),
      exactWallShare_(geometry::wallShare(box_)),
      exactDensity_(graphOf([&](double x) { return geometry::marginalDensity(box_, x); },
                            {box_.radius, box_.length - box_.radius}, 601)),
      runs_(kRuns, box_.grid()),
      density_(kRuns, box_.radius, box_.length - box_.radius,
               std::clamp(12 * box_.perRow(), 36, 240)),
      visits_(box_.dimensions == 2 ? kMapSide * kMapSide : 0) {
  if (sampler_ != Sampler::Chain) return;
  // Rods cannot pass each other, and a long row would remember an even start for ages.
  if (box_.dimensions == 1) {
    for (auto& centres : runs_) geometry::drawSorted(box_, centres, random_);
  }
  recent_ = {runs_[0]};
}

bool HardSpheresLab::draw(geometry::Centres& centres) {
  switch (sampler_) {
    case Sampler::Sorted:
      geometry::drawSorted(box_, centres, random_);
      return true;
    case Sampler::Sequential:
      return geometry::drawOneByOne(box_, centres, random_);
    default:
      return geometry::drawAllAtOnce(box_, centres, random_);
  }
}

void HardSpheresLab::step() {
  ++step_;
  const bool isChain = sampler_ == Sampler::Chain;
  bool shown = false;
  for (std::size_t run = 0; run < kRuns; ++run) {
    auto& centres = runs_[run];
    const double accepted =
        isChain ? geometry::sweep(box_, reach_, centres, random_) : draw(centres);
    if (step_ > burnIn()) accepted_.add(run, accepted);
    if (!isChain && accepted == 0) continue;
    if (!shown) keepForFigures(centres);
    shown = true;
    if (step_ > burnIn()) measure(run, centres);
  }
  if (step_ == burnIn()) caged_ = discsAreCaged();
  if (walks::isLogStep(std::max(step_ - burnIn(), 0)) || step_ == length_) {
    trace_.add(step_ - burnIn(), nearWall_.estimate());
  }
}

void HardSpheresLab::measure(std::size_t run, geometry::Centres centres) {
  std::span<const geometry::Point> counted = centres;
  if (isPairOfRods()) {
    // Sorting and small steps keep the rods in order, so a coin says which is the first.
    const bool ordered = sampler_ == Sampler::Sorted || sampler_ == Sampler::Chain;
    if (ordered && random_.below(2) == 1) std::swap(centres[0], centres[1]);
    counted = counted.first(1);
    constexpr int kDrawn = 6000;
    if (static_cast<double>(pairs_.x.size()) * length_ < static_cast<double>(kDrawn) * step_) {
      pairs_.x.push_back(centres[0].x);
      pairs_.y.push_back(centres[1].x);
    }
  }
  const auto cell = [&](double x) { return static_cast<int>(x / box_.length * kMapSide); };
  double near = 0;
  for (const auto& [x, y] : counted) {
    near += std::min(x, box_.length - x) < 2 * box_.radius;
    density_.add(run, x);
    if (box_.dimensions == 2) ++visits_[(kMapSide - 1 - cell(y)) * kMapSide + cell(x)];
  }
  near /= static_cast<double>(counted.size());
  nearWall_.add(run, near);
  nearWallSingly_.add(near);
}

std::size_t HardSpheresLab::rowsShown() const {
  if (box_.dimensions == 2) return 1;
  const double height = (isPairOfRods() ? 0.6 : 0.9) * box_.length;
  return std::clamp<std::size_t>(std::lround(height / (2.4 * box_.radius)), 1, 30);
}

void HardSpheresLab::keepForFigures(const geometry::Centres& centres) {
  if (recent_.size() == rowsShown()) recent_.erase(recent_.begin());
  recent_.push_back(centres);
}

// Chains that all still resemble their common start would agree with each other, and be wrong.
bool HardSpheresLab::discsAreCaged() const {
  if (box_.dimensions == 1) return false;
  const auto start = box_.grid();
  RunningMoments squares;
  for (const auto& centres : runs_) {
    for (int i = 0; i < box_.count; ++i) {
      squares.add(geometry::squaredDistance(centres[i], start[i]));
    }
  }
  const double needed = std::min(box_.length / box_.perRow(), (box_.length - 2 * box_.radius) / 3);
  return squares.mean() < needed * needed;
}

std::vector<ResultTable> HardSpheresLab::tables(std::size_t) const {
  return {walks::tableOf(walks::errorBarsOf(density_), "density", "Density of the centres", "x",
                         "density")};
}

}  // namespace converge::hard_spheres

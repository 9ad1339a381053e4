#include "labs/learning/k-means/survey.h"

#include <algorithm>
#include <cmath>

#include "labs/learning/k-means/view.h"

namespace converge::kmeans {
namespace {

constexpr Index kMostUpdatesInTrial = 1000;
constexpr Index kMostOnElbow = 15;

// The cost of comparing every point with every centre.
double passCost(const clustering::PointSet& points, Index k) {
  return static_cast<double>(points.size()) * clustering::distanceCost(points) * k;
}

int affordable(double budget, double cost, int least, int most) {
  return static_cast<int>(std::clamp<double>(budget / cost, least, most));
}

std::shared_ptr<const clustering::PointSet> sampleOf(const Cloud& cloud, Index k) {
  auto points = cloud.points();
  const Index cost = clustering::distanceCost(*points);
  const Index most = std::max({160'000 / cost, std::min<Index>(1000, 1'000'000 / cost), 4 * k});
  if (points->size() <= most) return points;
  return std::make_shared<const clustering::PointSet>(
      points->subset(spreadPoints(points->size(), most)));
}

std::vector<Index> elbowFor(Index k, Index points) {
  const Index last = std::min(std::max<Index>(10, k + k / 2), points);
  const Index stride = (last - 1) / kMostOnElbow + 1;
  std::vector<Index> ks;
  for (Index each = 1; each <= last; ++each) {
    if (each == 1 || each == k || each % stride == 0) ks.push_back(each);
  }
  return ks;
}

}  // namespace

Survey::Survey(const Cloud& cloud, const Settings& settings, std::uint32_t seed)
    : all_(cloud.points()),
      sample_(sampleOf(cloud, settings.integer("k"))),
      seed_(seed),
      k_(settings.integer("k")),
      start_(settings.text("init") == "random" ? Start::Random : Start::PlusPlus),
      relocateEmpty_(settings.flag("relocate")),
      starts_(settings.integer("starts")),
      repeats_(affordable(1.4e7, passCost(*sample_, k_), 3, 30)),
      elbow_(elbowFor(k_, sample_->size())) {
  const double cost = passCost(*all_, k_);
  if (starts_ == 0) starts_ = cost <= 5e5 ? 30 : affordable(1e8, cost, 1, 10);
  if (starts_ > 1) add(k_, start_, starts_, false);
  for (const auto start : {Start::Random, Start::PlusPlus}) add(k_, start, repeats_, isSampled());
  const int tries = affordable(3e6, passCost(*sample_, elbow_.back()), 1, 10);
  for (const Index k : elbow_) add(k, Start::PlusPlus, k == 1 ? 1 : tries, isSampled());
}

void Survey::add(Index k, Start start, int count, bool sampled) {
  auto number = std::ranges::count_if(trials_, [&](const Trial& trial) {
    return trial.k == k && trial.start == start && trial.sampled == sampled;
  });
  for (; number < count; ++number) trials_.push_back({k, start, static_cast<int>(number), sampled});
}

double Survey::advance() {
  for (Index spent = 0; spent < kWorkPerSlice && done_ < trials_.size();) {
    if (!running_) running_ = replay(trials_[done_]);
    spent += running_->step(kWorkPerSlice);
    if (running_->lastMove() != KMeans::Move::Assigned) continue;
    if (!running_->converged() && running_->lloyd()->updates() < kMostUpdatesInTrial) continue;
    auto& trial = trials_[done_++];
    trial.inertia = running_->lloyd()->inertia();
    if (trial.k == k_ && !isSampled()) trial.firstCentres = running_->firstCentres();
    running_.reset();
  }
  return static_cast<double>(done_) / static_cast<double>(trials_.size());
}

KMeans Survey::replay(const Trial& trial) const {
  KMeans run(trial.sampled ? sample_ : all_, trial.k, trial.start, Random(seed_, trial.number));
  run.rules.relocateEmpty = relocateEmpty_;
  return run;
}

Survey::Trial Survey::winner() const {
  if (starts_ == 1) return {k_, start_, 0, false};
  return *std::ranges::min_element(trials_.begin(), trials_.begin() + starts_, {}, &Trial::inertia);
}

const Survey::Trial* Survey::best(Index k) const {
  const Trial* best = nullptr;
  for (const auto& trial : trials_) {
    if (trial.k != k || trial.sampled != isSampled()) continue;
    if (!best || trial.inertia < best->inertia) best = &trial;
  }
  return best;
}

Numbers Survey::outcomes(Start start) const {
  Numbers inertias;
  for (const auto& trial : trials_) {
    if (trial.k == k_ && trial.start == start && trial.sampled == isSampled() &&
        trial.number < repeats_) {
      inertias.push_back(trial.inertia);
    }
  }
  return inertias;
}

}  // namespace converge::kmeans

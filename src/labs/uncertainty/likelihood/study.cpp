#include "labs/uncertainty/likelihood/study.h"

#include <algorithm>

#include "numerics/statistics/moments.h"

namespace converge::likelihood {

Study::Study(const Inputs& inputs)
    : scene_(makeScene(inputs)), random_(inputs.seed, 1), tally_{scene_->values.size()} {
  if (scene_->isSimulated() || scene_->best) source_ = scene_->sourceAt(scene_->reference());
  // A search needs a few values to find a steady maximum.
  const std::size_t fewest = scene_->effort > 1 ? 8 : 2;
  for (const std::size_t size : {2, 3, 5, 8, 15, 30}) {
    if (size >= fewest && size != tally_.size) ladder_.push_back({size});
  }
  update(inputs.settings);
  arrive();
}

void Study::update(const Settings& settings) {
  shown_ = std::min(settings.integer("parameter"), scene_->family->dimension()) - 1;
  repeatsAsked_ = settings.integer("repeats");
}

void Study::step() {
  if (isArriving()) return arrive();
  for (int i = repeatsPerStep(); i > 0 && !hasEnded(); --i) repeat();
}

// One value at a time at first, and then in growing handfuls.
void Study::arrive() {
  const Scene& scene = *scene_;
  const std::size_t before = stops_.empty() ? 0 : now().count;
  const std::size_t count = std::min(before + 1 + before / 10, scene.values.size());
  const auto sample = scene.sample().first(count);
  const auto found =
      count == scene.values.size() ? scene.best : scene.family->estimate(sample, scene.reference());
  const Theta none = Theta::Constant(NAN);
  stops_.push_back({count, found.value_or(none), found ? scene.errorsAt(*found, count) : none,
                    moments(sample.x).mean});
}

void Study::repeat() {
  const Scene& scene = *scene_;
  const auto record = [&](Tally& tally) {
    Numbers values, errors;
    for (std::size_t i = 0; i < tally.size; ++i) {
      if (!scene.errors.empty()) errors.push_back(scene.errors[i % scene.errors.size()]);
      values.push_back(source_(random_, errors.empty() ? 0 : errors.back()));
    }
    auto found = scene.family->estimate({values, errors}, scene.reference());
    tally.failures += !found;
    for (int k = 0; found && k < scene.family->dimension(); ++k) tally.moments[k].add((*found)[k]);
    return found;
  };
  // A costly model takes the smaller sizes in turn.
  for (std::size_t rung = 0; rung < ladder_.size(); ++rung) {
    if (scene.effort == 1 || rung == repeats() % ladder_.size()) record(ladder_[rung]);
  }
  const auto found = record(tally_);
  if (!found) return;
  estimates_.push_back(*found);
  const Theta error = scene.errorsAt(*found, tally_.size);
  for (int k = 0; k < scene.family->dimension(); ++k) {
    covered_[k] += std::abs((*found)[k] - scene.reference()[k]) <= error[k];
  }
}

// Nobody should wait minutes for the estimate from a large file.
int Study::repeatsWanted() const {
  if (!source_) return 0;
  if (scene_->isSimulated()) return repeatsAsked_;
  return std::min<int>(repeatsAsked_, std::max(10.0, 2e7 / scene_->effort / (tally_.size + 100.0)));
}

int Study::repeatsPerStep() const {
  return std::clamp<int>(1e5 / scene_->effort / (tally_.size + 100.0), 1, 1 + repeats() / 20);
}

double Study::pace() const {
  if (isArriving()) return std::max(2.5, 2.2 * std::log(scene_->sample().size()));
  return std::max(22.0, repeatsWanted() / 5.0 * scene_->effort * (tally_.size + 100.0) / 1e5);
}

}  // namespace converge::likelihood

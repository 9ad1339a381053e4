#include "lab/timeline.h"

#include <algorithm>
#include <utility>

#include "lab/input_error.h"

namespace converge {
namespace {

// The state of a lab grows with its data, so large data gets fewer copies of it.
std::size_t mostCheckpoints(const Inputs& inputs) {
  constexpr std::size_t kManyRows = 200'000;
  return inputs.data && inputs.data->rows() > kManyRows ? 2 : 16;
}

Values liveDifference(const Settings& from, const Settings& to) {
  auto values = to.valuesWith(Effect::Live);
  std::erase_if(values,
                [&](const auto& entry) { return from.values().at(entry.first) == entry.second; });
  return values;
}

}  // namespace

Timeline::Timeline(const LabDeclaration& declaration, Inputs inputs, std::vector<Change> changes)
    : declaration_(&declaration),
      first_(inputs.settings),
      view_(first_.valuesWith(Effect::View)),
      changes_(std::move(changes)),
      run_(declaration, std::move(inputs)) {
  std::int64_t last = -1;
  for (const auto& change : changes_) {
    if (change.step <= std::exchange(last, change.step)) {
      throw InputError("Changes during a run must come at rising steps.");
    }
    for (const auto& [key, value] : change.values) {
      first_.parameter(key).check(value);
      if (first_.parameter(key).effect != Effect::Live) {
        throw InputError(key + " cannot change during a run.");
      }
    }
  }
}

std::vector<Change>::const_iterator Timeline::firstChangeFrom(std::int64_t step) const {
  return std::ranges::lower_bound(changes_, step, {}, &Change::step);
}

Settings Timeline::settings() const {
  if (run_.isReady()) return run_.inputs().settings;
  const bool changedAtOnce = !changes_.empty() && changes_.front().step == 0;
  return firstSettings().withExactly(changedAtOnce ? changes_.front().values : Values{});
}

double Timeline::prepare() {
  if (run_.isReady()) return 1;
  const double share = run_.prepare();
  if (run_.isReady()) {
    run_.change(firstSettings());
    arrive();
  }
  return share;
}

void Timeline::keepCheckpoint() {
  const auto step = run_.step();
  if (step % stride_ != 0 || (!checkpoints_.empty() && checkpoints_.back()->step() >= step)) return;
  checkpoints_.push_back(std::make_shared<const Run>(run_));
  if (checkpoints_.size() <= mostCheckpoints(run_.inputs())) return;
  stride_ *= 2;
  std::erase_if(checkpoints_, [&](const Checkpoint& kept) { return kept->step() % stride_ != 0; });
}

void Timeline::arrive() {
  furthest_ = std::max(furthest_, run_.step());
  keepCheckpoint();
  beforeChange_.reset();
  const auto due = firstChangeFrom(run_.step());
  // A change would start a diverged run again, and so replay for ever.
  if (due == changes_.end() || due->step != run_.step() || run_.status() == Status::Diverged)
    return;
  beforeChange_ = std::make_shared<const Run>(run_);
  run_.change(run_.inputs().settings.withExactly(due->values));
}

std::int64_t Timeline::advance(std::int64_t count) {
  while (!run_.isReady()) prepare();
  std::int64_t taken = 0;
  while (taken < count) {
    auto leg = std::min(count - taken, stride_ - run_.step() % stride_);
    const auto next = firstChangeFrom(run_.step() + 1);
    if (next != changes_.end()) leg = std::min(leg, next->step - run_.step());
    const auto done = run_.advance(leg);
    if (done == 0) break;
    taken += done;
    arrive();
  }
  return taken;
}

void Timeline::rewind(std::int64_t step) {
  const auto after = std::ranges::upper_bound(checkpoints_, step, {}, &Run::step);
  if (after == checkpoints_.begin()) return;
  const auto& nearest = *after[-1];
  if (nearest.step() <= run_.step() && run_.step() <= step) return;
  run_ = Run(nearest);
  run_.change(run_.inputs().settings.withExactly(view_));
  arrive();
}

bool Timeline::change(const Settings& settings) {
  const auto before = this->settings();
  if (needsRestart(before, settings, run_.status())) {
    *this = Timeline(*declaration_, {settings, run_.inputs().data, run_.inputs().seed});
    return true;
  }
  if (settings.differs(before, Effect::Live)) {
    changeLive(settings);
  } else if (run_.isReady()) {
    run_.change(settings);
  }
  view_ = settings.valuesWith(Effect::View);
  return false;
}

void Timeline::changeLive(const Settings& settings) {
  const auto step = run_.step();
  if (run_.isReady()) {
    if (!beforeChange_) beforeChange_ = std::make_shared<const Run>(run_);
    Run changed(*beforeChange_);
    changed.change(settings);
    run_ = std::move(changed);
  }
  changes_.erase(firstChangeFrom(step), changes_.end());
  std::erase_if(checkpoints_, [&](const Checkpoint& kept) { return kept->step() > step; });
  furthest_ = step;
  auto values = liveDifference(beforeChange_ ? beforeChange_->inputs().settings : first_, settings);
  if (!values.empty()) changes_.push_back({step, std::move(values)});
}

}  // namespace converge

#include "labs/sampling/mcmc/experiment.h"

#include <algorithm>
#include <utility>

namespace converge::mcmc {
namespace {

constexpr std::size_t kPathPoints = 3200;
// The rest of the burn-in lets the chains settle at the final temperature.
constexpr double kCoolingShare = 0.8;

sampling::ChainDesign designOf(const Settings& settings) {
  const auto& sampler = settings.text("sampler");
  if (sampler == "mala") return {.transition = sampling::langevinTransition};
  if (sampler == "hmc") {
    return {.transition = sampling::hamiltonianTransition,
            .mostLeapfrogSteps = static_cast<std::size_t>(settings.integer("leapfrog_steps"))};
  }
  if (sampler == "tempering") return {.rungs = static_cast<std::size_t>(settings.integer("rungs"))};
  return {};
}

sampling::Position startOf(const Model& model, std::size_t chain, double temperature,
                           Random& random) {
  auto start = model.starts[chain % model.starts.size()];
  for (std::size_t axis = 0; axis < start.size(); ++axis) {
    const auto window = model.target->window(axis, std::max(temperature, 1.0));
    const double share = (1 + start[axis] + random.uniform(-0.08, 0.08)) / 2;
    start[axis] = window.low + share * (window.high - window.low);
  }
  return model.typed ? model.typed->usableStart(start, chain, std::max(temperature, 1.0)) : start;
}

sampling::ChainSet chainsOf(const Inputs& inputs, const Model& model, double temperature) {
  std::vector<sampling::Position> starts(inputs.settings.integer("chains"));
  std::vector<Random> streams;
  for (std::uint32_t chain = 0; chain < starts.size(); ++chain) {
    starts[chain] = startOf(model, chain, temperature, streams.emplace_back(inputs.seed, chain));
  }
  return {*model.target, designOf(inputs.settings), starts, streams};
}

}  // namespace

Experiment::Plan::Plan(const Settings& settings)
    : temperature(settings.number("temperature")),
      stepSize(settings.number("step_size")),
      hottestRung(settings.isShown("hottest") ? settings.number("hottest") : 0),
      annealFrom(settings.isShown("anneal_from") ? settings.number("anneal_from") : 0),
      burnIn(settings.integer("burn_in")) {}

Experiment::Experiment(const Inputs& inputs)
    : settings_(inputs.settings),
      plan_(settings_),
      length_(settings_.integer("length")),
      model_(std::make_shared<const Model>(makeModel(inputs))),
      theory_(std::make_shared<const Theory>(*model_, plan_.temperature)),
      chains_(chainsOf(inputs, *model_, plan_.temperature)),
      ladder_(designOf(settings_).rungs),
      coordinates_(model_->axes.size(), Numbers(chains_.size())),
      values_(chains_.size()) {
  startRecord();
}

void Experiment::update(const Settings& settings) {
  const Plan plan(settings);
  settings_ = settings;
  length_ = settings.integer("length");
  if (plan == plan_) return;
  if (plan.temperature != plan_.temperature) {
    theory_ = std::make_shared<const Theory>(*model_, plan.temperature);
  }
  plan_ = plan;
  startRecord();
}

void Experiment::startRecord() {
  record_ = {.origin = record_.origin + record_.steps};
  record_.tally.moves.resize(chains_.size());
  for (std::size_t axis = 0; axis < model_->axes.size(); ++axis) {
    record_.path.emplace_back(chains_.size(), kPathPoints);
    record_.estimators.emplace_back(chains_.size(),
                                    model_->target->window(axis, plan_.temperature));
  }
  setLadder();
  recordPath();
}

void Experiment::setLadder() {
  const double cooling = kCoolingShare * static_cast<double>(plan_.burnIn);
  const auto steps = static_cast<double>(record_.steps);
  const double limit = model_->target->hottest();
  ladder_.front() =
      sampling::heated({plan_.temperature, plan_.stepSize}, std::min(plan_.annealFrom, limit),
                       steps < cooling ? 1 - steps / cooling : 0);
  for (std::size_t rung = 1; rung < ladder_.size(); ++rung) {
    ladder_[rung] = sampling::heated(ladder_.front(), std::min(plan_.hottestRung, limit),
                                     static_cast<double>(rung) / (ladder_.size() - 1.0));
  }
}

void Experiment::step() {
  if (record_.steps <= plan_.burnIn) setLadder();
  if (record_.steps == plan_.burnIn) record_.tally.clear();
  chains_.step(*model_->target, ladder_, record_.tally);
  recordPath();
  if (++record_.steps > plan_.burnIn) recordDraws();
}

void Experiment::recordPath() {
  const std::size_t axes = coordinates_.size();
  for (std::size_t axis = 0; axis < axes; ++axis) {
    const double* position = chains_.positions().data() + axis;
    for (double& coordinate : coordinates_[axis]) {
      coordinate = *std::exchange(position, position + axes);
    }
    record_.path[axis].add(coordinates_[axis]);
  }
}

void Experiment::recordDraws() {
  ++record_.drawsPerChain;
  const auto positions = chains_.positions();
  const std::size_t axes = coordinates_.size();
  for (std::size_t which = 0; which < axes; ++which) {
    const auto& quantity = model_->quantities[which];
    const bool isCoordinate = quantity.direction[which] == 1 && quantity.isAlongOneAxis();
    for (std::size_t i = 0; !isCoordinate && i < values_.size(); ++i) {
      values_[i] = quantity.of(positions.subspan(i * axes, axes));
    }
    record_.estimators[which].add(isCoordinate ? coordinates_[which] : values_);
  }
}

}  // namespace converge::mcmc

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

}  // namespace

void Tally::add(const std::vector<sampling::Chain>& chains) {
  ++steps;
  for (std::size_t i = 0; i < chains.size(); ++i) {
    const auto& move = chains[i].move();
    moves[i] += move.accepted && move.proposal != move.from;
    accepted += move.accepted;
    divergences += move.divergent;
    swapsOffered += chains[i].swapsOffered();
    swapsAccepted += chains[i].swapsAccepted();
  }
}

void Tally::clear() {
  std::ranges::fill(moves, 0);
  *this = {.moves = std::move(moves)};
}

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
      values_(settings_.integer("chains")) {
  const auto design = designOf(settings_);
  for (std::uint32_t chain = 0; chain < values_.size(); ++chain) {
    Random random(inputs.seed, chain);
    const auto start = startOf(*model_, chain, plan_.temperature, random);
    chains_.emplace_back(*model_->target, design, start, random);
  }
  ladder_.resize(design.rungs);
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
  for (auto& chain : chains_) chain.step(*model_->target, ladder_);
  if (record_.steps == plan_.burnIn) record_.tally.clear();
  record_.tally.add(chains_);
  recordPath();
  if (++record_.steps > plan_.burnIn) recordDraws();
}

void Experiment::recordPath() {
  for (std::size_t axis = 0; axis < record_.path.size(); ++axis) {
    for (std::size_t i = 0; i < chains_.size(); ++i) values_[i] = chains_[i].position()[axis];
    record_.path[axis].add(values_);
  }
}

void Experiment::recordDraws() {
  ++record_.drawsPerChain;
  for (std::size_t which = 0; which < record_.estimators.size(); ++which) {
    const auto& quantity = model_->quantities[which];
    for (std::size_t i = 0; i < chains_.size(); ++i)
      values_[i] = quantity.of(chains_[i].position());
    record_.estimators[which].add(values_);
  }
}

}  // namespace converge::mcmc

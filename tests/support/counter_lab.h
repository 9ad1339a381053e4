#pragma once

#include "lab/data_parameters.h"
#include "lab/lab.h"

namespace converge {

// The smallest lab that uses the whole contract: after two slices of preparation, it adds `rate`
// to a total on each step, and counts the live changes that it hears of.
class CounterLab : public CopyableLab<CounterLab> {
 public:
  explicit CounterLab(const Inputs& inputs) : settings_(inputs.settings) {}

  double prepare() override { return prepared_ += 0.5; }
  void step() override { total_ += settings_.number("rate"); }
  void update(const Settings& settings) override {
    if (settings.differs(settings_, Effect::Live)) ++updates_;
    settings_ = settings;
  }
  Status status() const override {
    if (total_ < 0) return Status::Diverged;
    return total_ >= settings_.number("goal") ? Status::Converged : Status::Running;
  }
  double pace() const override { return 1; }
  Report report() const override {
    return {.metrics = {{.key = "total", .value = total_}, {.key = "updates", .value = updates_}}};
  }
  std::vector<Figure> figures() const override { return {}; }
  std::vector<ResultTable> tables(std::size_t /*maxRows*/) const override { return {}; }

 private:
  Settings settings_;
  double prepared_ = 0;
  double total_ = 0;
  double updates_ = 0;
};

inline LabDeclaration declareCounterLab() {
  return {
      .id = "counter",
      .parameters = {{.key = "mode",
                      .type = ParameterType::Choice,
                      .initial = "plain",
                      .options = {{"plain"}, {"fit", "", {{"rate", 5}, {"dataset", "second"}}}}},
                     datasetParameter({{"first"}, {"second"}}, {{"mode", {"fit"}}}),
                     {.key = "x", .type = ParameterType::Column, .initial = ""},
                     {.key = "rate", .initial = 1, .min = -9, .max = 9, .effect = Effect::Live},
                     {.key = "goal", .initial = 1e6, .max = 1e9, .effect = Effect::Live},
                     {.key = "grid",
                      .type = ParameterType::Boolean,
                      .initial = false,
                      .effect = Effect::View},
                     excludeParameter()},
      .presets = {{"plain"}, {"fast", "", "", {{"rate", 9}}}},
      .forOwnData = {{"mode", "fit"}},
      .start = [](const Inputs& inputs) { return std::make_unique<CounterLab>(inputs); }};
}

}  // namespace converge

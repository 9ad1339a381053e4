#include "lab/run.h"

#include <algorithm>
#include <utility>

#include "lab/data_parameters.h"
#include "lab/input_error.h"
#include "lab/wording.h"

namespace converge {

Run::Run(const LabDeclaration& declaration, Inputs inputs)
    : declaration_(&declaration), inputs_(std::move(inputs)), lab_(declaration.start(inputs_)) {}

Run::Run(const Run& other)
    : declaration_(other.declaration_),
      inputs_(other.inputs_),
      lab_(other.lab_->clone()),
      prepared_(other.prepared_),
      step_(other.step_) {}

double Run::prepare() {
  if (!isReady()) prepared_ = lab_->prepare();
  return prepared_;
}

std::int64_t Run::advance(std::int64_t count) {
  while (!isReady()) prepare();
  std::int64_t taken = 0;
  for (; taken < count && lab_->status() == Status::Running; ++taken) {
    lab_->step();
    ++step_;
  }
  return taken;
}

bool Run::change(const Settings& settings) {
  if (settings.values() == inputs_.settings.values()) return false;
  const bool restart = needsRestart(inputs_.settings, settings, status());
  if (restart) {
    lab_ = declaration_->start({settings, inputs_.data, inputs_.seed});
    prepared_ = 0;
    step_ = 0;
  } else {
    advance(0);
    lab_->update(settings);
  }
  inputs_.settings = settings;
  return restart;
}

bool needsRestart(const Settings& from, const Settings& to, Status status) {
  // A run that has blown up has nothing to go on from.
  return to.differs(from, Effect::Restart) ||
         (status == Status::Diverged && to.differs(from, Effect::Live));
}

Settings presetSettings(const LabDeclaration& declaration, std::string_view presetId) {
  const auto preset = std::ranges::find(declaration.presets, presetId, &Preset::id);
  if (preset != declaration.presets.end()) {
    return Settings(declaration.parameters).with(preset->values);
  }
  Names ids;
  for (const auto& known : declaration.presets) ids.push_back(known.id);
  throw InputError(declaration.id + " has no preset " + quoted(std::string(presetId)) +
                   ". It has " + formatList(ids, ids.size()) + ".");
}

Settings withOwnData(const LabDeclaration& declaration, const Settings& settings) {
  if (!settings.has(kDatasetKey)) throw InputError(declaration.id + " takes no data.");
  const auto usingData =
      settings.isShown(kDatasetKey) ? settings : settings.with(declaration.forOwnData);
  return usingData.forOtherData().with({{kDatasetKey, kOwnData}});
}

}  // namespace converge

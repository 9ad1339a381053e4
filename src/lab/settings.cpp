#include "lab/settings.h"

#include <algorithm>

#include "lab/data_parameters.h"
#include "lab/input_error.h"
#include "lab/wording.h"

namespace converge {

Settings::Settings(const std::vector<Parameter>& parameters) : parameters_(&parameters) {
  for (const auto& parameter : parameters) values_[parameter.key] = parameter.initial;
}

Settings Settings::with(const Values& changes) const {
  for (const auto& [key, change] : changes) parameter(key).check(change);

  const auto dataset = changes.find(kDatasetKey);
  const bool otherData = dataset != changes.end() && dataset->second != value(kDatasetKey);
  Settings next = otherData ? forOtherData() : *this;
  for (const auto& declared : *parameters_) {
    const auto change = changes.find(declared.key);
    if (declared.type != ParameterType::Choice || change == changes.end()) continue;
    if (change->second == value(declared.key)) continue;
    auto implied = declared.option(std::get<std::string>(change->second.held))->implies;
    std::erase_if(implied, [&](const auto& entry) { return changes.contains(entry.first); });
    // Loaded data stays in use until the student chooses other data.
    if (has(kDatasetKey) && text(kDatasetKey) == kOwnData) implied.erase(kDatasetKey);
    next = next.with(implied);
  }
  next = next.withExactly(changes);
  next.takeImplied(*this, changes);
  return next;
}

Settings Settings::withExactly(const Values& changes) const {
  Settings next = *this;
  for (const auto& [key, change] : changes) {
    parameter(key).check(change);
    next.values_[key] = change;
  }
  return next;
}

Values Settings::valuesWith(Effect effect) const {
  Values chosen;
  for (const auto& declared : *parameters_) {
    if (declared.effect == effect) chosen.emplace(declared.key, value(declared.key));
  }
  return chosen;
}

void Settings::takeImplied(const Settings& before, const Values& given) {
  for (const auto& declared : *parameters_) {
    const auto& key = declared.key;
    if (!declared.implies || !isShown(key)) continue;
    if (before.isShown(key) && before.value(key) == value(key)) continue;
    for (auto& [other, implied] : declared.implies(value(key))) {
      if (!given.contains(other)) values_[other] = std::move(implied);
    }
  }
}

Settings Settings::forOtherData() const {
  Settings next = *this;
  for (const auto& declared : *parameters_) {
    if (declared.tiedToData || declared.type == ParameterType::Column ||
        declared.type == ParameterType::Columns) {
      next.values_[declared.key] = declared.initial;
    }
  }
  return next;
}

const std::string& Settings::optionLabel(std::string_view key) const {
  return parameter(key).option(text(key))->label;
}

const Parameter& Settings::parameter(std::string_view key) const {
  const auto found = std::ranges::find(*parameters_, key, &Parameter::key);
  if (found != parameters_->end()) return *found;
  Names keys;
  for (const auto& declared : *parameters_) keys.push_back(declared.key);
  throw InputError("This lab has no parameter " + quoted(std::string(key)) + ". It has " +
                   formatList(keys, keys.size()) + ".");
}

bool Settings::isShown(std::string_view key) const {
  return std::ranges::all_of(parameter(key).shownWhen, [&](const Condition& condition) {
    return isShown(condition.key) &&
           std::ranges::find(condition.anyOf, value(condition.key)) != condition.anyOf.end();
  });
}

bool Settings::differs(const Settings& other, Effect effect) const {
  return std::ranges::any_of(*parameters_, [&](const Parameter& declared) {
    return declared.effect == effect && value(declared.key) != other.value(declared.key);
  });
}

const Value& Settings::value(std::string_view key) const {
  const auto found = values_.find(key);
  if (found == values_.end()) throw std::logic_error("Undeclared parameter " + std::string(key));
  return found->second;
}

}  // namespace converge

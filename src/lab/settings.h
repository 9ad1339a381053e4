#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lab/parameter.h"

namespace converge {

// A valid value for every parameter of one lab.
class Settings {
 public:
  // The parameters must outlive the settings, as those of the catalogue do.
  explicit Settings(const std::vector<Parameter>& parameters);

  // These settings with the changes and what they imply. Throws an InputError for a bad change.
  Settings with(const Values& changes) const;
  // The same, with nothing implied.
  Settings withExactly(const Values& changes) const;
  // These settings, with whatever names a column or a row set back: for when the data is replaced.
  Settings forOtherData() const;

  double number(std::string_view key) const { return get<double>(key); }
  int integer(std::string_view key) const { return static_cast<int>(number(key)); }
  bool flag(std::string_view key) const { return get<bool>(key); }
  const std::string& text(std::string_view key) const { return get<std::string>(key); }
  const Numbers& numbers(std::string_view key) const { return get<Numbers>(key); }
  const Names& names(std::string_view key) const { return get<Names>(key); }
  // The label of a choice's present option.
  const std::string& optionLabel(std::string_view key) const;

  const Values& values() const { return values_; }
  Values valuesWith(Effect effect) const;
  bool has(std::string_view key) const { return values_.contains(key); }
  const Parameter& parameter(std::string_view key) const;
  bool isShown(std::string_view key) const;
  // Whether a parameter with this effect differs between the two.
  bool differs(const Settings& other, Effect effect) const;

 private:
  template <class Held>
  const Held& get(std::string_view key) const {
    return std::get<Held>(value(key).held);
  }
  const Value& value(std::string_view key) const;
  void takeImplied(const Settings& before, const Values& given);

  const std::vector<Parameter>* parameters_;
  Values values_;
};

}  // namespace converge

#include "engine/to_js.h"

#include <emscripten/em_js.h>

#include <array>

// Far quicker than Array.from, which counts for tables of millions of numbers.
// clang-format off
EM_JS(emscripten::EM_VAL, arrayOfNumbers, (const double* numbers, int count), {
  const first = (numbers >>> 0) / 8;
  const array = new Array(count);
  for (let i = 0; i < count; i++) array[i] = HEAPF64[first + i];
  return Emval.toHandle(array);
})
// clang-format on

namespace converge {

using emscripten::val;

namespace {

using Members = std::initializer_list<std::pair<const char*, val>>;

val object(Members members) {
  auto result = val::object();
  for (const auto& [key, member] : members) {
    if (!member.isUndefined()) result.set(key, member);
  }
  return result;
}

template <class Enum, std::size_t Size>
val nameOf(Enum value, const std::array<const char*, Size>& names) {
  return val(names.at(static_cast<std::size_t>(value)));
}

template <class Item, class Convert>
val mapped(const std::vector<Item>& items, Convert convert) {
  auto list = val::array();
  for (const auto& item : items) list.call<void>("push", convert(item));
  return list;
}

template <class T>
val optional(const std::optional<T>& value) {
  return value ? val(*value) : val::undefined();
}

struct HeldToJs {
  val operator()(const auto& scalar) const { return val(scalar); }
  val operator()(const Names& names) const { return val::array(names); }
  val operator()(const Numbers& numbers) const {
    return val::take_ownership(arrayOfNumbers(numbers.data(), static_cast<int>(numbers.size())));
  }
};

val valueToJs(const Value& value) { return std::visit(HeldToJs{}, value.held); }

val parameterToJs(const Parameter& parameter) {
  constexpr std::array kTypes = {"real",    "integer", "boolean", "choice", "choices",
                                 "point",   "numbers", "text",    "texts",  "column",
                                 "columns", "formula", "matrix"};
  constexpr std::array kRoles = {"none",  "features", "x",      "y",     "error",
                                 "label", "source",   "target", "weight"};
  return object({
      {"key", val(parameter.key)},
      {"label", val(parameter.label)},
      {"symbol", val(parameter.symbol)},
      {"help", val(parameter.help)},
      {"unit", val(parameter.unit)},
      {"type", nameOf(parameter.type, kTypes)},
      {"default", valueToJs(parameter.initial)},
      {"min", parameter.min < parameter.max ? val(parameter.min) : val::null()},
      {"max", parameter.min < parameter.max ? val(parameter.max) : val::null()},
      {"logFrom", parameter.logFrom > 0 ? val(parameter.logFrom) : val::null()},
      {"options", mapped(parameter.options,
                         [](const Option& option) {
                           return object({{"id", val(option.id)}, {"label", val(option.label)}});
                         })},
      {"effect", nameOf(parameter.effect, std::array{"live", "restart", "view"})},
      {"placement", nameOf(parameter.placement, std::array{"first", "more", "hidden"})},
      {"role", nameOf(parameter.role, kRoles)},
  });
}

val presetToJs(const Preset& preset) {
  return object({{"id", val(preset.id)},
                 {"title", val(preset.title)},
                 {"description", val(preset.description)},
                 {"pace", preset.pace > 0 ? val(preset.pace) : val::undefined()}});
}

val metricToJs(const Metric& metric) {
  return object({{"key", val(metric.key)},
                 {"label", val(metric.label)},
                 {"value", val(metric.value)},
                 {"help", val(metric.help)},
                 {"error", optional(metric.error)},
                 {"percent", val(metric.percent)},
                 {"quiet", val(metric.quiet)}});
}

val noticeToJs(const Notice& notice) {
  return object({{"code", val(notice.code)},
                 {"message", val(notice.message)},
                 {"warning", val(notice.warning)}});
}

val hintToJs(const ControlHint& hint) {
  return object({
      {"key", val(hint.key)},
      {"chosen", hint.chosen ? valueToJs(*hint.chosen) : val::undefined()},
      {"max", optional(hint.max)},
      {"marks", mapped(hint.marks,
                       [](const SliderMark& mark) {
                         return object({{"value", val(mark.value)}, {"label", val(mark.label)}});
                       })},
      {"idle", val(hint.idle)},
  });
}

val suggestionToJs(const Suggestion& suggestion) {
  return object({{"id", val(suggestion.id)},
                 {"label", val(suggestion.label)},
                 {"help", val(suggestion.help)},
                 {"after", val(suggestion.after)},
                 {"changes", toJs(suggestion.changes)}});
}

val resultColumnToJs(const ResultColumn& column) {
  return object({{"key", val(column.key)},
                 {"label", val(column.label)},
                 {"values", std::visit(HeldToJs{}, column.values)}});
}

}  // namespace

val toJs(const Values& values) {
  auto result = val::object();
  for (const auto& [key, value] : values) result.set(key, valueToJs(value));
  return result;
}

val toJs(const LabDeclaration& lab) {
  return object({{"id", val(lab.id)},
                 {"title", val(lab.title)},
                 {"summary", val(lab.summary)},
                 {"params", mapped(lab.parameters, parameterToJs)},
                 {"presets", mapped(lab.presets, presetToJs)},
                 {"lengthKey", val(lab.lengthKey)},
                 {"revision", val(lab.revision)}});
}

val toJs(const Report& report) {
  return object({{"sentence", val(report.sentence)},
                 {"metrics", mapped(report.metrics, metricToJs)},
                 {"notices", mapped(report.notices, noticeToJs)},
                 {"hints", mapped(report.hints, hintToJs)},
                 {"suggestions", mapped(report.suggestions, suggestionToJs)}});
}

val toJs(const ResultTable& table) {
  return object({{"key", val(table.key)},
                 {"title", val(table.title)},
                 {"columns", mapped(table.columns, resultColumnToJs)},
                 {"totalRows", optional(table.totalRows)}});
}

val toJs(const Change& change) {
  return object({{"step", val(static_cast<double>(change.step))}, {"values", toJs(change.values)}});
}

const char* statusName(Status status) {
  constexpr std::array kNames = {"running", "converged", "diverged", "finished"};
  return kNames.at(static_cast<std::size_t>(status));
}

}  // namespace converge

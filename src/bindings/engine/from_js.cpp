#include "engine/from_js.h"

#include <algorithm>

#include "lab/input_error.h"

namespace converge {

using emscripten::convertJSArrayToNumberVector;
using emscripten::val;
using emscripten::vecFromJSArray;

namespace {

Value valueFromJs(const Parameter& parameter, const val& value) {
  if (value.isNumber()) return value.as<double>();
  if (value.isTrue() || value.isFalse()) return value.as<bool>();
  if (value.isString()) return value.as<std::string>();
  if (value.isArray()) {
    const auto items = vecFromJSArray<val>(value);
    const bool numeric =
        parameter.type == ParameterType::Point || parameter.type == ParameterType::Numbers;
    if (numeric && std::ranges::all_of(items, &val::isNumber)) return vecFromJSArray<double>(value);
    if (std::ranges::all_of(items, &val::isString)) return vecFromJSArray<std::string>(value);
  }
  throw InputError(parameter.key + " cannot take this kind of value.");
}

Column columnFromJs(const val& source) {
  const auto type = source["type"].as<std::string>();
  Column column{.name = source["name"].as<std::string>(),
                .unit = source["unit"].as<std::string>(),
                .isTime = type == "time"};
  if (type == "text") {
    column.cells = TextCells{convertJSArrayToNumberVector<std::int32_t>(source["codes"]),
                             vecFromJSArray<std::string>(source["levels"])};
  } else if (source["values"].instanceof(val::global("Uint8Array"))) {
    column.cells = convertJSArrayToNumberVector<std::uint8_t>(source["values"]);
  } else {
    column.cells = convertJSArrayToNumberVector<double>(source["values"]);
  }
  return column;
}

}  // namespace

Values valuesFromJs(const LabDeclaration& lab, const val& values) {
  const Settings declared(lab.parameters);
  Values result;
  const auto keys = val::global("Object").call<val>("keys", values);
  for (const auto& key : vecFromJSArray<std::string>(keys)) {
    result[key] = valueFromJs(declared.parameter(key), values[key]);
  }
  return result;
}

std::vector<Change> changesFromJs(const LabDeclaration& lab, const val& changes) {
  std::vector<Change> result;
  for (const auto& change : vecFromJSArray<val>(changes)) {
    result.push_back({static_cast<std::int64_t>(change["step"].as<double>()),
                      valuesFromJs(lab, change["values"])});
  }
  return result;
}

Table tableFromJs(const val& dataset) {
  Table table{.name = dataset["name"].as<std::string>()};
  for (const auto& column : vecFromJSArray<val>(dataset["columns"])) {
    table.columns.push_back(columnFromJs(column));
    if (table.columns.back().size() != table.rows()) {
      throw InputError("The columns of the data differ in length.");
    }
  }
  if (const auto image = dataset["image"]; !image.isUndefined()) {
    table.image = ImageShape{image["height"].as<int>(), image["width"].as<int>()};
  }
  if (const auto nodes = dataset["nodeCount"]; !nodes.isUndefined()) {
    table.nodeCount = nodes.as<std::uint32_t>();
  }
  return table;
}

}  // namespace converge

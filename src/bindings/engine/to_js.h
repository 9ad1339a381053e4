#pragma once

#include <emscripten/val.h>

#include "lab/timeline.h"

// The shapes made here are declared in web/engine/types.ts.

namespace converge {

emscripten::val toJs(const Values& values);
emscripten::val toJs(const LabDeclaration& lab);
emscripten::val toJs(const Report& report);
emscripten::val toJs(const ResultTable& table);
emscripten::val toJs(const Change& change);
const char* statusName(Status status);

template <class Item>
emscripten::val listToJs(const std::vector<Item>& items) {
  auto list = emscripten::val::array();
  for (const auto& item : items) list.call<void>("push", toJs(item));
  return list;
}

}  // namespace converge

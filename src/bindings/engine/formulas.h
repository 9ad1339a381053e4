#pragma once

#include <emscripten/val.h>

#include <string>

#include "data/table.h"
#include "lab/settings.h"

// The shapes that cross here are declared in web/engine/formulas.ts.

namespace converge {

emscripten::val formulaReviewToJs(const Settings& settings, const std::string& key,
                                  const std::string& text, const SharedTable& data);

emscripten::val formulaEffectToJs(const Settings& settings, const Table& data);

emscripten::val computedNamesToJs(const std::string& text, const Table& data);

}  // namespace converge

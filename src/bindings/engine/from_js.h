#pragma once

#include <emscripten/val.h>

#include "lab/timeline.h"

namespace converge {

Values valuesFromJs(const LabDeclaration& lab, const emscripten::val& values);
std::vector<Change> changesFromJs(const LabDeclaration& lab, const emscripten::val& changes);

// Copies a Dataset of web/data/dataset.ts.
Table tableFromJs(const emscripten::val& dataset);

}  // namespace converge

#pragma once

#include <emscripten/val.h>

#include "lab/lab.h"

namespace converge {

Values valuesFromJs(const LabDeclaration& lab, const emscripten::val& values);

// Copies a Dataset of web/data/dataset.ts.
Table tableFromJs(const emscripten::val& dataset);

}  // namespace converge

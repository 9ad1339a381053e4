#include <emscripten/bind.h>

#include <cmath>
#include <vector>

#include "numerics/statistics/column_summary.h"

// The shapes made here are declared in web/engine/statistics.ts.

namespace converge {
namespace {

using emscripten::convertJSArrayToNumberVector;
using emscripten::val;

constexpr std::size_t kMostBins = 20;

// Rows that are left out, counted from 1, become missing values.
std::vector<double> keptValues(const val& column, const val& excluded) {
  auto values = convertJSArrayToNumberVector<double>(column);
  for (const auto row : convertJSArrayToNumberVector<std::size_t>(excluded)) {
    if (row >= 1 && row <= values.size()) values[row - 1] = NAN;
  }
  return values;
}

val summarise(const val& column, const val& excluded) {
  const auto values = keptValues(column, excluded);
  const auto found = moments(values);
  auto summary = val::object();
  summary.set("count", found.count);
  summary.set("mean", found.mean);
  summary.set("sd", found.deviation);
  summary.set("min", found.min);
  summary.set("max", found.max);
  summary.set("bins", val::array(binCounts(values, found, kMostBins)));
  return summary;
}

val addColumn(CorrelationMatrix& matrix, const val& column, const val& excluded) {
  auto row = val::array();
  for (const auto& [r, pairs] : matrix.addColumn(keptValues(column, excluded))) {
    auto entry = val::object();
    entry.set("r", r);
    entry.set("pairs", pairs);
    row.call<void>("push", entry);
  }
  return row;
}

}  // namespace

EMSCRIPTEN_BINDINGS(summaries) {
  emscripten::function("summarise", &summarise);
  emscripten::class_<CorrelationMatrix>("CorrelationMatrix")
      .constructor()
      .function("addColumn", &addColumn);
}

}  // namespace converge

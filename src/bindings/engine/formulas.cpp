#include "engine/formulas.h"

#include "lab/computed_columns.h"
#include "lab/data_formulas.h"
#include "lab/data_parameters.h"
#include "lab/formulas.h"

namespace converge {

using emscripten::val;

namespace {

template <class Number>
val typedArrayOf(const std::vector<Number>& numbers) {
  const val view(emscripten::typed_memory_view(numbers.size(), numbers.data()));
  return view.call<val>("slice");
}

// Undefined without a filter, and for one that does not suit the data: its field says why.
val keptRowsToJs(const Table& table, const std::string& filter) {
  if (!filterCondition(filter)) return val::undefined();
  try {
    Notices unheard;
    const auto kept = applyFilter(table, filter, unheard);
    return typedArrayOf(std::vector<std::uint8_t>(kept.begin(), kept.end()));
  } catch (const formula::FormulaError&) {
    return val::undefined();
  }
}

}  // namespace

val formulaReviewToJs(const Settings& settings, const std::string& key, const std::string& text,
                      const SharedTable& data) {
  const auto review = reviewFormula(settings, key, text, data);
  auto result = val::object();
  result.set("latex", val::array(review.latex));
  result.set("remarks", val::array(review.remarks));
  if (!review.error) return result;
  // JavaScript counts in its own units, not in bytes.
  const auto index = [&](std::size_t byte) { return val(text.substr(0, byte))["length"]; };
  auto error = val::object();
  error.set("message", std::string(review.error->what()));
  error.set("begin", index(review.error->place.begin));
  error.set("end", index(review.error->place.end));
  result.set("error", error);
  return result;
}

val formulaEffectToJs(const Settings& settings, const Table& data) {
  const auto table = computedTable(data, settings);
  auto columns = val::array();
  for (auto index = data.columns.size(); index < table->columns.size(); ++index) {
    auto column = val::object();
    column.set("name", table->columns[index].name);
    column.set("values", typedArrayOf(std::get<Numbers>(table->columns[index].cells)));
    columns.call<void>("push", column);
  }
  auto effect = val::object();
  effect.set("columns", columns);
  effect.set("kept", keptRowsToJs(*table, settings.text(kFilterKey)));
  return effect;
}

val computedNamesToJs(const std::string& text, const Table& data) {
  return val::array(computedColumnNames(data, columnDefinitions(text)));
}

}  // namespace converge

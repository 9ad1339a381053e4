#include "lab/data_formulas.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "formula/parser.h"
#include "formula/row_formula.h"
#include "lab/columns.h"
#include "lab/computed_columns.h"
#include "lab/data_parameters.h"
#include "lab/formulas.h"
#include "lab/input_error.h"
#include "lab/wording.h"

namespace converge {
namespace {

using formula::FormulaError;

constexpr std::size_t kMostComputedColumns = 32;

Parameter dataFormulaParameter(const char* key, const char* label, const char* help,
                               FormulaKind kind, const Parameter& dataset) {
  return {.key = key,
          .label = label,
          .help = help,
          .type = ParameterType::Formula,
          .initial = "",
          .placement = Placement::More,
          .shownWhen = dataset.shownWhen,
          .tiedToData = true,
          .formulaKind = kind};
}

}  // namespace

LabDeclaration withDataFormulas(LabDeclaration lab) {
  const auto found = std::ranges::find(lab.parameters, kDatasetKey, &Parameter::key);
  if (found == lab.parameters.end()) return lab;
  lab.parameters.insert(
      found + 1,
      {dataFormulaParameter(kComputedKey, "Computed columns",
                            "New columns, such as r = sqrt(x^2 + y^2); u = 1/r. A name with spaces "
                            "goes in quotes. To propagate errors, give them with ± or +/-: "
                            "T = t +/- dt; T2 = T^2 also makes the column T2_error.",
                            FormulaKind::Columns, *found),
       dataFormulaParameter(kFilterKey, "Row filter",
                            "Only rows that meet this are used, such as x > 0 and kind == \"a\".",
                            FormulaKind::Condition, *found)});
  lab.start = [start = std::move(lab.start)](const Inputs& inputs) {
    const Settings& settings = inputs.settings;
    if (!settings.isShown(kComputedKey) || columnDefinitions(settings.text(kComputedKey)).empty()) {
      return start(inputs);
    }
    if (!inputs.data) throw InputError(kNoDataToComputeFrom);
    auto extended = inputs;
    extended.data = computedTable(*inputs.data, settings);
    return start(extended);
  };
  return lab;
}

SharedTable computedTable(const Table& data, const Settings& settings) {
  const auto& text = settings.text(kComputedKey);
  try {
    return std::make_shared<const Table>(withComputedColumns(data, text));
  } catch (const FormulaError& error) {
    refuseFormula(kComputedKey, text, error);
  }
}

std::vector<formula::Definition> columnDefinitions(std::string_view text) {
  auto definitions = formula::parseDefinitions(text);
  if (definitions.size() > kMostComputedColumns) {
    throw FormulaError("At most " + formatCount(kMostComputedColumns) + " columns can be computed.",
                       definitions[kMostComputedColumns].body.root().place);
  }
  for (auto& [name, arguments, body] : definitions) {
    if (!arguments.empty()) {
      throw FormulaError("A name with brackets goes in quotes: \"speed (m/s)\" = x/t.",
                         name->place);
    }
    const auto* measured = measuredColumn(body);
    if (measured != nullptr && (!name || name->text == measured->text)) {
      name.reset();
      continue;
    }
    if (name) continue;
    const auto place = body.root().place;
    if (std::ranges::count(body.nodes, formula::Op::Name, &formula::Node::op) == 0) {
      throw FormulaError("A column that is the same in every row needs a name: c = 5.", place);
    }
    name = {.op = formula::Op::Name, .text = body.textAt(place), .place = place};
  }
  return definitions;
}

Table withComputedColumns(Table table, std::string_view text) {
  formula::Readings readings;
  addComputedColumns(table, columnDefinitions(text), readings);
  return table;
}

void noteComputedColumns(const Table& table, Notices& notices) {
  for (const auto& column : table.columns) {
    for (const auto& [code, message] : column.remarks) {
      notices.push_back({code, message, code == kNonlinearErrors || code == kPlusThenMinus});
    }
  }
}

std::optional<formula::Formula> filterCondition(std::string_view text) {
  if (text.find_first_not_of(" \t\r\n") == text.npos) return {};
  auto condition = formula::parseFormula(text);
  if (isCondition(condition.root().op)) return condition;
  throw FormulaError("A filter is a comparison, such as x > 0.", condition.root().place);
}

std::vector<bool> applyFilter(const Table& table, std::string_view text, Notices& notices) {
  std::vector<bool> kept(table.rows(), true);
  const auto condition = filterCondition(text);
  if (!condition) return kept;
  const formula::RowFormula rowFormula(*condition, table);
  Rows undecided;
  for (std::uint32_t row = 0; row < kept.size(); ++row) {
    const double verdict = rowFormula.value(row);
    kept[row] = verdict == 1;
    if (std::isnan(verdict)) undecided.push_back(row);
  }
  const auto count = static_cast<std::size_t>(std::ranges::count(kept, true));
  const auto all = formatCount(kept.size(), "row");
  if (count == 0) {
    throw FormulaError("The filter keeps none of the " + all + ".", condition->root().place);
  }
  notices.push_back({"filtered-rows", "The filter " + condition->textAt(condition->root().place) +
                                          " keeps " + formatCount(count) + " of " + all + "."});
  if (!undecided.empty()) {
    notices.push_back({"filter-missing",
                       "Left out because the filter meets a missing or undefined "
                       "value: " +
                           formatCount(undecided.size(), "row") + " (" + describeRows(undecided) +
                           ")."});
  }
  if (const auto remark = remarkOnLog(*condition); !remark.empty()) {
    notices.push_back({"natural-log", "In the filter, " + remark});
  }
  return kept;
}

}  // namespace converge

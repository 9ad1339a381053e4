#include "lab/computed_columns.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "lab/column_names.h"
#include "lab/columns.h"
#include "lab/wording.h"

namespace converge {
namespace {

using formula::Definition;
using formula::FormulaError;
using formula::Op;

// "x ± dx" needs no new column, and "x ± 0.1" does.
std::optional<std::string> errorNameOf(const Definition& definition) {
  if (definition.name) return errorName(definition.name->text);
  const auto& root = definition.body.root();
  if (definition.body.operand(root, 1).op == Op::Name && root.text.empty()) return {};
  return errorName(measuredColumn(definition.body)->text);
}

bool hasPlusThenMinus(const formula::Formula& body) {
  return std::ranges::any_of(body.nodes, [&](const formula::Node& node) {
    return node.op == Op::Negate && node.place.begin > 0 &&
           body.source[node.place.begin - 1] == '+';
  });
}

// "s²" for "T2 (s²)". A column that is named after its formula has none.
std::string unitOf(const Definition& definition) {
  const auto& [name, arguments, body] = definition;
  const auto bracket = name->text.find(" (");
  const bool typed = name->quoting != formula::Quoting::None;
  if (!typed || bracket == std::string::npos || !name->text.ends_with(')')) return "";
  return name->text.substr(bracket + 2, name->text.size() - bracket - 3);
}

Column valueColumn(const Definition& definition, const formula::RowFormula& rowFormula) {
  const auto& name = definition.name->text;
  auto values = rowFormula.values();
  Rows undefined;
  for (std::uint32_t row = 0; row < values.size(); ++row) {
    if (std::isfinite(values[row])) continue;
    values[row] = NAN;
    if (rowFormula.fault(row)) undefined.push_back(row);
  }
  Column column{.name = name, .unit = unitOf(definition), .cells = std::move(values)};
  if (!undefined.empty()) {
    const auto [part, reason] = *rowFormula.fault(undefined.front());
    column.remarks.push_back(
        {"computed-missing", quoted(name) + " has no finite value, and counts as missing, in " +
                                 formatCount(undefined.size(), "row") + " (" +
                                 describeRows(undefined) + "). In " + describeRows({undefined[0]}) +
                                 ", " + part + " " + reason + "."});
  }
  if (const auto remark = remarkOnLog(definition.body); !remark.empty()) {
    column.remarks.push_back({"natural-log", "In " + quoted(name) + ", " + remark});
  }
  if (hasPlusThenMinus(definition.body)) {
    column.remarks.push_back(
        {kPlusThenMinus, "In " + quoted(name) + ", “+-” subtracts. For an error, write +/- or ±."});
  }
  return column;
}

Column errorColumn(const std::string& name, const std::string& subject,
                   formula::LinkedFormula linked, const Table& table) {
  formula::Linearisation result(std::move(linked), table);
  ErrorRemarks remarks;
  Numbers errors(table.rows());
  for (std::uint32_t row = 0; row < errors.size(); ++row) {
    result.goTo(row);
    remarks.check(result, row);
    errors[row] = result.error();
  }
  return {.name = name, .cells = std::move(errors), .remarks = remarks.about(subject, result)};
}

// A student whose file has error bars may take it that they are carried along.
void remarkOnUnusedErrors(Column& computed, const formula::Formula& body, const Table& table,
                          const formula::Readings& readings) {
  for (const auto& node : body.nodes) {
    // What is in quotes may be a text.
    const Column* used =
        node.quoting == formula::Quoting::Quotes ? table.find(node.text) : findColumn(table, node);
    if (used == nullptr || !readings.exactColumns().contains(used->name)) continue;
    if (!hasNamedErrors(table, *used) || holdsErrors(table, computed)) continue;
    return computed.remarks.push_back(
        {"errors-not-propagated", "The errors of " + quoted(used->name) + " are not carried into " +
                                      quoted(computed.name) + ". For that, write (" +
                                      body.textAt(node.place) + " +/- its error column)."});
  }
}

void refuseIfTaken(const Table& table, const std::string& name, const Definition& definition) {
  if (table.find(name) == nullptr) return;
  throw FormulaError(
      "There is a column " + quoted(name) + " already. Give the new one another name.",
      definition.name ? definition.name->place : definition.body.root().place);
}

}  // namespace

std::string errorName(std::string name) {
  return name.insert(std::min(name.find(" ("), name.size()), "_error");
}

const formula::Node* measuredColumn(const formula::Formula& body) {
  if (body.root().op != Op::PlusMinus) return nullptr;
  const auto& value = body.operand(body.root(), 0);
  return value.op == Op::Name ? &value : nullptr;
}

void addComputedColumns(Table& table, const Definitions& definitions, formula::Readings& readings) {
  for (const auto& definition : definitions) {
    const auto& [name, arguments, body] = definition;
    if (name) refuseIfTaken(table, name->text, definition);
    const formula::RowFormula rowFormula(body, table);
    auto linked = readings.link(definition, table);
    if (name) {
      auto column = valueColumn(definition, rowFormula);
      remarkOnUnusedErrors(column, body, table, readings);
      table.columns.push_back(std::move(column));
    }
    const auto errors = errorNameOf(definition);
    if (linked.readings.empty() || !errors) continue;
    refuseIfTaken(table, *errors, definition);
    const auto& subject = name ? name->text : measuredColumn(body)->text;
    table.columns.push_back(errorColumn(*errors, subject, std::move(linked), table));
  }
}

Names computedColumnNames(Table table, const Definitions& definitions) {
  Names names;
  const auto add = [&](const std::string& name) {
    names.push_back(name);
    table.columns.push_back({.name = name});
  };
  formula::Readings readings;
  try {
    for (const auto& definition : definitions) {
      const bool uncertain = !readings.link(definition, table).readings.empty();
      if (definition.name) add(definition.name->text);
      if (const auto errors = errorNameOf(definition); errors && uncertain) add(*errors);
    }
  } catch (const FormulaError&) {
    return names;
  }
  return names;
}

Table withoutComputedColumns(const Table& table, const Definitions& definitions) {
  for (const auto& definition : definitions) {
    const auto first = definition.name ? definition.name->text : errorNameOf(definition);
    if (!first) continue;
    Table original{.name = table.name};
    for (const auto& column : table.columns) {
      if (column.name == first) break;
      original.columns.push_back(column);
    }
    return original;
  }
  return table;
}

void ErrorRemarks::check(const formula::Linearisation& result, std::uint32_t row) {
  if (!std::isfinite(result.value())) return;
  if (std::isnan(result.error())) {
    undefined_.push_back(row);
  } else if (!result.isNearlyLinear()) {
    nonlinear_.push_back(row);
  }
}

std::vector<Column::Remark> ErrorRemarks::about(const std::string& name,
                                                const formula::Linearisation& result) const {
  std::vector<Column::Remark> remarks;
  if (!undefined_.empty()) {
    remarks.push_back({"errors-missing", quoted(name) + " has no error in " +
                                             describeRows(undefined_) +
                                             ": a reading's error is missing or negative there, or "
                                             "the formula's slope is infinite."});
  }
  if (!nonlinear_.empty()) {
    remarks.push_back({kNonlinearErrors, "The error of " + quoted(name) + " is unreliable in " +
                                             describeRows(nonlinear_) +
                                             ": the formula bends within one error bar."});
  }
  const auto shared = std::ranges::find(result.readings(), true, &formula::Reading::sharedByRows);
  // A constant's own column needs no such remark.
  if (shared != result.readings().end() && shared->name != name) {
    remarks.push_back({"errors-shared", "The error of " + quoted(shared->name) + " moves " +
                                            quoted(name) +
                                            " in all rows together, but a fit or a mean takes "
                                            "the rows' errors to be independent."});
  }
  return remarks;
}

// Nobody sees on the command line that log was typeset as ln.
std::string remarkOnLog(const formula::Formula& body) {
  const bool plainLog = std::ranges::any_of(
      body.nodes, [](const auto& node) { return node.op == Op::Ln && node.text == "log"; });
  return plainLog ? "log is the natural logarithm; for base 10, write log10." : "";
}

}  // namespace converge

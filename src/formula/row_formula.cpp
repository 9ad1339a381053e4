#include "formula/row_formula.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <utility>

#include "formula/names.h"

namespace converge::formula {
namespace {

using Names = std::vector<std::string>;

const Names& levelsOf(const Column& column) { return std::get<TextCells>(column.cells).levels; }

// "mass (kg)" is "mass".
std::string_view withoutUnit(std::string_view name) {
  const auto bracket = name.find_first_of("([");
  if (bracket == 0 || bracket == name.npos) return name;
  return name.substr(0, name.find_last_not_of(' ', bracket - 1) + 1);
}

// What the student may have meant, or else what there is to choose from.
std::string adviceAmong(const Names& names, const std::string& wanted) {
  constexpr std::size_t kListed = 8;
  const auto lower = lowerCase(wanted);
  for (const auto& name : names) {
    if (lowerCase(withoutUnit(name)) == lower) return " Did you mean " + cite(name) + "?";
  }
  for (const auto& name : names) {
    if (!name.starts_with(wanted + " ") && !name.starts_with(wanted + "-")) continue;
    return " For " + cite(name) + ", type the quotes too.";
  }
  std::string listed;
  for (std::size_t i = 0; i < std::min(names.size(), kListed); ++i) {
    listed += (i == 0 ? " It has " : ", ") + cite(names[i]);
  }
  return listed + (names.size() > kListed ? " and more." : names.empty() ? "" : ".");
}

[[noreturn]] void refuseUnknown(const Node& name, const Table& table) {
  Names names;
  for (const auto& column : table.columns) names.push_back(column.name);
  throw FormulaError(
      "The data has no column " + cite(name.text) + "." + adviceAmong(names, name.text),
      name.place);
}

}  // namespace

RowFormula::RowFormula(Formula formula, const Table& table)
    : formula_(std::move(formula)), table_(&table) {
  for (const auto& node : formula_.nodes) values_.push_back(node.number);
  for (const auto& node : formula_.nodes) {
    const auto [left, right, third] = node.operands;
    const bool equality = node.op == Op::Equal || node.op == Op::NotEqual;
    if (equality && (bindTexts(left, right) || bindTexts(right, left))) continue;
    for (std::size_t i = 0; i < node.arity; ++i) bindNumber(node.operands[i], node);
  }
  bindNumber(values_.size() - 1, formula_.root());
}

const Column* findColumn(const Table& table, const Node& name) {
  if (name.op != Op::Name) return nullptr;
  if (const auto* exact = table.find(name.text)) return exact;
  const auto symbol = symbolOf(name.text);
  const Column* found = nullptr;
  for (const auto& column : table.columns) {
    if (symbolOf(withoutUnit(column.name)) != symbol) continue;
    if (found != nullptr) {
      throw FormulaError(cite(name.text) + " could be " + cite(found->name) + " or " +
                             cite(column.name) + ". Type the whole name, in quotes.",
                         name.place);
    }
    found = &column;
  }
  // Quotes around every "column 3" of a file without a header would be a chore.
  if (found == nullptr && symbol.stem == "column") return table.find("column " + symbol.subscript);
  return found;
}

// If `left` is a column of text, both sides become numbers that are equal where the texts are.
bool RowFormula::bindTexts(std::size_t left, std::size_t right) {
  const Column* column = findColumn(*table_, formula_.nodes[left]);
  if (column == nullptr || !column->isText()) return false;
  const Node& other = formula_.nodes[right];
  const Column* otherColumn = findColumn(*table_, other);
  const bool namesTexts = otherColumn != nullptr && otherColumn->isText();
  const auto& levels = levelsOf(*column);
  const auto text = other.arity == 0 ? other.text : formula_.textAt(other.place);
  const auto level = std::ranges::find(levels, text);

  bindText(left, *column, *column);
  if (level != levels.end() && other.quoting != Quoting::Backticks && other.arity == 0 &&
      (other.quoting == Quoting::Quotes || !namesTexts)) {
    values_[right] = static_cast<double>(level - levels.begin());
  } else if (namesTexts) {
    bindText(right, *otherColumn, *column);
  } else if (other.arity > 0 || other.quoting == Quoting::Backticks) {
    throw FormulaError(
        cite(column->name) + " holds text. Compare it with a text in quotes, such as \"a b\".",
        other.place);
  } else {
    throw FormulaError("No row of " + cite(column->name) + " holds " + cite(text) + "." +
                           adviceAmong(levels, text),
                       other.place);
  }
  return true;
}

void RowFormula::bindText(std::size_t node, const Column& column, const Column& against) {
  if (std::ranges::find(inputs_, node, &Input::node) != inputs_.end()) {
    throw FormulaError("Texts are compared two at a time. Join the comparisons with “and”.",
                       formula_.nodes[node].place);
  }
  std::unordered_map<std::string_view, double> codes;
  for (const auto& level : levelsOf(against)) codes.emplace(level, codes.size());
  Input input{node, &column};
  for (const auto& level : levelsOf(column)) {
    input.levels.push_back(codes.try_emplace(level, -1).first->second);
  }
  inputs_.push_back(std::move(input));
}

void RowFormula::bindNumber(std::size_t node, const Node& parent) {
  const Node& name = formula_.nodes[node];
  if (name.op != Op::Name) return;
  const Column* column = findColumn(*table_, name);
  const auto constant = constantOf(name);
  if (column == nullptr) {
    if (!constant) refuseUnknown(name, *table_);
    values_[node] = *constant;
    return;
  }
  // Euler's number is hardly ever meant except as the base of a power.
  if (constant && (name.text != "e" || (parent.op == Op::Power && parent.operands[0] == node))) {
    throw FormulaError(cite(name.text) + " is both a constant and a column. Put the column in " +
                           "quotes, or write " + (name.text == "e" ? "exp(x)." : "acos(-1)."),
                       name.place);
  }
  if (!column->isText()) return inputs_.push_back({node, column});
  if (parent.op == Op::Missing) return bindText(node, *column, *column);
  throw FormulaError(
      "The column " + cite(column->name) + " holds text, which only == and != can compare.",
      name.place);
}

double RowFormula::value(std::size_t row) const {
  for (const auto& [node, column, levels] : inputs_) {
    const auto* texts = std::get_if<TextCells>(&column->cells);
    values_[node] = texts != nullptr && texts->codes[row] >= 0 ? levels[texts->codes[row]]
                                                               : column->number(row);
  }
  return evaluate(formula_, values_);
}

std::vector<double> RowFormula::values() const {
  std::vector<double> column(table_->rows());
  for (std::size_t row = 0; row < column.size(); ++row) column[row] = value(row);
  return column;
}

std::span<const double> RowFormula::nodeValues(std::size_t row) const {
  value(row);
  return values_;
}

std::optional<Fault> RowFormula::fault(std::size_t row) const {
  return findFault(formula_, nodeValues(row));
}

}  // namespace converge::formula

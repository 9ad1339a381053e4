#include "labs/shared/error_columns.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <string>
#include <string_view>
#include <utility>

#include "lab/column_names.h"
#include "lab/computed_columns.h"
#include "lab/data_formulas.h"
#include "lab/data_parameters.h"
#include "lab/input_error.h"
#include "lab/wording.h"

namespace converge {
namespace {

// "T_err (K)" is "Terr".
std::string spelling(const Column& column) {
  auto name = column.name.substr(0, std::min(column.name.find(" ("), column.name.find(" [")));
  std::erase_if(name, [](unsigned char letter) { return letter < 0x80 && !std::isalnum(letter); });
  return name;
}

bool isNamedAsErrorsOf(const Table& table, const Column& errors, const Column& column) {
  const auto subject = plainName(column);
  if (errors.isText() || &errors == &column || !namesErrorsOf(errors, subject)) return false;
  const bool caseMatters = std::ranges::count(table.columns, subject, plainName) > 1;
  return !caseMatters || spelling(errors).starts_with(spelling(column)) ||
         spelling(errors).ends_with(spelling(column));
}

bool isNamedForAColumn(const Table& table, const Column& errors) {
  return std::ranges::any_of(table.columns, [&](const Column& column) {
    return errors.name == errorName(column.name) || isNamedAsErrorsOf(table, errors, column);
  });
}

bool isComputed(const Column& column, const Settings& settings) {
  if (!settings.has(kComputedKey) || !settings.isShown(kComputedKey)) return false;
  return std::ranges::any_of(columnDefinitions(settings.text(kComputedKey)), [&](const auto& one) {
    return one.name && one.name->text == column.name;
  });
}

// The nearest column before these error bars that holds values; null if there is none.
const Column* valuesBefore(const Table& table, const Column& errors) {
  const Column* values = nullptr;
  for (const auto& column : table.columns) {
    if (&column == &errors) break;
    if (column.isText() || holdsErrors(table, column) || namesErrorsOf(column, "x")) continue;
    values = &column;
  }
  return values;
}

// For error bars whose name says only that they are some column's, or some y's.
bool belongToY(const Table& table, const Column& errors, const Column& y, const ColumnList& x,
               const Settings& settings) {
  if (isComputed(errors, settings)) return true;
  if (isComputed(y, settings)) return false;
  const Column* before = valuesBefore(table, errors);
  if (before == nullptr || before == &y) return true;
  return std::ranges::count(x, before) > 0 && (plainName(y) == "y" || namesErrorsOf(errors, "y"));
}

const Column* ownErrors(const Table& table, const Column& column, const ColumnList& taken) {
  auto found = namedErrorsOf(table, column);
  const Column* computed = table.find(errorName(column.name));
  if (computed != nullptr && !computed->isText()) found.insert(found.begin(), computed);
  std::erase_if(found, [&](const Column* one) { return std::ranges::count(taken, one) > 0; });
  return found.empty() ? nullptr : found.front();
}

struct ScaledUnit {
  double scale;
  std::string_view base;
};

// "mm/s" is 0.001 "m/s". A unit that does not begin with a known one is its own base.
ScaledUnit withoutPrefix(std::string_view unit) {
  constexpr std::pair<std::string_view, double> kPrefixes[] = {
      {"p", 1e-12}, {"n", 1e-9}, {"u", 1e-6}, {"µ", 1e-6}, {"μ", 1e-6}, {"m", 1e-3},
      {"c", 1e-2},  {"h", 1e2},  {"k", 1e3},  {"M", 1e6},  {"G", 1e9}};
  constexpr std::string_view kBases[] = {"m",  "s",  "g", "V",   "A",   "W",   "J",   "N",
                                         "Hz", "Pa", "T", "F",   "H",   "C",   "K",   "Ω",
                                         "eV", "L",  "l", "ohm", "Ohm", "mol", "rad", "bar"};
  for (const auto& [prefix, scale] : kPrefixes) {
    if (!unit.starts_with(prefix)) continue;
    const auto base = unit.substr(prefix.size());
    if (std::ranges::count(kBases, base.substr(0, base.find('/'))) > 0) return {scale, base};
  }
  return {1, unit};
}

}  // namespace

ColumnList namedErrorsOf(const Table& table, const Column& column) {
  ColumnList found;
  for (const auto& other : table.columns) {
    if (isNamedAsErrorsOf(table, other, column)) found.push_back(&other);
  }
  return found;
}

const Column* errorsOfY(const Table& table, const Column& y, const ColumnList& x,
                        const Settings& settings, Notices& notices) {
  if (const Column* own = ownErrors(table, y, x)) return own;
  const Column* doubtful = nullptr;
  for (const auto& column : table.columns) {
    if (column.isText() || &column == &y || std::ranges::count(x, &column) > 0) continue;
    if (!holdsErrors(table, column) || isNamedForAColumn(table, column)) continue;
    // A name such as "sigma_T" may be of anything, so it has to follow its values.
    const bool general = namesErrorsOf(column, "") || namesErrorsOf(column, "y");
    if (!general && (namesErrorsOf(column, "x") || valuesBefore(table, column) != &y)) continue;
    if (belongToY(table, column, y, x, settings)) return &column;
    doubtful = &column;
  }
  if (doubtful == nullptr) return nullptr;
  notices.push_back({"error-bars-unused",
                     quoted(doubtful->name) + " seems to belong to another column than " +
                         quoted(y.name) + ", so the fit has no error bars. If it does hold " +
                         "those of " + quoted(y.name) + ", choose it as the error bars.",
                     true});
  return nullptr;
}

const Column* errorsOfX(const Table& table, const Column& x, const Settings& settings) {
  if (const Column* own = ownErrors(table, x, {})) return own;
  for (const auto& column : table.columns) {
    if (column.isText() || &column == &x || !namesErrorsOf(column, "x")) continue;
    if (isNamedForAColumn(table, column)) continue;
    if (isComputed(column, settings) || !isComputed(x, settings)) return &column;
  }
  return nullptr;
}

void checkErrorBars(const Column& errors, const Rows& rows) {
  for (const auto row : rows) {
    if (errors.number(row) > 0) continue;
    throw InputError("Error bars must be positive, but " + quoted(errors.name) + " is " +
                     formatNumber(errors.number(row)) + " in " + describeRows({row}) +
                     ". Leave that row out, or do without the error bars.");
  }
}

std::optional<UnitChange> unitChange(const Column& errors, const Column& values, Notices& notices) {
  if (errors.unit.empty() || errors.unit == values.unit) return {};
  const auto subject = "The error bars in " + quoted(errors.name);
  if (errors.unit == "%") {
    notices.push_back(
        {"errors-converted", subject + " are read as per cent of " + quoted(values.name) + "."});
    return UnitChange{.factor = 0.01, .relative = true};
  }
  if (values.unit.empty()) return {};
  const auto from = withoutPrefix(errors.unit);
  const auto to = withoutPrefix(values.unit);
  if (from.base == to.base) {
    notices.push_back({"errors-converted", subject + " are converted from " + errors.unit + " to " +
                                               values.unit + "."});
    return UnitChange{.factor = from.scale / to.scale};
  }
  notices.push_back({"units-differ",
                     subject + " are marked " + quoted(errors.unit) + ", but are read as " +
                         quoted(values.unit) + ". If those differ, compute a converted column.",
                     true});
  return {};
}

std::shared_ptr<const Column> convertErrors(const Column*& errors, const Column& values,
                                            Notices& notices) {
  const auto change = errors ? unitChange(*errors, values, notices) : std::nullopt;
  if (!change) return nullptr;
  Numbers converted(errors->size());
  for (std::size_t row = 0; row < converted.size(); ++row) {
    const double size = change->relative ? std::abs(values.number(row)) : 1;
    converted[row] = errors->number(row) * change->factor * size;
  }
  auto copy = std::make_shared<const Column>(
      Column{.name = errors->name, .unit = values.unit, .cells = std::move(converted)});
  errors = copy.get();
  return copy;
}

}  // namespace converge

#include "labs/sampling/mcmc/line_columns.h"

#include <algorithm>
#include <cctype>
#include <string>

#include "lab/columns.h"
#include "lab/input_error.h"
#include "lab/wording.h"

namespace converge::mcmc {
namespace {

// "Y_err (m)" is "yerr".
std::string plainName(const Column& column) {
  std::string plain;
  for (const unsigned char letter : column.name.substr(0, column.name.find(" ("))) {
    if (letter >= 0x80 || std::isalnum(letter)) plain += static_cast<char>(std::tolower(letter));
  }
  return plain;
}

// "dy", "sigma_y" and "y error" name the errors of y; "sigma" names those of an empty subject.
bool namesErrorsOf(const Column& column, const std::string& subject) {
  const auto name = plainName(column);
  for (const std::string word : {"sigma", "sig", "σ", "err", "error", "errors", "errorbar", "unc",
                                 "uncertainty", "sd", "std", "stdev", "stderr", "se", "sem"}) {
    if (name == word + subject || name == subject + word) return true;
  }
  for (const std::string prefix : {"d", "e", "u", "delta", "δ", "Δ"}) {
    if (!subject.empty() && name == prefix + subject) return true;
  }
  return false;
}

const Column* firstWhere(const ColumnList& columns, auto condition) {
  const auto found = std::ranges::find_if(columns, condition);
  return found == columns.end() ? nullptr : *found;
}

// The columns that could be x or y: the measurements if there are enough, else any of numbers.
ColumnList candidates(const Table& table, const LineColumns& chosen) {
  const ColumnList taken{chosen.x, chosen.y, chosen.sigma};
  const std::size_t needed = (chosen.x ? 0 : 1) + (chosen.y ? 0 : 1);
  Notices unused;
  auto measurements = featureColumns(table, {}, taken, unused);
  ColumnList numeric;
  for (const auto& column : table.columns) {
    if (!column.isText() && std::ranges::count(taken, &column) == 0) numeric.push_back(&column);
  }
  auto values = numeric;
  const auto holdsErrors = [&](const Column* column) {
    return namesErrorsOf(*column, "") || std::ranges::any_of(table.columns, [&](const auto& other) {
             return namesErrorsOf(*column, plainName(other));
           });
  };
  // Comparing every pair of names would be slow on a table of pixels.
  constexpr std::size_t kMostConsidered = 12;
  for (auto* list : {&measurements, &values, &numeric}) {
    list->resize(std::min(list->size(), kMostConsidered));
    if (list != &numeric) std::erase_if(*list, holdsErrors);
    if (list->size() >= needed) return *list;
  }
  throw InputError("A line needs two columns of numbers, one for x and one for y.");
}

void chooseAxes(const Table& table, LineColumns& chosen) {
  auto open = candidates(table, chosen);
  const auto take = [&](const Column*& role, auto condition) {
    if (role == nullptr) role = firstWhere(open, condition);
    std::erase(open, role);
  };
  take(chosen.x, [](const Column* column) { return plainName(*column) == "x"; });
  take(chosen.y, [](const Column* column) { return plainName(*column) == "y"; });
  take(chosen.x, [](const Column*) { return true; });
  take(chosen.y, [](const Column*) { return true; });
}

const Column* errorsOfY(const Table& table, const LineColumns& chosen) {
  for (const auto& subject : {plainName(*chosen.y), std::string("y"), std::string()}) {
    for (const auto& column : table.columns) {
      if (column.isText() || &column == chosen.x || &column == chosen.y) continue;
      if (namesErrorsOf(column, subject)) return &column;
    }
  }
  return nullptr;
}

}  // namespace

LineColumns lineColumns(const Table& table, const Settings& settings) {
  const auto named = [&](const char* key) {
    const auto& name = settings.text(key);
    return name.empty() ? nullptr : &numericColumn(table, name);
  };
  const bool weighted = settings.flag("error_bars");
  LineColumns chosen{named("x"), named("y"), weighted ? named("sigma") : nullptr};
  chooseAxes(table, chosen);
  if (chosen.x == chosen.y) {
    throw InputError("The column " + quoted(chosen.x->name) + " is chosen for both x and y.");
  }
  if (weighted && chosen.sigma == nullptr) chosen.sigma = errorsOfY(table, chosen);
  return chosen;
}

}  // namespace converge::mcmc

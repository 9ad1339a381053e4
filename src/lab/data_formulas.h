#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "data/table.h"
#include "formula/tree.h"
#include "lab/lab.h"

// Computed columns and the row filter. No row is ever removed from a table, so rows keep the
// numbers that they have in the file: `usableRows` passes over those that the filter drops.

namespace converge {

inline constexpr const char* kNoDataToComputeFrom =
    "Columns can be computed from a file or a bundled data set, but this data is made by the lab.";

// Gives a lab that takes data the parameters `computed` and `filter`, and the computed columns.
LabDeclaration withDataFormulas(LabDeclaration lab);

// The data with the columns that the settings ask for. Throws an InputError.
SharedTable computedTable(const Table& data, const Settings& settings);

// The rest take a parameter's text, and throw a FormulaError.

// Each has a name: one that was typed without is named after its formula. Only "x ± dx", which
// gives a column its errors, has none.
std::vector<formula::Definition> columnDefinitions(std::string_view text);
// The new columns come last; the others are shared, not copied.
Table withComputedColumns(Table table, std::string_view text);
void noteComputedColumns(const Table& table, Notices& notices);

// Empty for a blank text.
std::optional<formula::Formula> filterCondition(std::string_view text);
// For each row, whether it is kept.
std::vector<bool> applyFilter(const Table& table, std::string_view text, Notices& notices);

}  // namespace converge

#pragma once

#include <optional>
#include <vector>

#include "lab/columns.h"

namespace converge {

inline constexpr const char* kSourceKey = "source";
inline constexpr const char* kTargetKey = "target";
inline constexpr const char* kWeightKey = "weight";
inline constexpr const char* kMatrixWeightsKey = "matrix_weights";
inline constexpr const char* kDirectedKey = "directed";

// The parameters of the keys above. All but `directed` are shown only when the conditions hold.
std::vector<Parameter> graphParameters(const std::vector<Condition>& shownWhen);

// A square table of numbers, with or without a column of names before them.
struct MatrixColumns {
  ColumnList entries;
  const Column* labels = nullptr;
  // 1 where a header of numbers, such as 0, 1, 2, has been read as a row.
  std::uint32_t firstRow = 0;
  bool weighted = false;

  // The nodes of a matrix without a header count from 0, as those of a sparse matrix do.
  std::string nodeName(std::uint32_t row) const;
};

// How a table is read as a graph: as a matrix, or else as one link in each row.
struct GraphColumns {
  std::optional<MatrixColumns> matrix;
  const Column* source = nullptr;
  const Column* target = nullptr;
  const Column* weight = nullptr;
  // Nothing but their places in the table suggests the source and the target.
  bool guessed = false;

  std::vector<ControlHint> hints() const;
};

// Throws an InputError if the settings do not fit the table.
GraphColumns graphColumns(const Table& table, const Settings& settings, Notices& notices);

// Refuses a table that is plainly something else, for a reason such as "it has only one column".
[[noreturn]] void refuseAsGraph(const std::string& reason);

}  // namespace converge

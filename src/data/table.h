#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "data/shared_list.h"

namespace converge {

using Rows = std::vector<std::uint32_t>;

// Each distinct text is stored once; a cell is an index into the levels, or −1 where missing.
struct TextCells {
  std::vector<std::int32_t> codes;
  std::vector<std::string> levels;
};

struct Column {
  std::string name;
  std::string unit;
  // Numbers are finite, or NaN where missing. Bytes keep pictures compact.
  std::variant<std::vector<double>, std::vector<std::uint8_t>, TextCells> cells;
  // Dates and clock times are numbers of seconds.
  bool isTime = false;
  // What whoever uses a computed column should be told.
  struct Remark {
    std::string code;
    std::string message;
  };
  std::vector<Remark> remarks;

  std::size_t size() const;
  bool isText() const { return std::holds_alternative<TextCells>(cells); }
  bool isMissing(std::size_t row) const;
  // NaN for a missing cell or a text.
  double number(std::size_t row) const;
  // Any cell as a name; empty where missing.
  std::string text(std::size_t row) const;
  // Writes the numbers of these rows to out[0 … rows.size()).
  void gather(std::span<const std::uint32_t> rows, double* out) const;
  std::vector<double> gather(std::span<const std::uint32_t> rows) const;
  // The name with its unit, as an axis would show it.
  std::string title() const;
};

struct ImageShape {
  int height = 0;
  int width = 0;
};

struct Table {
  std::string name;
  SharedList<Column> columns;
  // Set when the first height × width columns are the pixels of a picture, row by row.
  std::optional<ImageShape> image;
  // Set when the rows are the links of a matrix: nodes 0 … nodeCount − 1 exist, linked or not.
  std::optional<std::uint32_t> nodeCount;

  std::size_t rows() const { return columns.empty() ? 0 : columns.front().size(); }
  const Column* find(std::string_view columnName) const;
};

using SharedTable = std::shared_ptr<const Table>;

}  // namespace converge

#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "data/table.h"

namespace converge {

// Numbers distinct names from 0, in the order of their arrival.
class NodeNames {
 public:
  std::uint32_t findOrAdd(std::string_view name);
  std::optional<std::uint32_t> find(std::string_view name) const;

  std::uint32_t size() const { return names_.size(); }
  const std::string& operator[](std::uint32_t node) const { return names_[node]; }
  std::vector<std::string> release() && { return std::move(names_); }

 private:
  static constexpr std::uint32_t kFree = UINT32_MAX;
  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t node = kFree;
  };

  std::size_t slotOf(std::string_view name, std::uint32_t hash) const;
  void grow();

  std::vector<std::string> names_;
  // Open addressing: a million names in std::unordered_map take long to rehash and to free.
  std::vector<Slot> slots_ = std::vector<Slot>(16);
};

// Links as they were given: repeats and self-links are still there.
struct EdgeList {
  NodeNames nodes;
  std::vector<std::uint32_t> from, to;
  std::vector<double> weights;  // one for each link, or none
};

// Turns rows of a table into links. Either end may be a text or a number, and the text "7" is the
// same node as the number 7. The columns must outlive the reader.
class EdgeListReader {
 public:
  EdgeListReader(const Column& source, const Column& target, const Column* weight);

  // The rows must have no missing cell, and every call must be given the same list.
  void read(std::span<const std::uint32_t> rows, EdgeList& list);

 private:
  struct End {
    const Column* column;
    // The node of each text code or small whole number, plus 1; 0 until it is met.
    std::vector<std::uint32_t> known;
  };

  std::uint32_t nodeAt(End& end, std::uint32_t row, NodeNames& nodes) const;
  std::string nameAt(const Column& column, std::uint32_t row) const;

  End source_, target_;
  const Column* weight_;
};

// Column j of an adjacency matrix: wherever A[i][j] is above 0, node j links to node i.
// Node i stands for rows[i].
void readMatrixColumn(const Column& column, std::uint32_t node, const Rows& rows, bool weighted,
                      EdgeList& list);

}  // namespace converge

#pragma once

#include <complex>
#include <optional>
#include <span>
#include <vector>

#include "data/edge_list.h"
#include "lab/graph_columns.h"

namespace converge {

inline constexpr std::size_t kMostNodes = 4'000'000;
inline constexpr std::size_t kMostLinks = 16'000'000;

// Reads the graph in a table, a slice at a time, as the parameters of graphParameters() and
// excludeParameter() ask. Throws an InputError for a table that holds none, or too large a one.
class GraphInput {
 public:
  GraphInput(SharedTable table, Settings settings);

  // Returns the share that is done.
  double advance();

  // The rest is for when it is done.
  EdgeList& edges() { return edges_; }
  const GraphColumns& columns() const { return columns_; }
  const Notices& notices() const { return notices_; }
  // Each node's x + iy, from columns named as the source and the target with "_x" and "_y" added.
  // Empty unless they place every node.
  std::vector<std::complex<double>> givenPlaces() const;

 private:
  void begin();
  void readMatrix();
  void readLinks();
  void checkName(const Column& column, std::uint32_t row) const;
  void checkGuess();

  SharedTable table_;
  Settings settings_;
  Notices notices_;
  GraphColumns columns_;
  bool begun_ = false;
  Rows rows_;
  std::size_t read_ = 0;
  std::optional<EdgeListReader> reader_;
  EdgeList edges_;
};

}  // namespace converge

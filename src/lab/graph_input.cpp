#include "lab/graph_input.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "lab/input_error.h"
#include "lab/wording.h"

namespace converge {
namespace {

constexpr std::size_t kSlice = 20'000;

void checkSize(std::size_t nodes, std::size_t links) {
  if (nodes <= kMostNodes && links <= kMostLinks) return;
  throw InputError(
      "This graph is too large: it has more than " +
      (nodes > kMostNodes ? formatCount(kMostNodes, "node") : formatCount(kMostLinks, "link")) +
      ", which is the limit.");
}

std::string describeCell(const Column& column, std::uint32_t row) {
  return "row " + std::to_string(row + 1) + " of " + quoted(column.name) + " holds " +
         formatNumber(column.number(row), 6);
}

// Within these limits, no total overflows and no share of one underflows.
void checkWeight(const Column& column, std::uint32_t row) {
  const double weight = column.number(row);
  if (weight < 0) {
    throw InputError("A link cannot have a negative weight, but " + describeCell(column, row) +
                     ".");
  }
  if (weight > 1e300 || (weight > 0 && weight < 1e-300)) {
    throw InputError("A weight must be 0, or between 10⁻³⁰⁰ and 10³⁰⁰, but " +
                     describeCell(column, row) + ".");
  }
}

}  // namespace

GraphInput::GraphInput(SharedTable table, Settings settings)
    : table_(std::move(table)), settings_(std::move(settings)) {
  checkSize(table_->nodeCount.value_or(0), table_->rows());
  columns_ = graphColumns(*table_, settings_, notices_);
}

double GraphInput::advance() {
  const std::size_t declared = table_->nodeCount.value_or(0);
  if (!std::exchange(begun_, true)) {
    begin();
  } else if (edges_.nodes.size() < declared) {
    const auto end = std::min(declared, edges_.nodes.size() + kSlice);
    while (edges_.nodes.size() < end) edges_.nodes.findOrAdd(std::to_string(edges_.nodes.size()));
  } else if (columns_.matrix) {
    readMatrix();
  } else {
    readLinks();
  }
  checkSize(edges_.nodes.size(), edges_.from.size());

  const auto done = read_ + std::min<std::size_t>(edges_.nodes.size(), declared);
  const auto total = rows_.size() + declared;
  if (total == 0) throw InputError("The data holds no complete link.");
  if (done == total && columns_.guessed) checkGuess();
  return static_cast<double>(done) / static_cast<double>(total);
}

void GraphInput::begin() {
  if (columns_.matrix) {
    // Leaving out a row of a matrix leaves out its node.
    rows_ = usableRows(*table_, {}, settings_, notices_);
    if (columns_.matrix->firstRow == 1) std::erase(rows_, 0);
    for (const auto row : rows_) edges_.nodes.findOrAdd(columns_.matrix->nodeName(row));
    return;
  }
  ColumnList needed = {columns_.source, columns_.target};
  if (columns_.weight != nullptr) needed.push_back(columns_.weight);
  rows_ = usableRows(*table_, needed, settings_, notices_);
  reader_.emplace(*columns_.source, *columns_.target, columns_.weight);
  edges_.from.reserve(rows_.size());
  edges_.to.reserve(rows_.size());
  if (columns_.weight != nullptr) edges_.weights.reserve(rows_.size());
}

void GraphInput::readMatrix() {
  for (std::size_t cells = 0; read_ < rows_.size() && cells < 10 * kSlice; cells += rows_.size()) {
    const Column& column = *columns_.matrix->entries[rows_[read_] - columns_.matrix->firstRow];
    for (const auto row : rows_) checkWeight(column, row);
    readMatrixColumn(column, read_++, rows_, columns_.matrix->weighted, edges_);
  }
}

void GraphInput::readLinks() {
  const auto rows = std::span(rows_).subspan(read_, std::min(kSlice, rows_.size() - read_));
  for (const auto row : rows) {
    checkName(*columns_.source, row);
    checkName(*columns_.target, row);
    if (columns_.weight != nullptr) checkWeight(*columns_.weight, row);
  }
  reader_->read(rows, edges_);
  read_ += rows.size();
}

void GraphInput::checkName(const Column& column, std::uint32_t row) const {
  if (column.isText()) return;
  const double name = column.number(row);
  if (columns_.guessed && name != std::floor(name)) {
    refuseAsGraph(describeCell(column, row) + ", which is a measurement and not a name");
  }
  if (std::abs(name) >= 0x1p53) {
    throw InputError("Numbers of more than 15 digits are too long to tell nodes apart, and " +
                     describeCell(column, row) + ". Put a letter before each to make it a name.");
  }
}

// In nearly every real graph, some node is at the start of one link and at the end of another.
void GraphInput::checkGuess() {
  std::vector<bool> isSource(edges_.nodes.size());
  for (const auto node : edges_.from) isSource[node] = true;
  if (rows_.size() < 10 || std::ranges::any_of(edges_.to, [&](auto to) { return isSource[to]; })) {
    return;
  }
  const auto reason =
      "no name in " + quoted(columns_.source->name) + " occurs in " + quoted(columns_.target->name);
  if (table_->columns.size() > 3) refuseAsGraph(reason);
  notices_.push_back(
      {"no-shared-nodes", "Check that the rows really are links: " + reason + ".", true});
}

std::vector<std::complex<double>> GraphInput::givenPlaces() const {
  if (columns_.matrix) return {};
  std::vector<std::complex<double>> places(edges_.nodes.size(), NAN);
  const auto fill = [&](const Column& end, const std::vector<std::uint32_t>& nodes) {
    const Column* x = table_->find(end.name + "_x");
    const Column* y = table_->find(end.name + "_y");
    for (std::size_t link = 0; x != nullptr && y != nullptr && link < nodes.size(); ++link) {
      const auto row = rows_[link];
      if (std::isnan(x->number(row)) || std::isnan(y->number(row))) continue;
      places[nodes[link]] = {x->number(row), y->number(row)};
    }
  };
  fill(*columns_.target, edges_.to);
  fill(*columns_.source, edges_.from);
  if (std::ranges::any_of(places, [](auto place) { return std::isnan(place.real()); })) return {};
  return places;
}

}  // namespace converge

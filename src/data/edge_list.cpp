#include "data/edge_list.h"

#include <cmath>
#include <cstdlib>
#include <utility>

namespace converge {
namespace {

constexpr double kMostKnown = 1 << 23;

std::uint32_t hashOf(std::string_view name) { return std::hash<std::string_view>{}(name); }

// NaN unless the whole text is a plain decimal number.
double decimalValue(const std::string& text) {
  if (text.find_first_not_of("+-.0123456789") != std::string::npos) return NAN;
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  return *end == '\0' ? value : NAN;
}

}  // namespace

std::size_t NodeNames::slotOf(std::string_view name, std::uint32_t hash) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t at = hash & mask;
  while (slots_[at].node != kFree && (slots_[at].hash != hash || names_[slots_[at].node] != name)) {
    at = (at + 1) & mask;
  }
  return at;
}

void NodeNames::grow() {
  const auto old = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
  const std::size_t mask = slots_.size() - 1;
  for (const Slot slot : old) {
    if (slot.node == kFree) continue;
    std::size_t at = slot.hash & mask;
    while (slots_[at].node != kFree) at = (at + 1) & mask;
    slots_[at] = slot;
  }
}

std::uint32_t NodeNames::findOrAdd(std::string_view name) {
  if (2 * names_.size() >= slots_.size()) grow();
  const auto hash = hashOf(name);
  Slot& slot = slots_[slotOf(name, hash)];
  if (slot.node == kFree) {
    slot = {hash, size()};
    names_.emplace_back(name);
  }
  return slot.node;
}

std::optional<std::uint32_t> NodeNames::find(std::string_view name) const {
  const auto node = slots_[slotOf(name, hashOf(name))].node;
  return node == kFree ? std::nullopt : std::optional(node);
}

EdgeListReader::EdgeListReader(const Column& source, const Column& target, const Column* weight)
    : source_{&source}, target_{&target}, weight_(weight) {}

void EdgeListReader::read(std::span<const std::uint32_t> rows, EdgeList& list) {
  for (const auto row : rows) {
    list.from.push_back(nodeAt(source_, row, list.nodes));
    list.to.push_back(nodeAt(target_, row, list.nodes));
    if (weight_ != nullptr) list.weights.push_back(weight_->number(row));
  }
}

std::uint32_t EdgeListReader::nodeAt(End& end, std::uint32_t row, NodeNames& nodes) const {
  const auto* texts = std::get_if<TextCells>(&end.column->cells);
  const double key = texts != nullptr ? texts->codes[row] : end.column->number(row);
  if (key < 0 || key >= kMostKnown || key != std::floor(key)) {
    return nodes.findOrAdd(nameAt(*end.column, row));
  }
  const auto index = static_cast<std::size_t>(key);
  if (index >= end.known.size()) end.known.resize(index + 1);
  if (end.known[index] == 0) end.known[index] = nodes.findOrAdd(nameAt(*end.column, row)) + 1;
  return end.known[index] - 1;
}

std::string EdgeListReader::nameAt(const Column& column, std::uint32_t row) const {
  if (source_.column->isText() && target_.column->isText()) return column.text(row);
  // A column of numbers has lost the zeros of "007", so a text beside it must lose them too.
  const double value = column.isText() ? decimalValue(column.text(row)) : column.number(row);
  if (value == std::floor(value) && std::abs(value) < 0x1p53) {
    return std::to_string(static_cast<std::int64_t>(value));
  }
  return column.text(row);
}

void readMatrixColumn(const Column& column, std::uint32_t node, const Rows& rows, bool weighted,
                      EdgeList& list) {
  const auto entries = column.gather(rows);
  for (std::uint32_t target = 0; target < entries.size(); ++target) {
    if (!(entries[target] > 0)) continue;
    list.from.push_back(node);
    list.to.push_back(target);
    if (weighted) list.weights.push_back(entries[target]);
  }
}

}  // namespace converge

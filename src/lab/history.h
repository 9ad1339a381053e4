#pragma once

#include <cstdint>
#include <functional>
#include <vector>

namespace converge {

// A record for each step, in bounded memory: when it fills, every other record goes. The first
// and the latest are always there.
template <class Record>
class History {
 public:
  struct Entry {
    std::int64_t step;
    Record record;
  };

  explicit History(std::size_t capacity = 1024) : capacity_(capacity) {}

  // Steps must not fall. A second record for a step replaces the first.
  void add(std::int64_t step, Record record) {
    if (!entries_.empty() && (entries_.back().step == step || !isKept(entries_.back()))) {
      entries_.pop_back();
    }
    if (entries_.size() >= capacity_) {
      stride_ *= 2;
      std::erase_if(entries_, [&](const Entry& entry) { return !isKept(entry); });
    }
    if (entries_.empty()) origin_ = step;
    entries_.push_back({step, std::move(record)});
  }

  const std::vector<Entry>& entries() const { return entries_; }

  std::vector<double> steps() const {
    std::vector<double> result;
    result.reserve(entries_.size());
    for (const auto& entry : entries_) result.push_back(static_cast<double>(entry.step));
    return result;
  }

  // One number from each record: history.series(&Record::loss).
  template <class Select = std::identity>
  std::vector<double> series(Select select = {}) const {
    std::vector<double> result;
    result.reserve(entries_.size());
    for (const auto& entry : entries_) result.push_back(std::invoke(select, entry.record));
    return result;
  }

 private:
  bool isKept(const Entry& entry) const { return (entry.step - origin_) % stride_ == 0; }

  std::size_t capacity_;
  std::int64_t origin_ = 0;
  std::int64_t stride_ = 1;
  std::vector<Entry> entries_;
};

}  // namespace converge

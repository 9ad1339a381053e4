#pragma once

#include <cstddef>
#include <initializer_list>
#include <memory>
#include <utility>
#include <vector>

namespace converge {

// Reads like a vector, but its items never change, so its copies share them.
template <class Item>
class SharedList {
  using Pointers = std::vector<std::shared_ptr<const Item>>;

 public:
  struct Iterator {
    using value_type = Item;
    using difference_type = std::ptrdiff_t;

    const Item& operator*() const { return **place; }
    const Item* operator->() const { return place->get(); }
    Iterator& operator++() {
      ++place;
      return *this;
    }
    Iterator operator++(int) { return {place++}; }
    bool operator==(const Iterator&) const = default;

    Pointers::const_iterator place;
  };

  SharedList() = default;
  SharedList(std::vector<Item> items) {
    for (auto& item : items) push_back(std::move(item));
  }
  SharedList(std::initializer_list<Item> items) : SharedList(std::vector<Item>(items)) {}

  void push_back(Item item) { items_.push_back(std::make_shared<const Item>(std::move(item))); }

  std::size_t size() const { return items_.size(); }
  bool empty() const { return items_.empty(); }
  const Item& operator[](std::size_t index) const { return *items_[index]; }
  const Item& front() const { return *items_.front(); }
  const Item& back() const { return *items_.back(); }
  Iterator begin() const { return {items_.begin()}; }
  Iterator end() const { return {items_.end()}; }

 private:
  Pointers items_;
};

}  // namespace converge

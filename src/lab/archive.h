#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <tuple>
#include <type_traits>
#include <variant>
#include <vector>

// Carries figures between the two modules of one build. It is no file format, and trusts its input.

namespace converge {

using Bytes = std::vector<std::uint8_t>;

template <class T>
concept HasFields = requires(T& value) { T::fields(value); };

template <class T>
concept Plain = std::is_trivially_copyable_v<T> && !HasFields<T>;

class Writer {
 public:
  template <Plain T>
  void write(const T& value) {
    append(&value, sizeof value);
  }
  template <HasFields T>
  void write(const T& value) {
    std::apply([&](const auto&... field) { (write(field), ...); }, T::fields(value));
  }
  void write(const std::string& text) {
    write(static_cast<std::uint32_t>(text.size()));
    append(text.data(), text.size());
  }
  template <class T>
  void write(const std::vector<T>& items) {
    write(static_cast<std::uint32_t>(items.size()));
    if constexpr (Plain<T>) {
      append(items.data(), items.size() * sizeof(T));
    } else {
      for (const auto& item : items) write(item);
    }
  }
  template <class... T>
  void write(const std::variant<T...>& value) {
    write(static_cast<std::uint8_t>(value.index()));
    std::visit([&](const auto& held) { write(held); }, value);
  }

  Bytes take() { return std::move(bytes_); }

 private:
  void append(const void* source, std::size_t size) {
    const auto* first = static_cast<const std::uint8_t*>(source);
    bytes_.insert(bytes_.end(), first, first + size);
  }

  Bytes bytes_;
};

class Reader {
 public:
  explicit Reader(std::span<const std::uint8_t> bytes) : rest_(bytes) {}

  template <class T>
  T next() {
    T value{};
    read(value);
    return value;
  }

  template <Plain T>
  void read(T& value) {
    copyTo(&value, sizeof value);
  }
  template <HasFields T>
  void read(T& value) {
    std::apply([&](auto&... field) { (read(field), ...); }, T::fields(value));
  }
  void read(std::string& text) {
    text.resize(next<std::uint32_t>());
    copyTo(text.data(), text.size());
  }
  template <class T>
  void read(std::vector<T>& items) {
    items.resize(next<std::uint32_t>());
    if constexpr (Plain<T>) {
      copyTo(items.data(), items.size() * sizeof(T));
    } else {
      for (auto& item : items) read(item);
    }
  }
  template <class... T>
  void read(std::variant<T...>& value) {
    const auto wanted = next<std::uint8_t>();
    std::uint8_t index = 0;
    ((index++ == wanted ? read(value.template emplace<T>()) : void()), ...);
  }

 private:
  void copyTo(void* target, std::size_t size) {
    if (size > 0) std::memcpy(target, rest_.data(), size);
    rest_ = rest_.subspan(size);
  }

  std::span<const std::uint8_t> rest_;
};

}  // namespace converge

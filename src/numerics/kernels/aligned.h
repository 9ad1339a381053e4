#pragma once

#include <cstddef>
#include <new>
#include <vector>

namespace converge::kernels {

// The ordinary allocator aligns to 8 bytes, and a load that straddles two cache lines costs double.
template <class Number>
struct CacheLineAllocator {
  using value_type = Number;
  static constexpr std::align_val_t kLine{64};

  Number* allocate(std::size_t count) {
    return static_cast<Number*>(operator new(count * sizeof(Number), kLine));
  }
  void deallocate(Number* numbers, std::size_t /*count*/) { operator delete(numbers, kLine); }
  bool operator==(const CacheLineAllocator&) const = default;
};

using AlignedFloats = std::vector<float, CacheLineAllocator<float>>;

}  // namespace converge::kernels

#include "numerics/neural/examples.h"

#include <algorithm>

#include "numerics/kernels/quads.h"

namespace converge::neural {

void Examples::read(std::uint32_t row, std::span<float> inputs) const {
  const std::size_t first = row * inputs.size();
  if (bytes.empty()) {
    std::copy_n(&floats[first], inputs.size(), inputs.begin());
    return;
  }
  const std::uint8_t* const from = &bytes[first];
  const float offset = byteOffset;
  const float scale = byteScale;
  std::size_t i = 0;
  for (; i + 8 <= inputs.size(); i += 8) {
    const v128_t eight = wasm_u16x8_load8x8(from + i);
    const auto put = [&](std::size_t at, v128_t four) {
      kernels::store(&inputs[at], (kernels::Quad(wasm_f32x4_convert_i32x4(four)) - offset) * scale);
    };
    put(i, wasm_u32x4_extend_low_u16x8(eight));
    put(i + 4, wasm_u32x4_extend_high_u16x8(eight));
  }
  for (; i < inputs.size(); ++i) inputs[i] = (static_cast<float>(from[i]) - offset) * scale;
}

void Examples::feed(std::span<const std::uint32_t> rows, const Network& network, Pass& pass) const {
  for (std::size_t i = 0; i < rows.size(); ++i) read(rows[i], pass.values(0, i));
  pass.forward(network, rows.size());
}

}  // namespace converge::neural

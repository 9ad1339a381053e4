#include "numerics/neural/examples.h"

#include <algorithm>

namespace converge::neural {

void Examples::read(std::uint32_t row, std::span<float> inputs) const {
  const std::size_t first = row * inputs.size();
  if (bytes.empty()) {
    std::copy_n(&floats[first], inputs.size(), inputs.begin());
    return;
  }
  std::transform(&bytes[first], &bytes[first] + inputs.size(), inputs.begin(),
                 [offset = byteOffset, scale = byteScale](std::uint8_t byte) {
                   return (static_cast<float>(byte) - offset) * scale;
                 });
}

void Examples::feed(std::span<const std::uint32_t> rows, const Network& network, Pass& pass) const {
  for (std::size_t i = 0; i < rows.size(); ++i) read(rows[i], pass.values(0, i));
  pass.forward(network, rows.size());
}

}  // namespace converge::neural

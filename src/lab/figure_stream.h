#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lab/archive.h"
#include "lab/figure.h"

namespace converge {

// Encodes successive pictures, leaving out each layer that is the same as last time.
class FigureEncoder {
 public:
  Bytes encode(const std::vector<Figure>& figures);

 private:
  std::map<std::string, std::vector<Bytes>> sent_;
};

struct FigureUpdate {
  Figure frame;  // without its layers
  // Absent where the figure of this id keeps the layer that it had at that index.
  std::vector<std::optional<Layer>> layers;
};

// Every message of an encoder must be decoded, in order.
std::vector<FigureUpdate> decodeFigures(std::span<const std::uint8_t> message);

}  // namespace converge

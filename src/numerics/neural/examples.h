#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "numerics/neural/loss.h"
#include "numerics/neural/network.h"

namespace converge::neural {

// Training rows move the weights, validation rows say when to stop, and held-out rows do neither.
enum Part : std::uint8_t { kTraining, kValidation, kHeldOut };
inline constexpr std::array kParts = {kTraining, kValidation, kHeldOut};

// What a network learns from.
struct Examples {
  Task task = Task::Classification;
  // The inputs, row by row. Pictures stay bytes, and an input is (byte − byteOffset) × byteScale.
  std::vector<float> floats;
  std::vector<std::uint8_t> bytes;
  float byteOffset = 0, byteScale = 1;
  // A class, or the number to be predicted.
  std::vector<float> targets;
  // The training rows are in random order, so that the first few are a fair sample.
  std::array<std::vector<std::uint32_t>, kParts.size()> parts;

  void read(std::uint32_t row, std::span<float> inputs) const;
  // Takes up to Pass::kMostRows rows forward through the network.
  void feed(std::span<const std::uint32_t> rows, const Network& network, Pass& pass) const;
};

}  // namespace converge::neural

#include "lab/figure_stream.h"

#include <utility>

namespace converge {

Bytes FigureEncoder::encode(const std::vector<Figure>& figures) {
  auto earlier = std::exchange(sent_, {});
  Writer message;
  message.write(static_cast<std::uint32_t>(figures.size()));
  for (const auto& figure : figures) {
    message.write(figure);
    message.write(static_cast<std::uint32_t>(figure.layers.size()));
    const auto& before = earlier[figure.id];
    auto& now = sent_[figure.id];
    for (const auto& layer : figure.layers) {
      Writer alone;
      alone.write(layer);
      auto bytes = alone.take();
      const bool changed = now.size() >= before.size() || before[now.size()] != bytes;
      message.write(changed);
      if (changed) message.write(layer);
      now.push_back(std::move(bytes));
    }
  }
  return message.take();
}

std::vector<FigureUpdate> decodeFigures(std::span<const std::uint8_t> message) {
  Reader reader(message);
  std::vector<FigureUpdate> updates(reader.next<std::uint32_t>());
  for (auto& update : updates) {
    reader.read(update.frame);
    update.layers.resize(reader.next<std::uint32_t>());
    for (auto& layer : update.layers) {
      if (reader.next<bool>()) layer = reader.next<Layer>();
    }
  }
  return updates;
}

}  // namespace converge

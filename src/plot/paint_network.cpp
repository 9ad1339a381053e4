#include "plot/paint_network.h"

#include <algorithm>
#include <numbers>
#include <numeric>
#include <set>

namespace converge {
namespace {

// Beyond this, arrowheads and curves only add clutter.
constexpr std::size_t kMostDetailedLinks = 400;
constexpr std::size_t kMostLabels = 24;

class NetworkPainter {
 public:
  NetworkPainter(Canvas& canvas, const Network& network, const Style& style)
      : canvas_(canvas), network_(network), style_(style), bySize_(network.x.size()) {
    places_.reserve(bySize_.size());
    for (std::size_t i = 0; i < bySize_.size(); ++i) {
      places_.push_back(canvas.viewport.at(network.x[i], network.y[i]));
    }
    std::iota(bySize_.begin(), bySize_.end(), 0);
    std::ranges::stable_sort(bySize_, std::greater{}, [&](auto node) { return radius(node); });
  }

  void paintLinks() {
    const auto count = network_.from.size();
    const bool detailed = network_.directed && count <= kMostDetailedLinks;
    std::set<std::pair<std::uint32_t, std::uint32_t>> links;
    for (std::size_t i = 0; detailed && i < count; ++i) {
      links.emplace(network_.from[i], network_.to[i]);
    }
    const double presence = std::clamp(9 / std::sqrt(static_cast<double>(count)), 0.1, 1.0);
    for (std::size_t i = 0; i < count; ++i) {
      const auto from = network_.from[i];
      const auto to = network_.to[i];
      const double strength = i < network_.strengths.size() ? network_.strengths[i] : 0.3;
      const Stroke stroke = {canvas_.theme.muted.faded(presence * (0.45 + 0.5 * strength)),
                             (0.8 + 3.2 * strength) * (0.5 + 0.5 * presence)};
      if (from == to) {
        paintLoop(from, stroke);
      } else if (detailed) {
        paintArrow(from, to, links.contains({to, from}), stroke);
      } else {
        paintPlain(places_[from], places_[to], stroke);
      }
    }
  }

  void paintNodes() {
    std::vector<Dot> dots;
    for (const auto node : bySize_) {
      if (!canvas_.bounds.grown(radius(node)).contains(places_[node])) continue;
      dots.emplace_back(places_[node], radius(node) + 1, canvas_.theme.paper);
      dots.emplace_back(places_[node], radius(node), canvas_.theme.of(style_));
    }
    for (const auto node : network_.highlighted) {
      if (!canvas_.bounds.contains(places_[node])) continue;
      dots.emplace_back(places_[node], radius(node) + 5, canvas_.theme.of(Ink::Pink), Shape::Ring);
    }
    canvas_.painter.dots(dots);
  }

  void paintNames() {
    Indices wanted = network_.highlighted;
    wanted.resize(std::min(wanted.size(), kMostLabels));
    for (const auto node : bySize_) {
      if (wanted.size() >= kMostLabels) break;
      if (canvas_.bounds.contains(places_[node]) && std::ranges::count(wanted, node) == 0) {
        wanted.push_back(node);
      }
    }
    for (const auto node : wanted) {
      if (node >= network_.names.size()) continue;
      const auto name = fitText(canvas_.painter, network_.names[node], Font::Small, 140);
      const double width = canvas_.painter.textWidth(name, Font::Small);
      if (radius(node) >= 9 && width + 4 < 2 * radius(node)) {
        canvas_.painter.text(name, places_[node], {canvas_.theme.paper, Font::Small, {0.5, 0.5}});
      } else {
        canvas_.label(name, places_[node] - Vec2{0, radius(node)}, {0.5, 1}, canvas_.theme.text);
      }
    }
  }

 private:
  double radius(std::size_t node) const { return nodeRadius(canvas_.viewport, network_, node); }

  void paintPlain(Vec2 from, Vec2 to, const Stroke& stroke) {
    if (canvas_.bounds.contains(from) && canvas_.bounds.contains(to)) {
      canvas_.painter.line(from, to, stroke);
    } else {
      canvas_.path(std::array{from, to}, stroke);
    }
  }

  void paintLoop(std::uint32_t node, const Stroke& stroke) {
    constexpr int kSides = 20;
    const double size = 4 + 0.3 * radius(node);
    const Vec2 centre = places_[node] + Vec2{0.7, 0.7} * (radius(node) + 0.5 * size);
    std::array<Vec2, kSides + 1> ring;
    for (int i = 0; i <= kSides; ++i) {
      const double turn = 2 * std::numbers::pi * i / kSides;
      ring[i] = centre + Vec2{std::cos(turn), std::sin(turn)} * size;
    }
    canvas_.path(ring, stroke);
  }

  // A link that is returned bends aside, so that both can be seen.
  void paintArrow(std::uint32_t from, std::uint32_t to, bool bent, Stroke stroke) {
    constexpr int kPieces = 10;
    const Vec2 across = places_[to] - places_[from];
    const double head = 6 + 1.8 * stroke.width;
    if (!(across.length() > radius(from) + radius(to) + head)) return;
    const Vec2 bend = places_[from] + across * 0.5 + across.turned() * (bent ? 0.16 : 0);
    const auto towards = [&](Vec2 at) { return (bend - at) * (1 / (bend - at).length()); };
    const Vec2 start = places_[from] + towards(places_[from]) * radius(from);
    const Vec2 tip = places_[to] + towards(places_[to]) * (radius(to) + 2);
    const Vec2 end = tip + towards(places_[to]) * (0.9 * head);
    std::array<Vec2, kPieces + 1> curve;
    for (int i = 0; i <= kPieces; ++i) {
      const double t = static_cast<double>(i) / kPieces;
      curve[i] = start * ((1 - t) * (1 - t)) + bend * (2 * t * (1 - t)) + end * (t * t);
    }
    // Opaque, or the shaft would show through the head.
    stroke.color = canvas_.theme.paper.mixed(canvas_.theme.muted, stroke.color.a / 255.0);
    canvas_.path(curve, stroke);
    canvas_.arrowHead(tip, towards(places_[to]) * -1, head, stroke.color);
  }

  Canvas& canvas_;
  const Network& network_;
  const Style& style_;
  Indices bySize_;
  std::vector<Vec2> places_;
};

}  // namespace

void paintNetwork(Canvas& canvas, const Network& network, const Style& style) {
  NetworkPainter painter(canvas, network, style);
  painter.paintLinks();
  painter.paintNodes();
  painter.paintNames();
}

}  // namespace converge

#include "labs/learning/neural-network/drawing.h"

#include <algorithm>
#include <numeric>

#include "lab/wording.h"

namespace converge::neural_network {
namespace {

constexpr const char* kPadStroke = "draw";
constexpr const char* kPadTap = "tap-pad";
constexpr std::size_t kMostDrawingNumbers = 2000;
// The width of a pen, as a share of the height of a character.
constexpr double kPenShare = 0.16;
// Beside the pad stand the input that the drawing makes, the answers, and the button.
constexpr Interval kBesidePad = {110, 170};
constexpr Interval kClearButtonY = {0, 15};

struct Place {
  double x, y;
};

struct Segment {
  Place from, to;

  double distanceTo(Place at) const {
    const double dx = to.x - from.x;
    const double dy = to.y - from.y;
    const double along =
        ((at.x - from.x) * dx + (at.y - from.y) * dy) / (dx * dx + dy * dy + 1e-12);
    const double share = std::clamp(along, 0.0, 1.0);
    return std::hypot(from.x + share * dx - at.x, from.y + share * dy - at.y);
  }
};

std::vector<Segment> segmentsOf(const Numbers& drawing) {
  std::vector<Segment> segments;
  std::optional<Place> pen;
  for (std::size_t i = 0; i + 1 < drawing.size(); ++i) {
    if (drawing[i] < 0) {
      pen.reset();
      continue;
    }
    const Place next{drawing[i], drawing[i + 1]};
    ++i;
    if (pen) segments.push_back({*pen, next});
    pen = next;
  }
  return segments;
}

// The extent and the centre of some ink.
class Blot {
 public:
  void add(Place at, double amount) {
    x = {std::min(x.low, at.x), std::max(x.high, at.x)};
    y = {std::min(y.low, at.y), std::max(y.high, at.y)};
    moment_ = {moment_.x + amount * at.x, moment_.y + amount * at.y};
    amount_ += amount;
  }
  bool empty() const { return amount_ == 0; }
  Place size() const { return {x.high - x.low, y.high - y.low}; }
  Place centre() const { return {moment_.x / amount_, moment_.y / amount_}; }

  Interval x{INFINITY, -INFINITY}, y{INFINITY, -INFINITY};

 private:
  Place moment_{};
  double amount_ = 0;
};

// Where the training pictures have their ink on average, in pixels from the top left.
struct Handwriting {
  Place size, centre;
  float paper;
};

Handwriting handwritingOf(const Problem& problem) {
  const auto [height, width] = *problem.image;
  const auto& rows = problem.examples.parts[kTraining];
  std::vector<float> pixels(problem.widths[0]);
  problem.examples.read(rows[0], pixels);
  const float paper = 2 * std::reduce(pixels.begin(), pixels.end()) > pixels.size() ? 1 : 0;
  Blot sizes;
  Blot centres;
  for (const auto row : std::span(rows).first(std::min<std::size_t>(rows.size(), 50))) {
    problem.examples.read(row, pixels);
    Blot blot;
    for (int i = 0; i < width * height; ++i) {
      const auto [line, column] = std::div(i, width);
      const double ink = std::abs(pixels[i] - paper);
      if (ink > 0.2) blot.add({column + 0.5, line + 0.5}, ink);
    }
    if (blot.empty()) continue;
    sizes.add({blot.size().x + 1, blot.size().y + 1}, 1);
    centres.add(blot.centre(), 1);
  }
  if (sizes.empty()) return {{1.0 * width, 1.0 * height}, {width / 2.0, height / 2.0}, paper};
  return {sizes.centre(), centres.centre(), paper};
}

// Scales a drawing to the usual size, and puts its centre in the usual place as far as it fits.
void fitInto(std::vector<Segment>& segments, const Handwriting& hand, ImageShape shape,
             double pen) {
  Blot blot;
  for (auto& [from, to] : segments) {
    const double length = std::hypot(to.x - from.x, to.y - from.y) + 1e-6;
    for (Place* end : {&from, &to}) {
      end->y = -end->y;
      blot.add(*end, length);
    }
  }
  const double tall = (hand.size.y - pen) / std::max({blot.size().x, blot.size().y, 1.0});
  const double wide = std::min(tall, std::abs(hand.size.x - pen) / std::max(blot.size().x, 1.0));
  const auto shift = [&](Interval extent, double scale, double wanted, double room) {
    return std::min(std::max(wanted, pen / 2 - scale * extent.low),
                    room - pen / 2 - scale * extent.high);
  };
  const double dx = shift(blot.x, wide, hand.centre.x - wide * blot.centre().x, shape.width);
  const double dy = shift(blot.y, tall, hand.centre.y - tall * blot.centre().y, shape.height);
  for (auto& [from, to] : segments) {
    for (Place* end : {&from, &to}) *end = {wide * end->x + dx, tall * end->y + dy};
  }
}

std::vector<float> pixelsOf(std::vector<Segment> segments, const Problem& problem) {
  const auto [height, width] = *problem.image;
  const Handwriting hand = handwritingOf(problem);
  const double pen = kPenShare * hand.size.y;
  fitInto(segments, hand, *problem.image, pen);
  // A pixel is inked in full half a pixel inside the pen's edge, and not at all as far outside.
  const double reach = pen / 2 + 0.5;
  const auto near = [&](double a, double b, int count) {
    return std::pair<int, int>(std::max(std::min(a, b) - reach, 0.0),
                               std::min<double>(std::max(a, b) + reach + 1, count));
  };
  std::vector<float> pixels(problem.widths[0]);
  for (const auto& segment : segments) {
    const auto [left, right] = near(segment.from.x, segment.to.x, width);
    const auto [top, bottom] = near(segment.from.y, segment.to.y, height);
    for (int y = top; y < bottom; ++y) {
      for (int x = left; x < right; ++x) {
        float& ink = pixels[y * width + x];
        ink = std::clamp<float>(reach - segment.distanceTo({x + 0.5, y + 0.5}), ink, 1);
      }
    }
  }
  for (float& ink : pixels) ink = std::abs(ink - hand.paper);
  return pixels;
}

// The likeliest classes, or the predicted number.
Names answersOf(const Problem& problem, Numbers outputs) {
  if (!problem.classifies()) return {formatNumber(outputs[0])};
  Names answers;
  while (answers.size() < std::min<std::size_t>(outputs.size(), 2)) {
    const auto best = std::ranges::max_element(outputs);
    answers.push_back(quoted(problem.classes[best - outputs.begin()]) + ": " +
                      formatPercent(std::round(100 * *best) / 100));
    *best = -1;
  }
  return answers;
}

void addReading(const Problem& problem, const Reading& reading, Figure& figure) {
  const auto [height, width] = *problem.image;
  const double middle = std::midpoint(kBesidePad.low, kBesidePad.high);
  const double pixel = 50.0 / std::max(width, height);
  figure.layers.push_back({"", Image{.width = width,
                                     .height = height,
                                     .values = reading.pixels,
                                     .x = {middle - pixel * width / 2, middle + pixel * width / 2},
                                     .y = {kPadSide - pixel * height, kPadSide}}});
  const Names answers = answersOf(problem, reading.outputs);
  figure.title = "Your drawing reads as " + answers[0];
  for (std::size_t i = 0; i < answers.size(); ++i) {
    figure.layers.push_back({"",
                             Text{{middle}, {39 - 12.0 * i}, {}, {answers[i]}},
                             {.ink = i == 0 ? Ink::Text : Ink::Muted}});
  }
  const auto [low, high] = kClearButtonY;
  figure.layers.push_back(
      {"",
       Polygons{{middle - 25, middle + 25, middle + 25, middle - 25}, {low, low, high, high}},
       {.opacity = 0.18}});
  figure.layers.push_back({"", Text{{middle}, {std::midpoint(low, high)}, {}, {"Clear"}}});
}

}  // namespace

std::optional<Reading> readDrawing(const Scene& scene) {
  const auto& problem = scene.problem;
  auto segments = segmentsOf(scene.settings.numbers("drawing"));
  if (!problem.image || segments.empty() || scene.blownUp()) return {};
  Reading reading{pixelsOf(std::move(segments), problem)};
  neural::Pass pass(scene.network());
  std::ranges::copy(reading.pixels, pass.values(0, 0).begin());
  pass.forward(scene.network(), 1);
  const auto z = pass.values(scene.network().depth(), 0);
  if (problem.classifies()) neural::softmax(z, z);
  for (const float value : z) reading.outputs.push_back(problem.targetScaling.undo(value));
  return reading;
}

Figure padFigure(const Scene& scene, const std::optional<Reading>& reading) {
  Line strokes;
  for (const auto& [from, to] : segmentsOf(scene.settings.numbers("drawing"))) {
    if (strokes.x.empty() || strokes.x.back() != from.x || strokes.y.back() != from.y) {
      strokes.x.insert(strokes.x.end(), {NAN, from.x});
      strokes.y.insert(strokes.y.end(), {NAN, from.y});
    }
    strokes.x.push_back(to.x);
    strokes.y.push_back(to.y);
  }
  Figure figure{.id = "drawing",
                .title = "Your drawing",
                .description =
                    "A pad to draw on. Beside it are the picture that the network is given, sized "
                    "and placed like those it trained on, and its answer.",
                .hint = "Draw in the square.",
                .projection = Projection::Bare,
                .equalScales = true,
                .x = {.range = Interval{-2, kBesidePad.high}},
                .y = {.range = Interval{-2, kPadSide + 2}},
                .layers = {{"",
                            Polygons{{0, kPadSide, kPadSide, 0}, {0, 0, kPadSide, kPadSide}},
                            {.ink = Ink::Muted, .opacity = 0.12}},
                           {"", std::move(strokes), {.ink = Ink::Text, .width = 9}}},
                .tapAction = kPadTap,
                .strokeAction = kPadStroke};
  if (reading) {
    addReading(scene.problem, *reading, figure);
  } else {
    figure.layers.push_back(
        {"", Text{{kPadSide / 2}, {kPadSide / 2}, {}, {"Draw here"}}, {.ink = Ink::Muted}});
  }
  return figure;
}

Values actOnPad(const Settings& settings, const Action& action) {
  Numbers at = action.arguments;
  if (at.size() < 2) return {};
  // A finger that presses the button may slip, and so make a stroke.
  if (at[0] > kBesidePad.low && at[1] < kClearButtonY.high + 5) return {{"drawing", Numbers{}}};
  Numbers drawing = settings.numbers("drawing");
  const auto isOnPad = [](double coordinate) { return coordinate >= 0 && coordinate <= kPadSide; };
  if (action.name != kPadStroke || at.size() != 4 || !std::ranges::all_of(at, isOnPad) ||
      drawing.size() > kMostDrawingNumbers) {
    return {};
  }
  for (double& coordinate : at) coordinate = std::round(coordinate);
  if (drawing.size() < 2 || drawing.end()[-2] != at[0] || drawing.back() != at[1]) {
    drawing.insert(drawing.end(), {kPenLifted, at[0], at[1]});
  }
  drawing.insert(drawing.end(), {at[2], at[3]});
  return {{"drawing", drawing}};
}

}  // namespace converge::neural_network

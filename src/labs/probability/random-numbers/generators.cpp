#include <algorithm>
#include <cmath>

#include "lab/wording.h"
#include "labs/probability/random-numbers/experiments.h"
#include "labs/probability/random-numbers/uniformity_view.h"
#include "labs/shared/law_plots.h"
#include "numerics/probability/congruential.h"

namespace converge::probability {
namespace {

constexpr std::size_t kNumbersKept = 5000;
constexpr Interval kUnit{0, 1};

// What one generator has given.
struct Stream {
  std::string id;
  std::string name;
  Ink ink;
  UniformityTest test;
  Numbers first;
  // Of the cycle.
  std::uint64_t period = UINT64_MAX;

  void add(double u) {
    test.add(u);
    if (first.size() < kNumbersKept) first.push_back(u);
  }
  Points tuples(std::size_t dimension) const {
    Points points{.radius = first.size() < 300 || period < 300 ? 3 : 1.5F};
    for (std::size_t i = 0; i + dimension <= first.size(); ++i) {
      points.x.push_back(first[i]);
      points.y.push_back(first[i + 1]);
      if (dimension == 3) points.z.push_back(first[i + 2]);
    }
    return points;
  }
};

Figure tupleFigure(const Stream& stream, std::size_t dimension) {
  const bool cube = dimension == 3;
  return {.id = stream.id + (cube ? "-triples" : "-pairs"),
          .title = (cube ? "Triples from " : "Pairs from ") + stream.name,
          .description =
              "Successive numbers, of the first 5,000, as coordinates. Independent ones show no "
              "pattern.",
          .hint = cube ? "Drag to turn the cube." : "",
          .projection = cube ? Projection::Space : Projection::Plane,
          .equalScales = cube,
          .x = {.label = "u(t)", .range = kUnit},
          .y = {.label = "u(t + 1)", .range = kUnit},
          .z = {.label = "u(t + 2)", .range = kUnit},
          .layers = {{"", stream.tuples(dimension), {.ink = stream.ink}}}};
}

// The cube from a direction that lies within the planes.
Figure edgeOnFigure(const Stream& stream, const LatticePlanes& planes) {
  const auto [h1, h2, h3] = planes.normal;
  const double level = std::hypot(h1, h2);
  auto points = stream.tuples(3);
  for (std::size_t i = 0; i < points.x.size(); ++i) {
    const double x = points.x[i] - 0.5;
    const double y = points.y[i] - 0.5;
    points.x[i] = (h1 * x + h2 * y + h3 * (points.z[i] - 0.5)) * planes.spacing;
    points.y[i] = level > 0 ? (h1 * y - h2 * x) / level : x;
  }
  points.z.clear();
  return {
      .id = stream.id + "-edge-on",
      .title = "Triples from " + stream.name + ", edge-on",
      .description =
          "The cube of triples, turned so that the LCG's widest planes are seen from their edge.",
      .x = {.label = "across the planes", .range = Interval{-0.85, 0.85}},
      .y = {.label = "along the planes", .range = Interval{-0.75, 0.75}},
      .layers = {{"", points, {.ink = stream.ink}}}};
}

std::uint64_t wholeNumber(const Settings& settings, const char* key) {
  return static_cast<std::uint64_t>(settings.number(key));
}

// Beyond 32 bits too.
std::string inFull(std::uint64_t count) {
  return count < 1000
             ? formatCount(count)
             : formatCount(count / 1000) + "," + std::to_string(1000 + count % 1000).substr(1);
}

class Generators : public CopyableLab<Generators> {
 public:
  explicit Generators(const Inputs& inputs)
      : random_(inputs.seed, 0),
        lcg_{"lcg", "the LCG", Ink::Blue, UniformityTest(inputs.settings.integer("bins"))},
        good_{"good", "xoshiro256++", Ink::Green, lcg_.test} {
    const auto& settings = inputs.settings;
    const auto m = wholeNumber(settings, "modulus");
    rule_ = {wholeNumber(settings, "multiplier") % m, wholeNumber(settings, "increment") % m, m};
    state_ = wholeNumber(settings, "start") % m;
    orbit_ = orbitOf(rule_, state_);
    lcg_.period = orbit_.period;
    lines_ = widestPlanes(rule_, 2);
    planes_ = widestPlanes(rule_, 3);
    Generators::update(settings);
  }

  void step() override {
    state_ = rule_.next(state_);
    lcg_.add(static_cast<double>(state_) / static_cast<double>(rule_.m));
    good_.add(random_.uniform());
    ++taken_;
  }
  void update(const Settings& settings) override {
    length_ = settings.integer("draws");
    showsTriples_ = settings.text("view") == "triples";
  }
  Status status() const override { return taken_ < length_ ? Status::Running : Status::Finished; }
  double pace() const override { return quickeningPace(taken_, length_); }
  Report report() const override;
  std::vector<Figure> figures() const override;
  std::vector<ResultTable> tables(std::size_t maxRows) const override;

 private:
  Random random_;
  Stream lcg_;
  Stream good_;
  Congruence rule_;
  std::uint64_t state_ = 0;
  Orbit orbit_;
  LatticePlanes lines_;
  LatticePlanes planes_;
  std::int64_t taken_ = 0;
  std::int64_t length_ = 0;
  bool showsTriples_ = false;
};

Report Generators::report() const {
  Report report{
      .sentence = "After " + formatCount(taken_, "number") + " the state is " + inFull(state_) +
                  ". The period is " + inFull(orbit_.period) +
                  (orbit_.period == rule_.m ? ", the longest possible."
                                            : ", with a modulus of " + inFull(rule_.m) + "."),
      .metrics = {{"period", "Period", static_cast<double>(orbit_.period),
                   "The exact length of the cycle that this start leads to."},
                  {"lines", "Lines in 2-D", lines_.count,
                   "All pairs lie on so many parallel lines, or fewer."},
                  {"planes", "Planes in 3-D", planes_.count,
                   "All triples lie on so many parallel planes, or fewer."}}};
  reportUniformity(report, lcg_.test, status() == Status::Finished);
  addMetric(report, {"good_p_value", "The same for xoshiro", good_.test.pValue(),
                     "The good generator's p-value. It is itself uniform from seed to seed."});
  for (const auto& metric : std::vector<Metric>{
           {"state", "State", static_cast<double>(state_), "The latest whole number."},
           {"lead_in", "Lead-in", static_cast<double>(orbit_.leadIn),
            "Steps before the cycle is entered."},
           {"line_spacing", "Gap between lines", lines_.spacing, "In the unit square."},
           {"plane_spacing", "Gap between planes", planes_.spacing, "In the unit cube."}}) {
    addQuietMetric(report, metric);
  }
  if (static_cast<std::uint64_t>(taken_) > orbit_.leadIn + orbit_.period) {
    report.notices.push_back(
        {"period-exceeded", "The generator has gone round its cycle, and now only repeats itself.",
         true});
  }
  return report;
}

std::vector<Figure> Generators::figures() const {
  auto test = uniformityFigure(lcg_.test, "LCG", "u");
  test.layers.push_back({"xoshiro", histogramOutline(good_.test.histogram()), {.ink = good_.ink}});
  if (showsTriples_) {
    return {edgeOnFigure(lcg_, planes_), edgeOnFigure(good_, planes_), test,
            tupleFigure(lcg_, 3),        tupleFigure(good_, 3),        tupleFigure(lcg_, 2)};
  }
  return {tupleFigure(lcg_, 2), tupleFigure(good_, 2), test};
}

std::vector<ResultTable> Generators::tables(std::size_t maxRows) const {
  const auto count = std::min({lcg_.first.size(), maxRows, std::size_t{20}});
  const Numbers first(lcg_.first.begin(), lcg_.first.begin() + static_cast<std::ptrdiff_t>(count));
  auto states = first;
  for (double& state : states) state = std::round(state * static_cast<double>(rule_.m));
  return {
      {"sequence", "The first numbers", {{"state", "State i", states}, {"u", "u = i/m", first}}}};
}

}  // namespace

std::unique_ptr<Lab> startGenerators(const Inputs& inputs) {
  return std::make_unique<Generators>(inputs);
}

}  // namespace converge::probability

#include "plot/figure_tables.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "plot/colormap.h"
#include "plot/ticks.h"

namespace converge {
namespace {

// For a layer without a name: "Blue line".
std::string titleOf(const Layer& layer, const char* noun) {
  constexpr std::array kInks = {"Blue", "Orange", "Green", "Pink",  "Sky-blue", "Red",
                                "Gold", "Violet", "Brown", "Slate", "Plain",    "Grey"};
  if (!layer.name.empty()) return layer.name;
  return std::string(kInks[static_cast<std::size_t>(layer.style.ink)]) +
         (layer.style.theory ? " dashed " : " ") + noun;
}

Names namesAt(const Names& names, const Indices& indices) {
  Names found;
  for (const auto index : indices) found.push_back(index < names.size() ? names[index] : "");
  return found;
}

Numbers countedFromOne(const Indices& indices) {
  Numbers numbers(indices.begin(), indices.end());
  for (double& number : numbers) ++number;
  return numbers;
}

class Tabulator {
 public:
  Tabulator(const Figure& frame, std::size_t mostRows) : frame_(frame), mostRows_(mostRows) {}

  void add(const Layer& layer) {
    layer_ = &layer;
    std::visit(*this, layer.mark);
  }
  std::vector<ResultTable> take() {
    std::erase_if(tables_, [](const ResultTable& table) { return table.columns.empty(); });
    return std::move(tables_);
  }

  void operator()(const Points& mark) {
    begin(mark.groupNames.empty() ? named("points") : plain("Points"), mark.x);
    column("Row", countedFromOne(mark.rows));
    column("Name", mark.names);
    if (!mark.groupNames.empty()) column("Group", namesAt(mark.groupNames, mark.groups));
    places(mark.x, mark.y, mark.z);
  }
  void operator()(const Line& mark) {
    begin(named("line"), mark.x);
    pieces(mark.x, mark.y);
    places(mark.x, mark.y, mark.z);
  }
  void operator()(const Polygons& mark) {
    begin(named("shapes"), mark.x);
    pieces(mark.x, mark.y);
    places(mark.x, mark.y, {});
  }
  void operator()(const Band& mark) {
    begin(named("band"), mark.x);
    along(0, mark.x);
    along(1, mark.low, ", low");
    along(1, mark.high, ", high");
  }
  void operator()(const Circles& mark) {
    begin(named("circles"), mark.x);
    places(mark.x, mark.y, {});
    column("Radius", mark.radii);
  }
  void operator()(const Links& mark) {
    begin(plain("Links"), mark.x);
    places(mark.fromX, mark.fromY, {}, ", from");
    places(mark.x, mark.y, {}, ", to");
    column("Relative weight", mark.weights);
  }
  void operator()(const ErrorBars& mark) {
    begin(named("points with error bars"), mark.x);
    column("Row", countedFromOne(mark.rows));
    places(mark.x, mark.y, {});
    column("± " + nameOf(0), mark.errorX);
    column("± " + nameOf(1), mark.error);
  }
  void operator()(const Bars& mark) {
    begin(named("bars"), mark.position);
    along(mark.horizontal ? 1 : 0, mark.position);
    along(mark.horizontal ? 0 : 1, mark.length);
  }
  void operator()(const Arrows& mark) {
    begin(named("arrows"), mark.x);
    column("Name", mark.labels);
    places(mark.fromX, mark.fromY, mark.fromZ, ", from");
    places(mark.x, mark.y, mark.z, ", to");
  }
  void operator()(const Ellipse& mark) {
    begin(named("ellipse"), {mark.x});
    places({mark.x}, {mark.y}, {});
    column("Radius a", Numbers{mark.radiusA});
    column("Radius b", Numbers{mark.radiusB});
    column("Angle of a (°)", Numbers{mark.angle * 180 / std::numbers::pi});
  }
  void operator()(const Rule& mark) {
    begin(mark.label.empty() ? named("rule") : plain(mark.label), {mark.value});
    along(mark.vertical ? 0 : 1, {mark.value});
  }
  void operator()(const Span& mark) {
    begin(mark.label.empty() ? named("stretch") : plain(mark.label), {mark.x.low});
    along(0, {mark.x.low}, ", from");
    along(0, {mark.x.high}, ", to");
  }
  void operator()(const Text& mark) {
    begin(plain("Labels"), mark.x);
    column("Text", mark.texts);
    places(mark.x, mark.y, mark.z);
  }
  void operator()(const Handle& mark) {
    begin(plain(mark.label.empty() ? "Handle" : mark.label), {mark.x});
    places({mark.x}, {mark.y}, {});
  }
  void operator()(const Network& mark) {
    Names names = mark.names;
    while (names.size() < mark.x.size()) names.push_back(std::to_string(names.size() + 1));
    begin(plain("Nodes"), mark.x);
    column("Node", names);
    column("Details", mark.details);
    begin("Links", Numbers(mark.from.size()));
    column("From", namesAt(names, mark.from));
    column("To", namesAt(names, mark.to));
  }
  void operator()(const Image& mark) {
    const auto cells = beginGrid(plain("Picture"), mark.width, mark.height, mark.pixels());
    const bool downwards = !frame_.y.categories.empty();
    Numbers x, y, values;
    for (const auto& [row, column] : cells) {
      const double down = (row + 0.5) / mark.height;
      x.push_back(isBare() ? column + 1
                           : std::lerp(mark.x.low, mark.x.high, (column + 0.5) / mark.width));
      y.push_back(isBare() ? row + 1
                           : std::lerp(mark.y.low, mark.y.high, downwards ? down : 1 - down));
      values.push_back(valueOf(mark, row, column));
    }
    if (isBare()) {
      column("Row", y);
      column("Column", x);
    } else {
      places(x, y, {});
    }
    column(namesSeries(mark.colormap) ? "Colour number" : "Value", values);
  }
  void operator()(const Field& mark) {
    const auto cells = beginGrid(plain("Shading"), mark.width, mark.height, mark.values.size());
    Numbers x, y, values;
    for (const auto& [row, column] : cells) {
      x.push_back(std::lerp(mark.x.low, mark.x.high, column / (mark.width - 1.0)));
      y.push_back(std::lerp(mark.y.low, mark.y.high, row / (mark.height - 1.0)));
      values.push_back(mark.values[row * mark.width + column]);
    }
    places(x, y, {});
    column(frame_.z.label.empty() ? "Value" : frame_.z.label, values);
  }

 private:
  struct Cell {
    int row, column;
  };

  // A picture holds floats, whose later digits as doubles would be noise.
  static double valueOf(const Image& image, int row, int column) {
    const int pixel = row * image.width + column;
    if (image.colormap == Colormap::Series) {
      return image.series[pixel] == kNoSeries ? NAN : static_cast<double>(image.series[pixel]);
    }
    const double value = image.values[pixel];
    if (image.colormap == Colormap::Tints) return value >= 0 ? std::floor(value) : NAN;
    const double scale = std::pow(10.0, 6 - std::floor(std::log10(std::abs(value))));
    return std::isfinite(scale) && scale >= 1 ? std::round(value * scale) / scale : value;
  }

  bool isBare() const { return frame_.projection == Projection::Bare; }
  const Axis& axisAt(int axis) const { return *std::array{&frame_.x, &frame_.y, &frame_.z}[axis]; }
  std::string nameOf(int axis) const {
    return axisAt(axis).label.empty() ? std::string(1, "xyz"[axis]) : axisAt(axis).label;
  }
  std::string named(const char* noun) const { return titleOf(*layer_, noun); }
  std::string plain(const std::string& title) const {
    return layer_->name.empty() ? title : layer_->name;
  }

  // Starts a table of the rows whose first coordinate is a number.
  void begin(const std::string& title, const Numbers& first) {
    const auto count = static_cast<std::size_t>(
        std::ranges::count_if(first, [](double value) { return !std::isnan(value); }));
    const auto stride = (count + mostRows_ - 1) / mostRows_;
    rows_.clear();
    for (std::size_t i = 0, seen = 0; i < first.size(); ++i) {
      if (!std::isnan(first[i]) && seen++ % stride == 0) rows_.push_back(i);
    }
    tables_.push_back({.title = title});
    if (stride > 1) tables_.back().totalRows = count;
  }

  std::vector<Cell> beginGrid(const std::string& title, int width, int height, std::size_t size) {
    const auto taken = [](int length, int stride) {
      return static_cast<std::size_t>((length + stride - 1) / stride);
    };
    int stride = 1;
    while (taken(width, stride) * taken(height, stride) > mostRows_) ++stride;
    std::vector<Cell> cells;
    for (int row = 0; row < height && size == taken(width, 1) * height; row += stride) {
      for (int column = 0; column < width; column += stride) cells.push_back({row, column});
    }
    begin(title, Numbers(cells.size()));
    if (stride > 1) tables_.back().totalRows = size;
    return cells;
  }

  template <class Values>
  void column(const std::string& label, const Values& values) {
    if (rows_.empty() || values.size() <= rows_.back()) return;
    Values kept;
    for (const auto row : rows_) kept.push_back(values[row]);
    tables_.back().columns.push_back({label, label, std::move(kept)});
  }

  void along(int axis, const Numbers& values, const char* suffix = "") {
    if (axisAt(axis).categories.empty()) return column(nameOf(axis) + suffix, values);
    Names names;
    for (const double value : values) names.push_back(describeValue(axisAt(axis), {}, value));
    column((axisAt(axis).label.empty() ? "Name" : nameOf(axis)) + suffix, names);
  }

  void places(const Numbers& x, const Numbers& y, const Numbers& z, const char* suffix = "") {
    along(0, x, suffix);
    along(1, y, suffix);
    if (frame_.projection == Projection::Space) along(2, z, suffix);
  }

  // Numbers the runs between NaNs, if there are several.
  void pieces(const Numbers& x, const Numbers& y) {
    Numbers numbers(x.size());
    double count = 0;
    bool broken = true;
    for (std::size_t i = 0; i < x.size(); ++i) {
      const bool gap = std::isnan(x[i]) || std::isnan(y[i]);
      if (broken && !gap) ++count;
      broken = gap;
      numbers[i] = count;
    }
    if (count > 1) column("Piece", numbers);
  }

  const Figure& frame_;
  std::size_t mostRows_;
  const Layer* layer_ = nullptr;
  Indices rows_;
  std::vector<ResultTable> tables_;
};

}  // namespace

std::vector<ResultTable> tablesOf(const ShownFigure& figure, std::size_t mostRows) {
  Tabulator tabulator(figure.frame, mostRows);
  auto layers = figure.layers;
  // A backdrop is drawn first, but matters least.
  std::ranges::stable_partition(layers, [](const ShownLayer& shown) {
    return !std::holds_alternative<Field>(shown.layer().mark);
  });
  for (auto& shown : layers) {
    // A gliding mark lies between two iterates, and only the iterate is data.
    shown.animate(INFINITY);
    tabulator.add(shown.layer());
  }
  return tabulator.take();
}

}  // namespace converge

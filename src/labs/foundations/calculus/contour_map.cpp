#include "labs/foundations/calculus/contour_map.h"

#include <algorithm>

#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/foundations/calculus/ranges.h"

namespace converge::calculus_lab {
namespace {

constexpr int kFieldCells = 160;

calculus::Rectangle regionOf(const Settings& settings) {
  const auto& ends = settings.numbers("region");
  if (ends.size() != 2 && ends.size() != 4) {
    throw InputError("region takes two numbers for both axes, or two for each: -3, 3, -2, 2.");
  }
  const Interval x = checkedInterval("region", ends[0], ends[1]);
  const Interval y = checkedInterval("region", ends[ends.size() - 2], ends.back());
  return {{x.low, y.low}, {x.high, y.high}};
}

// Evenly spaced, so that close contours mean steep ground.
Numbers evenLevels(Numbers values) {
  constexpr int kLevels = 16;
  std::erase_if(values, [](double value) { return !std::isfinite(value); });
  if (values.empty()) throw InputError("The formula has no value in the region.");
  const auto [low, high] = rangeFor(values, 0);
  Numbers levels;
  for (int i = 0; i <= kLevels; ++i) levels.push_back(std::lerp(low, high, 1.0 * i / kLevels));
  return levels;
}

}  // namespace

ContourMap::ContourMap(const Settings& settings)
    : f_(settings, "surface", 2), region_(regionOf(settings)) {
  const auto& variables = f_.rough().variables();
  firstAxis_ = variables == Names{"y"} ? 1 : 0;
  names_ = {"x", "y"};
  std::ranges::copy(variables, names_.begin() + firstAxis_);

  const auto f = rough();
  Field field{.width = kFieldCells + 1,
              .height = kFieldCells + 1,
              .x = {region_.low.x(), region_.high.x()},
              .y = {region_.low.y(), region_.high.y()}};
  for (int row = 0; row <= kFieldCells; ++row) {
    for (int column = 0; column <= kFieldCells; ++column) {
      const double value = f.value(region_.at(column, row, kFieldCells));
      field.values.push_back(std::abs(value) < 1e300 ? value : NAN);
    }
  }
  field.levels = evenLevels(field.values);
  field_ = std::make_shared<const Field>(std::move(field));
}

calculus::PlaneFunction ContourMap::rough() const {
  const auto f = std::make_shared<const formula::Function>(f_.rough());
  const std::size_t count = f->variables().size();
  const std::size_t first = firstAxis_;
  return {[=](const Place& at) { return f->value({at.data() + first, count}); },
          [=](const Place& at) {
            Place gradient = Place::Zero();
            f->gradient({at.data() + first, count}, {gradient.data() + first, count});
            return gradient;
          },
          [=](const Place& at) {
            Eigen::Matrix2d hessian = Eigen::Matrix2d::Zero();
            f->hessian({at.data() + first, count}, {hessian.data() + 3 * first, count * count});
            return hessian;
          }};
}

Expansion ContourMap::along(const Place& at, const Place& direction) const {
  const std::size_t count = f_.rough().variables().size();
  return f_.expand({at.data() + firstAxis_, count}, {direction.data() + firstAxis_, count}, 2);
}

// The axes and one diagonal give every derivative. A slanting line shows whether they fit together.
LocalShape ContourMap::shapeAt(const Place& at) const {
  const std::array lines = {along(at, {1, 0}), along(at, {0, 1}), along(at, {1, 1}),
                            along(at, {2, -1})};
  const auto has = [&](std::size_t order) {
    return std::ranges::all_of(
        lines, [&](const Expansion& line) { return line.terms.size() > order && !line.fillsHole; });
  };
  const auto& x = lines[0].terms;
  const auto& y = lines[1].terms;
  const auto& diagonal = lines[2].terms;
  const auto& slant = lines[3].terms;
  LocalShape shape;
  if (!has(0)) return shape;
  shape.value = x[0].resolved();
  if (!has(1) || !(x[1] + y[1] - diagonal[1]).mayBeZero() ||
      !(2 * x[1] - y[1] - slant[1]).mayBeZero()) {
    return shape;
  }
  shape.gradient = {x[1].resolved(), y[1].resolved()};
  if (!has(2)) return shape;
  const calculus::Precise mixed = diagonal[2] - x[2] - y[2];
  if (!(4 * x[2] - 2 * mixed + y[2] - slant[2]).mayBeZero()) return shape;
  shape.hessian << 2 * x[2].resolved(), mixed.resolved(), mixed.resolved(), 2 * y[2].resolved();
  return shape;
}

Place ContourMap::chosenPoint(const Settings& settings) const {
  const auto& given = settings.numbers("point");
  if (given.size() == 2) return {given[0], given[1]};
  if (!given.empty()) throw InputError("point takes two numbers, such as 1, 0.5.");
  const Place place = region_.at(0.75, 0.625);
  return {landing(place.x(), field_->x), landing(place.y(), field_->y)};
}

Values ContourMap::dragged(const Action& action) const {
  if (action.arguments.size() < 2) return {};
  return {{"point", Numbers{landing(action.arguments[0], field_->x),
                            landing(action.arguments[1], field_->y)}}};
}

Figure ContourMap::figure() const {
  return {.id = "map",
          .equalScales = hasEqualScales(),
          .x = {names_[0], field_->x},
          .y = {names_[1], field_->y},
          .layers = {{"", *field_, {.opacity = 0.8}}}};
}

// Marching squares, one segment at a time.
Line ContourMap::levelSet(double level) const {
  constexpr std::array<std::array<int, 2>, 5> kRound = {{{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}}};
  Line line;
  for (int row = 0; row < kFieldCells; ++row) {
    for (int column = 0; column < kFieldCells; ++column) {
      const auto height = [&](std::size_t corner) {
        return field_
            ->values[(row + kRound[corner][1]) * field_->width + column + kRound[corner][0]];
      };
      if (std::isnan(height(0) + height(1) + height(2) + height(3) + level)) continue;
      for (std::size_t i = 0; i < 4; ++i) {
        if ((height(i) <= level) == (height(i + 1) <= level)) continue;
        const double share = (level - height(i)) / (height(i + 1) - height(i));
        const Place at =
            region_.at(column + std::lerp(kRound[i][0], kRound[i + 1][0], share),
                       row + std::lerp(kRound[i][1], kRound[i + 1][1], share), kFieldCells);
        line.x.push_back(at.x());
        line.y.push_back(at.y());
        if (line.x.size() % 3 != 2) continue;
        line.x.push_back(NAN);
        line.y.push_back(NAN);
      }
    }
  }
  return line;
}

Line ContourMap::lineThrough(const Place& point, const Place& normal) const {
  const double reach = region_.size().norm() + (point - region_.low).norm();
  const Place half = Place(-normal.y(), normal.x()) / normal.stableNorm() * reach;
  return {{point.x() - half.x(), point.x() + half.x()},
          {point.y() - half.y(), point.y() + half.y()}};
}

std::string describe(const Place& place) {
  return "(" + formatNumber(place.x(), 4) + ", " + formatNumber(place.y(), 4) + ")";
}

Arrows arrowFrom(const Place& tail, const Place& vector, const std::string& label) {
  return {{tail.x()}, {tail.y()}, {}, {tail.x() + vector.x()}, {tail.y() + vector.y()},
          {},         {label}};
}

}  // namespace converge::calculus_lab

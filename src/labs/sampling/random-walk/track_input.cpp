#include "labs/sampling/random-walk/track_input.h"

#include <algorithm>

#include "lab/column_names.h"
#include "lab/columns.h"
#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/sampling/random-walk/track_units.h"
#include "numerics/random/generator.h"

namespace converge::random_walk {
namespace {

constexpr std::size_t kFewestRows = 5;
constexpr std::size_t kMostRows = 1'000'000;

bool isAmong(const std::string& word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

template <class Test>
ColumnList numbersWhere(const Table& table, Test test) {
  ColumnList found;
  for (const auto& column : table.columns) {
    if (!column.isText() && test(column)) found.push_back(&column);
  }
  return found;
}

// How surely a column's heading makes it the time: 0 is not at all.
int claimToBeTime(const Column& column) {
  const auto [stem, unit] = headingOf(column, Quantity::Time);
  const bool named =
      isAmong(stem, {"t", "time", "timestamp", "elapsed", "positiont", "temps", "zeit"});
  if (unit == "frame") return named ? 2 : 1;
  if (named) return unit.empty() && !column.isTime ? 3 : 4;
  return column.isTime || (!unit.empty() && stem.empty()) ? 2 : 0;
}

bool neverFalls(const Column& column) {
  double last = -HUGE_VAL;
  for (std::size_t row = 0; row < column.size(); ++row) {
    if (column.number(row) < last) return false;
    last = std::fmax(last, column.number(row));
  }
  return true;
}

const Column& timeColumn(const Table& table, const Settings& settings) {
  if (!settings.text("time").empty()) return numericColumn(table, settings.text("time"));
  const auto numbers = numbersWhere(table, [](const Column&) { return true; });
  const auto claim = [](const Column* column) { return claimToBeTime(*column); };
  const auto best = std::ranges::max_element(numbers, {}, claim);
  if (best != numbers.end() && (claim(*best) > 0 || neverFalls(**best))) return **best;
  throw InputError(
      "A track needs a column of times, and none is named so or comes first and "
      "rises. Choose it under “Time”.");
}

// "x", "POSITION_X", "x centroid", and ImageJ's "XM" for a centre of mass.
ColumnList namedAsPositions(const Table& table, const Column& time) {
  for (const std::string word :
       {"", "pos", "position", "coordinate", "centroid", "centre", "center", "m"}) {
    auto columns = numbersWhere(table, [&](const Column& column) {
      const auto stem = headingOf(column, Quantity::Length).stem;
      return &column != &time && std::ranges::any_of(std::string_view("xyz"), [&](char axis) {
        return stem == axis + word || stem == word + axis;
      });
    });
    if (!columns.empty()) return columns;
  }
  return {};
}

ColumnList positionColumns(const Table& table, const Column& time, const Settings& settings,
                           Notices& notices) {
  const auto& names = settings.names("positions");
  auto columns = namedAsPositions(table, time);
  if (!names.empty() || columns.empty()) {
    auto times =
        numbersWhere(table, [](const Column& column) { return claimToBeTime(column) > 0; });
    times.push_back(&time);
    columns = featureColumns(table, names, times, notices);
  }
  if (columns.empty() || columns.size() > 3 || std::ranges::count(columns, &time) > 0) {
    throw InputError(
        "A track needs one to three columns of positions besides the time. Choose "
        "them under “Positions”.");
  }
  return columns;
}

bool varies(const Column& column, const Rows& rows) {
  return std::ranges::any_of(rows, [&](auto row) {
    return column.isText() ? column.text(row) != column.text(rows[0])
                           : column.number(row) != column.number(rows[0]);
  });
}

void refuseSeveralParticles(const Table& table, Rows rows) {
  for (const auto& column : table.columns) {
    if (!isAmong(plainName(column), {"particle", "particleid", "track", "trackid", "trackn°",
                                     "trackno", "trajectory", "bead", "beadid"})) {
      continue;
    }
    std::erase_if(rows, [&](auto row) { return column.isMissing(row); });
    if (!varies(column, rows)) continue;
    throw InputError("The column " + quoted(column.name) +
                     " names several particles. Keep one of them with the row filter.");
  }
}

// A coordinate that never changes was not measured, and would dilute D.
void dropConstant(ColumnList& positions, const Rows& rows, Notices& notices) {
  std::erase_if(positions, [&](const Column* column) {
    if (varies(*column, rows)) return false;
    notices.push_back(
        {"constant-column", quoted(column->name) + " never changes, and is not used."});
    return true;
  });
  if (positions.empty()) throw InputError("The positions never change, so there is no track.");
}

bool samePlace(const ColumnList& positions, std::uint32_t a, std::uint32_t b) {
  return std::ranges::all_of(
      positions, [&](const Column* column) { return column->number(a) == column->number(b); });
}

void putInOrder(Rows& rows, const Column& time, const ColumnList& positions, Notices& notices) {
  const auto timeOf = [&](std::uint32_t row) { return time.number(row); };
  if (!std::ranges::is_sorted(rows, {}, timeOf)) {
    std::ranges::stable_sort(rows, {}, timeOf);
    notices.push_back({"rows-sorted", "The rows were put in the order of time."});
  }
  const auto repeats = std::ranges::unique(rows, [&](std::uint32_t a, std::uint32_t b) {
    if (timeOf(a) != timeOf(b)) return false;
    if (samePlace(positions, a, b)) return true;
    throw InputError("There are two places for one time in " + describeRows({a, b}) +
                     ". Keep one particle with the row filter, or give the times more digits.");
  });
  if (!repeats.empty()) {
    notices.push_back(
        {"repeated-rows", "Left out as repeats: " + formatCount(repeats.size(), "row") + "."});
  }
  rows.erase(repeats.begin(), repeats.end());
}

// A tracker that loses the particle repeats its last place, or writes zeros. Such rows would dilute
// D.
void dropFrozen(Rows& rows, const ColumnList& positions, Notices& notices) {
  std::vector<std::size_t> starts;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (i == 0 || !samePlace(positions, rows[i - 1], rows[i])) starts.push_back(i);
  }
  const auto places = static_cast<double>(starts.size());
  starts.push_back(rows.size());
  const auto repeatsAt = [&](std::size_t place) { return starts[place + 1] - starts[place] - 1; };
  double repeated = 0;
  for (std::size_t place = 0; place + 1 < starts.size(); ++place) repeated += repeatsAt(place) > 0;
  // Coarsely rounded positions repeat by chance, and must stay.
  const double chance = repeated / places;
  if (chance > 0.1) return;

  Rows kept, frozen;
  for (std::size_t place = 0; place + 1 < starts.size(); ++place) {
    const bool byChance = places * std::pow(chance, repeatsAt(place)) > 0.01;
    kept.push_back(rows[starts[place]]);
    for (auto i = starts[place] + 1; i < starts[place + 1]; ++i) {
      (byChance ? kept : frozen).push_back(rows[i]);
    }
  }
  if (frozen.empty()) return;
  rows = std::move(kept);
  std::ranges::sort(frozen);
  notices.push_back({"frozen-rows",
                     "The position stays exactly the same in " + describeRows(frozen) +
                         ", as when a tracker loses the particle. They are left out.",
                     true});
}

void checkSize(const Rows& rows) {
  if (rows.size() >= kFewestRows && rows.size() <= kMostRows) return;
  throw InputError("A track needs from " + formatCount(kFewestRows) + " to " +
                   formatCount(kMostRows) + " usable rows, and this one has " +
                   formatCount(rows.size()) + ".");
}

void readPoints(Track& track, const Column& time, const ColumnList& positions,
                const Settings& settings) {
  const auto& rows = track.rows;
  const auto clock = scaleOf(time, Quantity::Time, settings, track.notices);
  track.points.resize(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    track.points[i].time = (time.number(rows[i]) - time.number(rows[0])) * clock.factor;
  }
  track.timeUnit = clock.unit;
  for (std::size_t axis = 0; axis < positions.size(); ++axis) {
    const auto ruler = scaleOf(*positions[axis], Quantity::Length, settings, track.notices);
    if (axis > 0 && ruler.unit != track.lengthUnit) {
      throw InputError("The unit of " + quoted(positions[axis]->name) +
                       " cannot be matched with that of " + quoted(positions[0]->name) +
                       ". State it under “Unit of length”.");
    }
    track.lengthUnit = ruler.unit;
    track.unitsKnown = clock.known && ruler.known;
    // Without the heading's unit, which need not be that of the points.
    const auto stem = headingOf(*positions[axis], Quantity::Length).stem;
    track.axisNames.push_back(stem.empty() || isUnnamed(*positions[axis]) ? positions[axis]->name
                                                                          : stem);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      track.points[i].place[axis] = positions[axis]->number(rows[i]) * ruler.factor;
    }
  }
}

// Whether a frame rate or a pixel size would be used.
bool takesCamera(const Column& column, Quantity quantity, const std::string& stated) {
  const auto unit = stated == "auto" ? headingOf(column, quantity).unit : stated;
  return !column.isTime && isAmong(unit, {"", "frame", "px"});
}

}  // namespace

Track simulatedTrack(const walks::Bead& bead, const Inputs& inputs) {
  constexpr int kFrames = 2000;
  constexpr double kFrameTime = 0.1;
  constexpr double kShareLost = 0.05;
  const double deviation = std::sqrt(2 * bead.diffusion() * kFrameTime);
  const double noise = inputs.settings.number("position_noise");
  const double drift = inputs.settings.number("drift");
  Random random(inputs.seed, 0);
  Track track;
  double x = 0;
  double y = 0;
  for (int frame = 0; frame < kFrames; ++frame) {
    const walks::TrackPoint seen{frame * kFrameTime,
                                 {x + noise * random.normal(), y + noise * random.normal(), 0}};
    if (random.uniform() >= kShareLost) track.points.push_back(seen);
    x += drift * kFrameTime + deviation * random.normal();
    y += deviation * random.normal();
  }
  return track;
}

Track loadedTrack(const Table& table, const Settings& settings) {
  Track track{.axisNames = {}};
  auto& notices = track.notices;
  const auto& time = timeColumn(table, settings);
  auto positions = positionColumns(table, time, settings, notices);
  auto needed = positions;
  needed.push_back(&time);
  track.rows = usableRows(table, needed, settings, notices);
  checkSize(track.rows);
  refuseSeveralParticles(table, track.rows);
  dropConstant(positions, track.rows, notices);
  putInOrder(track.rows, time, positions, notices);
  dropFrozen(track.rows, positions, notices);
  checkSize(track.rows);
  readPoints(track, time, positions, settings);

  if (settings.text("time").empty() || settings.names("positions").empty()) {
    Names names;
    for (const auto* column : positions) names.push_back(quoted(column->name));
    noteGuessedColumns(
        table, quoted(time.name) + " is the time, with positions in " + formatList(names), notices);
  }
  track.hints = {
      {.key = "time", .chosen = time.name},
      {.key = "positions", .chosen = namesOf(positions)},
      {.key = "frame_rate", .idle = !takesCamera(time, Quantity::Time, settings.text("time_unit"))},
      {.key = "pixel_size",
       .idle = !takesCamera(*positions[0], Quantity::Length, settings.text("length_unit"))}};
  return track;
}

}  // namespace converge::random_walk

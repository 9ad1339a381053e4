#include "labs/sampling/random-walk/track_units.h"

#include <algorithm>
#include <cctype>
#include <span>
#include <string_view>

#include "lab/column_names.h"
#include "lab/wording.h"

namespace converge::random_walk {
namespace {

struct Unit {
  std::string_view id;
  // In seconds or µm. Zero where the camera sets it.
  double size;
  // Each between spaces, in the singular.
  std::string_view spellings;
};

constexpr Unit kTimeUnits[] = {{"s", 1, " s sec second seconde "},
                               {"ms", 1e-3, " ms msec millisecond "},
                               {"us", 1e-6, " us µs μs microsecond "},
                               {"min", 60, " min minute "},
                               {"h", 3600, " h hr hour "},
                               {"frame", 0, " frame slice "}};
constexpr Unit kLengthUnits[] = {{"m", 1e6, " m metre meter "},
                                 {"cm", 1e4, " cm centimetre centimeter "},
                                 {"mm", 1e3, " mm millimetre millimeter "},
                                 {"um", 1, " um µm μm micron micrometre micrometer "},
                                 {"nm", 1e-3, " nm nanometre nanometer "},
                                 {"px", 0, " px pix pixel "}};

const Unit* unitSpelt(const std::string& word, Quantity quantity) {
  const auto units = quantity == Quantity::Time ? std::span(kTimeUnits) : std::span(kLengthUnits);
  const auto singular =
      word.size() > 3 && word.ends_with('s') ? word.substr(0, word.size() - 1) : word;
  const auto found = std::ranges::find_if(units, [&](const Unit& unit) {
    return unit.spellings.find(" " + singular + " ") != std::string_view::npos;
  });
  return found == units.end() ? nullptr : &*found;
}

// In lower case. A minus or a caret stays in its word, so that "10^-6 m" is not read as metres.
Names wordsOf(const std::string& text) {
  Names words(1);
  for (const unsigned char letter : text) {
    if (std::string_view(" _./,()[]{}").find(static_cast<char>(letter)) == std::string_view::npos) {
      words.back() += static_cast<char>(std::tolower(letter));
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

// "(0.1 µm)" and "(10^-6 m)" are not the units that they end in.
bool isMultiplier(const std::string& word) {
  return std::isdigit(static_cast<unsigned char>(word.front())) || word.starts_with("×") ||
         word.starts_with("x10");
}

}  // namespace

Heading headingOf(const Column& column, Quantity quantity) {
  auto words = wordsOf(column.title());
  // "Frame number" and "Slice n°" count frames.
  if (words.size() == 2 &&
      std::string_view(" number no nr n° # index ").find(" " + words[1] + " ") !=
          std::string_view::npos) {
    words.pop_back();
  }
  Heading heading;
  const auto* unit = words.empty() ? nullptr : unitSpelt(words.back(), quantity);
  // A lone letter, such as "m" or "h", is a name and not a unit.
  if (unit && (words.size() > 1 || words[0].size() > 1)) {
    words.pop_back();
    if (words.empty() || isUnnamed({.name = column.name}) || !isMultiplier(words.back())) {
      heading.unit = unit->id;
    }
    if (!words.empty() && words.back() == "in") words.pop_back();
  }
  for (const auto& word : words) {
    if (isMultiplier(word)) break;
    heading.stem += word;
  }
  return heading;
}

Scale scaleOf(const Column& column, Quantity quantity, const Settings& settings, Notices& notices) {
  const bool isTime = quantity == Quantity::Time;
  const auto& stated = settings.text(isTime ? "time_unit" : "length_unit");
  const double camera = settings.number(isTime ? "frame_rate" : "pixel_size");
  const std::string cameraUnit = isTime ? "frame" : "px";
  const auto named = column.isTime ? "s" : headingOf(column, quantity).unit;
  auto id = stated == "auto" ? named : stated;
  if (id.empty() && camera > 0) id = cameraUnit;
  if (!named.empty() && id != named) {
    notices.push_back({"unit-overridden",
                       quoted(column.title()) + " is read in " + id +
                           " as you state, though the "
                           "file gives it in " +
                           named + ".",
                       true});
  }
  if (id.empty()) return {.unit = isTime ? "time unit" : "unit"};
  if (id == cameraUnit && camera == 0) return {.unit = id};
  const double size = id != cameraUnit ? unitSpelt(id, quantity)->size
                      : isTime         ? 1 / camera
                                       : camera;
  return {size, isTime ? "s" : "µm", true};
}

}  // namespace converge::random_walk

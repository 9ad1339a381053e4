#include <algorithm>
#include <cctype>
#include <cmath>
#include <map>
#include <utility>

#include "lab/wording.h"
#include "labs/inference/hypothesis-tests/samples.h"
#include "labs/shared/column_kinds.h"
#include "numerics/probability/correlation.h"
#include "numerics/statistics/distributions.h"

namespace converge::hypothesis_tests {
namespace {

// Nothing unless each subject comes at most once in a group, and most come in both.
std::optional<TwoSamples> inStepBy(const Column& subjects, const TwoSamples& groups) {
  TwoSamples matched{Sample{groups[0].name}, Sample{groups[1].name}};
  std::map<std::string, std::pair<std::size_t, std::size_t>> placeAndGroup;
  std::size_t pairs = 0;
  for (std::size_t group = 0; group < 2; ++group) {
    for (std::size_t i = 0; i < groups[group].rows.size(); ++i) {
      const auto row = groups[group].rows[i];
      if (subjects.isMissing(row)) return {};
      const auto [found, isNew] =
          placeAndGroup.try_emplace(subjects.text(row), placeAndGroup.size(), group);
      auto& [place, lastGroup] = found->second;
      if (isNew) {
        for (auto& sample : matched) {
          sample.values.push_back(NAN);
          sample.rows.push_back(row);
        }
      } else {
        if (std::exchange(lastGroup, group) == group) return {};
        ++pairs;
      }
      matched[group].values[place] = groups[group].values[i];
    }
  }
  if (2 * pairs <= placeAndGroup.size()) return {};
  return matched;
}

std::size_t lengthOf(const Numbers& values) {
  auto length = values.size();
  while (length > 0 && std::isnan(values[length - 1])) --length;
  return length;
}

bool isInOrder(const Numbers& values) {
  return std::ranges::is_sorted(values) || std::ranges::is_sorted(values, std::greater{});
}

}  // namespace

std::string inLowerCase(std::string text) {
  for (char& letter : text) {
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  return text;
}

bool namesOccasions(const std::string& first, const std::string& second) {
  const auto [a, b] = std::pair{inLowerCase(first), inLowerCase(second)};
  // The two names differ in just that word.
  const auto turnsInto = [](std::string from, const std::string& to, const std::string& early,
                            const char* late) {
    const auto place = from.rfind(early);
    if (place == std::string::npos) return false;
    return std::string(from).replace(place, early.size(), late) == to ||
           from.replace(from.find(early), early.size(), late) == to;
  };
  constexpr std::pair<const char*, const char*> kWords[] = {
      {"before", "after"}, {"pre", "post"}, {"initial", "final"}};
  return std::ranges::any_of(kWords, [&](const auto& words) {
    return turnsInto(a, b, words.first, words.second) || turnsInto(b, a, words.first, words.second);
  });
}

std::optional<Matching> matchSubjects(const Table& table, const Picked& picked,
                                      const TwoSamples& groups) {
  for (const auto& column : table.columns) {
    if (&column == picked.x || &column == picked.y) continue;
    if (!column.isText() && !couldBeCounts(column)) continue;
    auto matched = inStepBy(column, groups);
    // Any whole numbers may name subjects, if not one of them lacks its partner.
    const bool complete = matched && matched->front().rows.size() == groups[0].rows.size() &&
                          groups[0].rows.size() == groups[1].rows.size();
    if (matched && (complete || column.isText() || identifiesRows(column))) {
      return Matching{&column, std::move(*matched)};
    }
  }
  return {};
}

std::string signOfPairing(const TwoSamples& samples) {
  const auto& [x, y] = samples;
  // A subject or two may be missing at the end, but lists of other lengths are not pairs.
  const auto [shorter, longer] = std::minmax({lengthOf(x.values), lengthOf(y.values)});
  if (5 * shorter < 4 * longer) return "";
  if (namesOccasions(x.name, y.name)) return "they are named as two occasions";
  Numbers first, second;
  for (std::size_t i = 0; i < shorter; ++i) {
    if (std::isnan(x.values[i]) || std::isnan(y.values[i])) continue;
    first.push_back(x.values[i]);
    second.push_back(y.values[i]);
  }
  // Any two sorted lists rise together.
  if (first.size() < 5 || (isInOrder(first) && isInOrder(second))) return "";
  const double r = probability::correlationOf(first, second).value;
  const auto degrees = static_cast<double>(first.size() - 2);
  const bool beyondChance =
      r > 0.999 ||
      (r > 0 && studentUpperTail(r * std::sqrt(degrees / (1 - r * r)), degrees) < 2e-3);
  return beyondChance ? "they rise and fall together, with a correlation of " + formatNumber(r, 2)
                      : "";
}

}  // namespace converge::hypothesis_tests

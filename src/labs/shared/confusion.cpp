#include "labs/shared/confusion.h"

#include <algorithm>
#include <utility>

#include "lab/wording.h"

namespace converge {
namespace {

constexpr std::size_t kMostClassesWithCounts = 12;
// A full cell is pale enough for its count to be read.
constexpr Interval kShades = {0, 3};

}  // namespace

Confusion::Confusion(Names actual, Names predicted)
    : actual_(std::move(actual)),
      predicted_(std::move(predicted)),
      counts_(actual_.size() * predicted_.size()) {}

Figure Confusion::figure(std::string title, std::string predictedLabel) const {
  const int width = static_cast<int>(predicted_.size());
  const int height = static_cast<int>(actual_.size());
  Image shares{.width = width,
               .height = height,
               .x = {-0.5, width - 0.5},
               .y = {height - 0.5, -0.5},  // a named axis runs downwards
               .range = kShades};
  Text counts;
  const bool roomy = std::max(actual_.size(), predicted_.size()) <= kMostClassesWithCounts;
  for (int row = 0; row < height; ++row) {
    double total = 0;
    for (int column = 0; column < width; ++column) total += count(row, column);
    for (int column = 0; column < width; ++column) {
      shares.values.push_back(static_cast<float>(count(row, column) / std::max(total, 1.0)));
      if (!roomy || (count(row, column) == 0 && width > 4)) continue;
      counts.x.push_back(column);
      counts.y.push_back(row);
      counts.texts.push_back(formatCount(static_cast<std::size_t>(count(row, column))));
    }
  }
  return {.id = "confusion",
          .title = std::move(title),
          .description =
              "How many rows of each true class went where. A cell is shaded by its "
              "share of its true class.",
          .x = {.label = std::move(predictedLabel), .categories = predicted_},
          .y = {.label = "true class", .categories = actual_},
          .layers = {{"", std::move(shares)}, {"", std::move(counts), {.ink = Ink::Text}}}};
}

ResultTable Confusion::table(std::string title) const {
  ResultTable table{"confusion", std::move(title), {{"actual", "True class", actual_}}};
  for (std::size_t column = 0; column < predicted_.size(); ++column) {
    Numbers counts(actual_.size());
    for (std::size_t row = 0; row < counts.size(); ++row) counts[row] = count(row, column);
    table.columns.push_back(
        {"predicted_" + std::to_string(column + 1), "as " + predicted_[column], std::move(counts)});
  }
  return table;
}

}  // namespace converge

#include "numerics/counting/selections.h"

#include <utility>

#include "labs/foundations/counting/topics.h"
#include "labs/shared/exact_counts.h"
#include "labs/shared/still_lab.h"

namespace converge::counting {
namespace {

constexpr int kMostDrawnBalls = 200;
constexpr int kMostBallsInLine = 12;
constexpr std::size_t kMostListed = 1000;

class Selections : public StillLab<Selections> {
 public:
  explicit Selections(const Settings& settings)
      : n_(settings.integer("n")),
        k_(settings.integer("k")),
        ordered_(settings.flag("ordered")),
        permutations_(permutations(n_, k_)),
        orders_(factorial(k_)),
        combinations_(permutations_ / orders_) {}

  void update(const Settings& settings) override { *this = Selections(settings); }

  Report report() const override {
    Report report{.sentence = sentence(), .hints = {{.key = "k", .max = std::max(n_, 1)}}};
    addCounts(report, counts());
    return report;
  }

  std::vector<Figure> figures() const override { return {ballsFigure(), growthFigure()}; }

  std::vector<ResultTable> tables(std::size_t maxRows) const override {
    Names lines;
    for (const auto& selection :
         firstSelections(n_, k_, ordered_, std::min(maxRows, kMostListed))) {
      std::string line;
      for (const int member : selection)
        line += (line.empty() ? "" : ", ") + std::to_string(member);
      lines.push_back(ordered_ ? "(" + line + ")" : "{" + line + "}");
    }
    return {countsTable(counts()),
            {"selections",
             heading(kMostListed),
             {{"selection", "Selection", std::move(lines)}},
             static_cast<std::size_t>(std::min<double>(total().rounded(), kMostListed))}};
  }

  Values act(const Action& action) const override {
    return {{"k", nearestWhole(spotOf(action).x, 0, n_)}};
  }

 private:
  const BigInteger& total() const { return ordered_ ? permutations_ : combinations_; }

  std::string heading(std::size_t shown) const {
    const std::string kind = ordered_ ? "permutation" : "combination";
    if (total().rounded() > static_cast<double>(shown))
      return "The first " + formatCount(shown, kind);
    return k_ > n_ ? "No " + kind + "s" : "Every " + kind;
  }

  ExactCounts counts() const {
    return {{"permutations", "Permutations " + called("P", n_, k_), permutations_,
             "Selections in which the order matters."},
            {"combinations", "Combinations " + called("C", n_, k_), combinations_,
             "Selections in which it does not."},
            {"orders", "Orders k!", orders_, "The rearrangements of one selection."},
            {"factorial", "Factorial n!", factorial(n_), "The orders of all n things."},
            {"sequences", "Sequences nᵏ", BigInteger(n_).power(k_),
             "Ordered selections in which a thing may come again."}};
  }

  std::string sentence() const {
    const auto task = std::to_string(k_) + " of " + formatCount(n_, "thing");
    if (k_ > n_) return "There is no way to choose " + task + ".";
    return "To choose " + task + ", the number of ways is " + formatExact(permutations_) +
           " if order matters, and " + formatExact(combinations_) + " if not.";
  }

  // The orders of one combination stand in a line, where they fit.
  int selectionsInLine(int count, int balls) const {
    const int even = nearestWhole(std::sqrt(1.5 * count / (balls + 0.8)), 1, count);
    const int orders = ordered_ && k_ <= 3 ? static_cast<int>(orders_.rounded()) : 1;
    return orders * std::max(1, even / orders);
  }

  Figure ballsFigure() const {
    // Early selections differ only at their ends, so a long one is cut at its start.
    const int balls = std::min(k_, kMostBallsInLine);
    const int most = 6 * (kMostDrawnBalls / std::max(balls, 2) / 6);
    const auto list = firstSelections(n_, k_, ordered_, most);
    const int count = std::max(1, static_cast<int>(list.size()));
    const int across = selectionsInLine(count, balls);
    std::vector<Circles> discs(kSeriesCount);
    Text labels;
    const auto write = [&](double x, double y, std::string text) {
      append(labels, x, y);
      labels.texts.push_back(std::move(text));
    };
    const double pitch = balls + (balls < k_ ? 1.8 : 0.8);
    for (int index = 0; index < std::ssize(list); ++index) {
      const int line = index / across;
      const int column = index % across;
      const double left = pitch * column + (balls < k_ ? 1 : 0);
      if (balls < k_) write(left - 1, -1.25 * line, "…");
      for (int ball = 0; ball < balls; ++ball) {
        const int member = list[index][k_ - balls + ball];
        Circles& alike = discs[(member - 1) % kSeriesCount];
        append(alike, left + ball, -1.25 * line);
        alike.radii.push_back(0.48);
        write(left + ball, -1.25 * line, std::to_string(member));
      }
    }
    if (k_ == 0) write(0, 0, "There is one way to choose nothing.");
    if (k_ > n_) write(0, 0, "There are too few things.");
    const double width = labels.x.size() > 1 ? pitch * across - 1.8 : 0;
    const double height = 1.25 * std::floor((count - 1.0) / across);
    const double halfWidth = std::max(width / 2 + 0.7, 5.0);
    Figure figure{
        .id = "selections",
        .title = heading(most),
        .description = "Each group of balls is one way to choose k of the numbers 1 to n.",
        .projection = Projection::Bare,
        .equalScales = true,
        .x = {.range = Interval{width / 2 - halfWidth, width / 2 + halfWidth}},
        .y = {.range = Interval{-height - 0.7, 0.7}}};
    for (std::size_t colour = 0; colour < discs.size(); ++colour) {
      figure.layers.push_back({"", discs[colour], {.ink = seriesInk(colour), .opacity = 0.45F}});
    }
    figure.layers.push_back({"", std::move(labels), {Ink::Text}});
    return figure;
  }

  Figure growthFigure() const {
    Line ordered{{0}, {0}};
    Line unordered = ordered;
    Line bound = ordered;
    for (int k = 1; k <= n_; ++k) {
      append(ordered, k, ordered.y.back() + std::log10(n_ - k + 1));
      append(unordered, k, unordered.y.back() + std::log10((n_ - k + 1.0) / k));
      append(bound, k, k * std::log10(n_));
    }
    const int k = std::min(k_, n_);
    const Handle chosen{ordered.x[k], (ordered_ ? ordered : unordered).y[k], "k", "k"};
    return {.id = "growth",
            .title = "How the counts grow with k",
            .description =
                "The logarithm is about the number of digits. Permutations grow to n!, while "
                "combinations peak half way, since choosing k leaves out n − k.",
            .hint = "Drag k.",
            .x = {.label = "chosen k", .integer = true},
            .y = {.label = "log₁₀ of the count"},
            .layers = {{"bound nᵏ", bound, kTheory},
                       {"P(n, k)", ordered},
                       {"C(n, k)", unordered, {Ink::Green}},
                       {"", chosen, {Ink::Orange}}}};
  }

  int n_, k_;
  bool ordered_;
  BigInteger permutations_, orders_, combinations_;
};

}  // namespace

std::unique_ptr<Lab> startSelections(const Settings& settings) {
  return std::make_unique<Selections>(settings);
}

}  // namespace converge::counting

#include <numbers>
#include <utility>

#include "labs/foundations/counting/topics.h"
#include "labs/shared/catch_up.h"
#include "labs/shared/exact_counts.h"
#include "labs/shared/graphed_function.h"
#include "numerics/counting/selections.h"

namespace converge::counting {
namespace {

constexpr int kMostWrittenRows = 14;
constexpr int kMostRoundRows = 48;
constexpr double kRowHeight = std::numbers::sqrt3 / 2;

Spot spotInTriangle(int n, int k) { return {k - n / 2.0, -kRowHeight * n}; }

void addDisc(Circles& discs, int n, int k) {
  const auto [x, y] = spotInTriangle(n, k);
  append(discs, x, y);
  discs.radii.push_back(0.48);
}

class Pascal : public CopyableLab<Pascal> {
 public:
  explicit Pascal(const Settings& settings)
      : n_(settings.integer("row")),
        k_(settings.integer("entry")),
        last_(std::max(n_, settings.integer("rows"))),
        divisor_(settings.integer("divisor")),
        stretched_(n_ > settings.integer("rows")),
        rows_{std::make_shared<const PascalRow>(PascalRow{BigInteger(1)})} {}

  void step() override {
    rows_.push_back(std::make_shared<const PascalRow>(rowBelow(*rows_.back())));
  }
  void update(const Settings& settings) override { *this = caughtUp(Pascal(settings), *this); }
  int progress() const { return static_cast<int>(rows_.size()) - 1; }
  Status status() const override { return progress() < last_ ? Status::Running : Status::Finished; }
  double pace() const override { return std::max(2.0, last_ / 8.0); }

  Report report() const override {
    Report report{.sentence = sentence(), .hints = {{.key = "entry", .max = std::max(n_, 1)}}};
    addCounts(report, counts());
    if (stretched_) {
      report.notices.push_back({"rows-extended", "The triangle goes on to the chosen row, " +
                                                     std::to_string(n_) +
                                                     ". For fewer rows, lower n too."});
    }
    if (reached()) {
      report.metrics.push_back(
          {"digits", "Digits", 1.0 * entry(n_, k_).text().size(), "Of the chosen entry."});
    }
    return report;
  }

  std::vector<Figure> figures() const override { return {triangleFigure(), rowFigure()}; }

  std::vector<ResultTable> tables(std::size_t) const override {
    Numbers places;
    Names entries;
    for (const auto& entry : *rows_[shownRow()]) {
      places.push_back(static_cast<double>(places.size()));
      entries.push_back(entry.text());
    }
    return {countsTable(counts()),
            {"row",
             "Row " + std::to_string(shownRow()),
             {{"k", "k", std::move(places)}, {"entry", "C(n, k)", std::move(entries)}}}};
  }

  Values act(const Action& action) const override {
    const auto [x, y] = spotOf(action);
    if (action.name == "entry") return {{"entry", nearestWhole(x, 0, n_)}};
    const int n = nearestWhole(-y / kRowHeight, 0, last_);
    return {{"rows", std::max(last_, 1)}, {"row", n}, {"entry", nearestWhole(x + n / 2.0, 0, n)}};
  }

 private:
  bool reached() const { return progress() >= n_; }
  int shownRow() const { return std::min(n_, progress()); }
  BigInteger entry(int n, int k) const { return k >= 0 && k <= n ? (*rows_[n])[k] : 0; }

  ExactCounts counts() const {
    if (!reached()) return {};
    BigInteger sum;
    for (const auto& term : *rows_[n_]) sum += term;
    return {{"entry", "Entry " + called("C", n_, k_), entry(n_, k_), "Found by adding alone."},
            {"exact_entry", "n!/(k! (n − k)!)", combinations(n_, k_), "The same, by formula."},
            {"row_sum", "Sum of the row", sum, "All the subsets of n things."},
            {"exact_row_sum", "2ⁿ", BigInteger(2).power(n_), "The binomial theorem for (1 + 1)ⁿ."}};
  }

  std::string sentence() const {
    if (!reached()) {
      return "Each entry of row " + std::to_string(progress()) + " is the sum of the two above it.";
    }
    const auto name = called("C", n_, k_);
    if (k_ > n_) return name + " is 0: row n ends at k = n.";
    if (k_ == 0 || k_ == n_) return name + " is 1, as is every entry on the two sides.";
    return name + " is " + formatExact(entry(n_, k_)) + ", the sum of " +
           formatExact(entry(n_ - 1, k_ - 1)) + " and " + formatExact(entry(n_ - 1, k_)) +
           " above it.";
  }

  // Remainders add as the entries do.
  template <class Visit>
  void visitEntries(Visit visit) const {
    std::vector<int> remainders;
    for (int n = 0; n <= progress(); ++n) {
      remainders.push_back(n == 0 ? 1 : 0);
      for (int k = n; k > 0; --k) remainders[k] = (remainders[k] + remainders[k - 1]) % divisor_;
      for (int k = 0; k <= n; ++k) visit(n, k, remainders[k] == 0);
    }
  }

  std::vector<Layer> discLayers() const {
    Circles multiples, others, parents;
    Text entries;
    visitEntries([&](int n, int k, bool multiple) {
      const bool parent = reached() && n == n_ - 1 && (k == k_ || k == k_ - 1);
      addDisc(parent ? parents : multiple ? multiples : others, n, k);
      if (last_ > kMostWrittenRows) return;
      append(entries, spotInTriangle(n, k).x, spotInTriangle(n, k).y);
      entries.texts.push_back(entry(n, k).text());
    });
    const auto multiple = "a multiple of " + std::to_string(divisor_);
    return {{"not " + multiple, others, {.opacity = last_ > kMostWrittenRows ? 0.9F : 0.35F}},
            {multiple, multiples, {.ink = Ink::Muted, .opacity = 0.12F}},
            {"the two above", parents, {.ink = Ink::Orange, .opacity = 0.55F}},
            {"", entries, {Ink::Text}}};
  }

  // An entry is two pixels wide, so that rows can be staggered.
  std::vector<Layer> pixelLayers() const {
    Image picture{.width = 2 * (last_ + 1),
                  .height = last_ + 1,
                  .x = {-(last_ + 1) / 2.0, (last_ + 1) / 2.0},
                  .y = {-kRowHeight * (last_ + 0.5), kRowHeight / 2},
                  .colormap = Colormap::Series};
    picture.series.assign(std::size_t{1} * picture.width * picture.height, kNoSeries);
    visitEntries([&](int n, int k, bool multiple) {
      const int pixel = n * picture.width + last_ - n + 2 * k;
      if (!multiple) picture.series[pixel] = picture.series[pixel + 1] = 0;
    });
    return {{"", std::move(picture)}};
  }

  Figure triangleFigure() const {
    const double margin = 0.6 + last_ / 60.0;
    Figure figure{
        .id = "triangle",
        .title = "Pascal's triangle",
        .description = "Row n holds C(n, k) for k from 0 to n. Blue entries are not multiples of " +
                       std::to_string(divisor_) + ".",
        .hint = "Click an entry to choose it.",
        .projection = Projection::Bare,
        .equalScales = true,
        .x = {.range = Interval{-last_ / 2.0 - margin, last_ / 2.0 + margin}},
        .y = {.range = Interval{-kRowHeight * last_ - margin, margin}},
        .layers = last_ > kMostRoundRows ? pixelLayers() : discLayers(),
        .tapAction = "choose"};
    Line ring;
    const auto [x, y] = spotInTriangle(n_, k_);
    for (int corner = 0; corner <= 32 && k_ <= n_ && reached(); ++corner) {
      const double turn = std::numbers::pi * corner / 16;
      const double radius = std::max(0.5, last_ / 70.0);
      append(ring, x + radius * std::cos(turn), y + radius * std::sin(turn));
    }
    figure.layers.push_back({"", std::move(ring), {.ink = Ink::Orange, .width = 3}});
    return figure;
  }

  Figure rowFigure() const {
    const int n = shownRow();
    const auto shareAt = [&](int k) { return std::ldexp(entry(n, k).rounded(), -n); };
    Bars shares;
    for (int k = 0; k <= n; ++k) {
      shares.position.push_back(k);
      shares.length.push_back(shareAt(k));
    }
    const Graphed bell = [&](double k) {
      return std::exp(-2 * std::pow(k - n / 2.0, 2) / n) / std::sqrt(std::numbers::pi * n / 2);
    };
    const double chosen = std::min(k_, n);
    return {
        .id = "row",
        .title = "Row " + std::to_string(n) + ", as shares of its sum",
        .description =
            "C(n, k)/2ⁿ is the chance of k heads in n tosses. It approaches the normal curve "
            "of mean n/2 and variance n/4.",
        .hint = "Drag k.",
        .x = {.label = "entry k", .integer = true},
        .y = {.label = "C(n, k)/2ⁿ"},
        .layers = {{"row", std::move(shares), {.opacity = 0.6F}},
                   {"normal curve", graphOf(bell, {-0.5, n + 0.5}), kTheory},
                   {"", Handle{chosen, shareAt(std::min(k_, n)), "entry", "k"}, {Ink::Orange}}}};
  }

  int n_, k_, last_, divisor_;
  bool stretched_;
  std::vector<std::shared_ptr<const PascalRow>> rows_;
};

}  // namespace

std::unique_ptr<Lab> startPascal(const Settings& settings) {
  return std::make_unique<Pascal>(settings);
}

}  // namespace converge::counting

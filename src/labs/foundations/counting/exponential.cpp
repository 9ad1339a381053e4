#include <utility>

#include "labs/foundations/counting/topics.h"
#include "labs/shared/catch_up.h"
#include "labs/shared/exact_counts.h"
#include "labs/shared/graphed_function.h"
#include "numerics/counting/limits.h"

namespace converge::counting {
namespace {

class Exponential : public CopyableLab<Exponential> {
 public:
  explicit Exponential(const Settings& settings)
      : x_(settings.number("rate")),
        last_(settings.number("periods")),
        asWritten_(settings.flag("as_written")) {}

  // Every n up to 10, and then ten in each decade, to two digits.
  void step() override {
    const double n = progress();
    const double unit = std::pow(10, std::floor(std::log10(1.26 * n)) - 1);
    const double decade = std::pow(10, std::floor(std::log10(n + 0.5)) + 1);
    ns_.push_back(std::min({n < 10 ? n + 1 : unit * std::round(1.26 * n / unit), decade, last_}));
  }
  void update(const Settings& settings) override { *this = caughtUp(Exponential(settings), *this); }
  double progress() const { return ns_.back(); }
  Status status() const override { return progress() < last_ ? Status::Running : Status::Finished; }
  double pace() const override { return progress() < 10 ? 2.5 : 2 + 1.3 * std::log10(last_); }

  Report report() const override {
    const double n = progress();
    const double value = compounded(x_, n);
    const double written = compoundedAsWritten(x_, n);
    Report report{
        "At n = " + formatExact(static_cast<std::int64_t>(n)) + ", (1 + x/n)ⁿ is " +
            formatNumber(value, 10) + ", and exp x is " + formatNumber(std::exp(x_), 10) + ".",
        {{"n", "Periods n", n, "How often the interest is added."},
         {"value", "(1 + x/n)ⁿ", value, "Computed so that no digits are lost."},
         {"exact_value", "Limit exp x", std::exp(x_), "Interest added continuously."},
         {"gap", "Gap", compoundingError(x_, n), "The value minus its limit."},
         {"predicted_gap", "−x² exp(x)/(2n)", predictedGap(n), "The gap for n well above x²."},
         {"as_written",
          "As written",
          written,
          "What a program gets by rounding 1 + x/n and then raising it to the power n.",
          {},
          false,
          !asWritten_}}};
    if (asWritten_ &&
        std::abs(written - value) > std::abs(compoundingError(x_, n)) + 1e-12 * std::abs(value)) {
      report.notices.push_back(
          {"rounding",
           "Computed as written, the result is " + formatNumber(written, 10) +
               ": 1 + x/n keeps only 16 digits, and the power multiplies its error by n.",
           true});
    }
    return report;
  }

  std::vector<Figure> figures() const override {
    if (asWritten_) return {gapFigure(), valueFigure(), curveFigure()};
    return {curveFigure(), gapFigure(), valueFigure()};
  }

  std::vector<ResultTable> tables(std::size_t) const override {
    ResultTable table{
        "sequence",
        "The sequence",
        {{"n", "n", ns_},
         {"value", "(1 + x/n)ⁿ", along([&](double n) { return compounded(x_, n); }).y},
         {"gap", "Gap", along([&](double n) { return compoundingError(x_, n); }).y}}};
    if (asWritten_) table.columns.push_back({"as_written", "As written", writtenValues().y});
    return {std::move(table)};
  }

  Values act(const Action& action) const override {
    return {
        {"rate", std::clamp(std::round(100 * spotOf(action).x) / 100, -kWidestRate, kWidestRate)}};
  }

 private:
  double predictedGap(double n) const { return -x_ * x_ * std::exp(x_) / (2 * n); }

  Line along(const Graphed& quantity) const {
    Line line;
    for (const double n : ns_) append(line, n, quantity(n));
    return line;
  }
  Line writtenValues() const {
    return along([&](double n) { return compoundedAsWritten(x_, n); });
  }
  Axis periodsAxis() const {
    return {"periods n", Interval{0.8, 1.3 * std::max(last_, 10.0)}, true};
  }

  Figure curveFigure() const {
    const Interval over{std::min(-4.0, std::floor(x_) - 1), std::max(3.0, std::ceil(x_) + 1)};
    const double top = std::exp(over.high - 0.5);
    const auto curve = [&](double n) {
      return graphOf([=](double x) { return compounded(x, n); }, over);
    };
    Line earlier;
    for (int n = 1; n < std::min(progress(), 100.0); n *= 2) {
      const auto piece = curve(n);
      for (std::size_t i = 0; i < piece.x.size(); ++i) append(earlier, piece.x[i], piece.y[i]);
      append(earlier, NAN, NAN);
    }
    const Interval heights{-top / 4, top};
    const double height = std::clamp(compounded(x_, progress()), heights.low, heights.high);
    return {
        .id = "curves",
        .title = "Polynomials close in on exp x",
        .description = "(1 + x/n)ⁿ as a function of x, with its earlier shapes at n = 1, 2, 4 …",
        .hint = "Drag x.",
        .x = {"rate x", over},
        .y = {"growth", heights},
        .layers = {{"n = 1, 2, 4 …", std::move(earlier), {Ink::Muted, 1, 0.6F}},
                   {"(1 + x/n)ⁿ", curve(progress()), {.width = 2.5, .glide = true}},
                   {"exp x", graphOf([](double x) { return std::exp(x); }, over), kTheory},
                   {"", Handle{x_, height, "rate", "x"}, {Ink::Orange}}}};
  }

  Figure gapFigure() const {
    Figure figure{
        .id = "gap",
        .title = "The gap to the limit",
        .description = "Ten times as many periods give one more correct digit.",
        .x = periodsAxis(),
        .y = {.label = "size of the gap", .log = true},
        .layers = {{"gap", along([&](double n) { return std::abs(compoundingError(x_, n)); })},
                   {"x² exp(x)/(2n)", along([&](double n) { return -predictedGap(n); }), kTheory}}};
    if (!asWritten_) return figure;
    auto gaps = writtenValues();
    for (double& value : gaps.y) value = std::abs(value - std::exp(x_));
    figure.layers.push_back({"as written", std::move(gaps), {Ink::Orange}});
    return figure;
  }

  Figure valueFigure() const {
    Figure figure{.id = "values",
                  .title = "The sequence",
                  .description = "(1 + x/n)ⁿ rises to exp x, once n is past −x.",
                  .x = periodsAxis(),
                  .y = {.label = "(1 + x/n)ⁿ"},
                  .layers = {{"value", along([&](double n) { return compounded(x_, n); })},
                             {"exp x", Rule{std::exp(x_)}, kTheory}}};
    if (asWritten_) figure.layers.push_back({"as written", writtenValues(), {Ink::Orange, 1.5}});
    return figure;
  }

  double x_, last_;
  bool asWritten_;
  Numbers ns_ = {1};
};

}  // namespace

std::unique_ptr<Lab> startExponential(const Settings& settings) {
  return std::make_unique<Exponential>(settings);
}

}  // namespace converge::counting

#include <utility>

#include "labs/foundations/counting/topics.h"
#include "labs/shared/catch_up.h"
#include "labs/shared/exact_counts.h"
#include "numerics/counting/decimal.h"
#include "numerics/counting/selections.h"

namespace converge::counting {
namespace {

Decimal typedNumber(const Settings& settings, const std::string& key) {
  if (auto number = Decimal::typed(settings.number(key))) return std::move(*number);
  throw InputError(key + " is expanded exactly, so it can have at most " +
                   formatCount(Decimal::kMostTypedPlaces, "decimal place") + ".");
}

std::string formatDecimal(const Decimal& number) {
  if (const auto whole = number.whole()) return formatExact(*whole);
  auto text = number.text();
  const std::string sign = std::erase(text, '-') > 0 ? "−" : "";
  if (text.size() <= 16) return sign + text;
  // As in 0.000…01, which is exactly a power of ten.
  const bool isShort = text.size() - text.find_first_not_of("0.") <= 6;
  return (isShort ? "" : "about ") + sign +
         formatFromLog10(number.digits.log10() - number.places, 6);
}

// C(n, k) aⁿ⁻ᵏ xᵏ, and the sum as far as it.
struct Term {
  std::string coefficient, value, sum;
  double roundedValue, roundedSum;
};

class Binomial : public CopyableLab<Binomial> {
 public:
  explicit Binomial(const Settings& settings)
      : n_(settings.integer("degree")),
        a_(typedNumber(settings, "a")),
        x_(typedNumber(settings, "x")),
        power_((a_ + x_).power(n_)) {
    addTerm();
  }

  void step() override { addTerm(); }
  void update(const Settings& settings) override { *this = caughtUp(Binomial(settings), *this); }
  int progress() const { return static_cast<int>(terms_.size()) - 1; }
  Status status() const override { return progress() < n_ ? Status::Running : Status::Finished; }
  double pace() const override { return std::max(1.5, n_ / 7.0); }

  Report report() const override {
    Report report{.sentence = sentence()};
    ExactCounts wholes;
    const auto add = [&](const char* key, const char* label, const Decimal& number,
                         const char* help) {
      if (const auto whole = number.whole()) return wholes.push_back({key, label, *whole, help});
      report.metrics.push_back({key, label, number.rounded(), help});
    };
    add("sum", "Sum of the terms", sum_, "So far, added exactly.");
    add("exact_sum", "(a + x)ⁿ", power_, "By adding first, and then multiplying.");
    addCounts(report, wholes);
    report.metrics.push_back({"floating_sum", "Sum in floating point", floatingSum_,
                              "What a program gets that keeps 16 digits of each term."});
    const bool spoilt =
        !(std::abs(floatingSum_ - sum_.rounded()) <= 1e-6 * std::abs(sum_.rounded()));
    if (std::isnan(sum_.rounded()) || std::isnan(power_.rounded())) {
      report.notices.push_back(
          {"too-small", "The result is too small for floating point. The table has every digit."});
    } else if (spoilt && status() == Status::Finished) {
      report.notices.push_back(
          {"cancellation",
           "The sum in floating point is wrong: large terms cancel, and leave their rounding "
           "errors. The exact sum is right.",
           true});
    }
    return report;
  }

  std::vector<Figure> figures() const override { return {termsFigure(), sumsFigure()}; }

  std::vector<ResultTable> tables(std::size_t) const override {
    Numbers places;
    Names coefficients, values, sums;
    for (const auto& term : terms_) {
      places.push_back(static_cast<double>(places.size()));
      coefficients.push_back(term.coefficient);
      values.push_back(term.value);
      sums.push_back(term.sum);
    }
    return {{"counts",
             "Exact values",
             {{"quantity", "Quantity", Names{"Sum of the terms", "(a + x)ⁿ"}},
              {"value", "Value", Names{terms_.back().sum, power_.text()}},
              {"key", "Key", Names{"sum", "exact_sum"}}}},
            {"terms",
             "The terms, exactly",
             {{"k", "k", std::move(places)},
              {"coefficient", "C(n, k)", std::move(coefficients)},
              {"term", "Term", std::move(values)},
              {"sum", "Sum so far", std::move(sums)}}}};
  }

 private:
  void addTerm() {
    const int k = progress() + 1;
    const auto coefficient = combinations(n_, k);
    const auto term = Decimal{coefficient} * a_.power(n_ - k) * x_.power(k);
    sum_ = sum_ + term;
    floatingSum_ +=
        coefficient.rounded() * std::pow(a_.rounded(), n_ - k) * std::pow(x_.rounded(), k);
    terms_.push_back(
        {coefficient.text(), term.text(), sum_.text(), term.rounded(), sum_.rounded()});
  }

  std::string sentence() const {
    const auto power = "(a + x)ⁿ is " + formatDecimal(power_);
    if (status() == Status::Finished) {
      return power + ", and the sum of its " + formatCount(n_ + 1, "term") + " is " +
             formatDecimal(sum_) + ".";
    }
    return "The sum up to k = " + std::to_string(progress()) + " is " + formatDecimal(sum_) +
           ", and " + power + ".";
  }

  Axis termAxis() const { return {"term k", Interval{-0.7, n_ + 0.7}, false, true}; }

  Figure termsFigure() const {
    Bars positive, negative;
    for (int k = 0; k <= progress(); ++k) {
      Bars& bars = terms_[k].roundedValue < 0 ? negative : positive;
      bars.position.push_back(k);
      bars.length.push_back(terms_[k].roundedValue);
    }
    return {
        .id = "terms",
        .title = "The terms of (a + x)ⁿ",
        .description =
            "Multiplying out takes a or x from each of n brackets. C(n, k) of the products take "
            "x just k times, and together they make term k.",
        .x = termAxis(),
        .y = {.label = "C(n, k) aⁿ⁻ᵏ xᵏ"},
        .layers = {{"", std::move(positive)}, {"", std::move(negative), {Ink::Orange}}}};
  }

  Figure sumsFigure() const {
    Line sums;
    for (int k = 0; k <= progress(); ++k) {
      append(sums, k, terms_[k].roundedSum);
    }
    return {.id = "sums",
            .title = "Their sum so far",
            .description = "With the last term, the sum arrives at the power itself.",
            .x = termAxis(),
            .y = {.label = "sum up to term k"},
            .layers = {{"sum", sums},
                       {"", Points{sums.x, sums.y}},
                       {"(a + x)ⁿ", Rule{power_.rounded()}, kTheory}}};
  }

  int n_;
  Decimal a_, x_, power_, sum_;
  double floatingSum_ = 0;
  std::vector<Term> terms_;
};

}  // namespace

std::unique_ptr<Lab> startBinomial(const Settings& settings) {
  return std::make_unique<Binomial>(settings);
}

}  // namespace converge::counting

#include "labs/foundations/calculus/exact_function.h"

#include <algorithm>
#include <array>

#include "lab/formulas.h"
#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/foundations/calculus/formula_series.h"

namespace converge::calculus_lab {
namespace {

constexpr std::size_t kMostNodes = 200;
constexpr std::array kAlongX = {1.0};
// A double has 53. The rest is for the sums and differences that are made of coefficients.
constexpr int kBitsOfCoefficients = 110;
constexpr int kBitsOfSamples = 56;

}  // namespace

double Expansion::derivative(std::size_t order) const {
  if (order >= terms.size()) return NAN;
  calculus::Precise product = terms[order];
  for (std::size_t k = 2; k <= order; ++k) product = product * static_cast<double>(k);
  return product.resolved();
}

ExactFunction::ExactFunction(const Settings& settings, std::string_view key,
                             std::size_t mostVariables)
    : function_(typedFunction(settings.text(key))) {
  const auto& variables = function_.variables();
  if (variables.size() > mostVariables) {
    throw InputError("This topic takes a function of " + formatCount(mostVariables, "variable") +
                     ", but the formula has " + formatList(variables) + ".");
  }
  if (function_.formula().nodes.size() > kMostNodes) {
    throw InputError("The formula is too long for this lab: it can have " +
                     formatCount(kMostNodes) + " numbers, names and operations.");
  }
}

ExactFunction::Side ExactFunction::oneSide(std::span<const double> at,
                                           std::span<const double> direction, int side,
                                           std::size_t length, int goodBits) const {
  const auto isGood = [&](const calculus::Precise& term) {
    return term.logSize() - term.logError() > goodBits || term.isNegligible();
  };
  const auto work = function_.formula().nodes.size() * length * length;
  Side found;
  for (const int bits : {2 * goodBits + 16, 512, 1400, 4096}) {
    if (bits == 4096 && work > 200'000) break;
    try {
      std::vector<calculus::Series> variables;
      for (std::size_t i = 0; i < at.size(); ++i) {
        variables.push_back(constantSeries(calculus::Precise::typed(at[i], bits), length));
        if (length > 1) variables[i][1] = {side * direction[i], bits};
      }
      const FormulaSeries series(function_, variables);
      found = {series.result(), series.branch(), series.isOneSided()};
    } catch (const calculus::TooFewBits&) {
      continue;
    } catch (const calculus::TooLarge&) {
      break;
    }
    if (std::ranges::all_of(found.terms, isGood)) break;
  }
  found.terms.erase(std::ranges::find_if_not(found.terms, isGood), found.terms.end());
  for (std::size_t k = 1; side < 0 && k < found.terms.size(); k += 2) {
    found.terms[k] = -found.terms[k];
  }
  return found;
}

Expansion ExactFunction::expand(std::span<const double> at, std::span<const double> direction,
                                int order) const {
  // Each power of t that a quotient cancels costs a coefficient.
  constexpr std::size_t kSpare = 12;
  const auto wanted = static_cast<std::size_t>(order) + 1;
  const auto termsOn = [&](int side, std::size_t length) {
    auto terms = oneSide(at, direction, side, length, kBitsOfCoefficients).terms;
    terms.resize(std::min(terms.size(), wanted));
    return terms;
  };
  const Side plain = oneSide(at, direction, 1, wanted, kBitsOfCoefficients);
  if (!plain.oneSided) return {plain.terms};

  const auto here = termsOn(0, 1);
  const auto right = termsOn(1, wanted + kSpare);
  const auto left = termsOn(-1, wanted + kSpare);
  const bool atEdge = right.empty() != left.empty();
  auto terms = right.empty() ? left : right;
  const auto agree = [](const auto& a, const auto& b) { return (a - b).mayBeZero(); };
  if (!atEdge) terms.erase(std::ranges::mismatch(terms, left, agree).in1, terms.end());
  if (!here.empty() && (terms.empty() || !agree(here[0], terms[0]))) return {here};
  return {terms, here.empty() && !terms.empty(), atEdge};
}

Expansion ExactFunction::expand(double at, int order) const {
  return expand({&at, 1}, kAlongX, order);
}

std::optional<calculus::Precise> ExactFunction::value(double at) const {
  const auto terms = oneSide({&at, 1}, kAlongX, 0, 1, kBitsOfCoefficients).terms;
  return terms.empty() ? std::nullopt : std::optional(terms[0]);
}

calculus::Curve ExactFunction::curve() const {
  return [f = *this](double x, int side) {
    calculus::Sample sample{x};
    const auto length = side == 0 ? 1 : sample.d.size();
    auto found = f.oneSide({&x, 1}, kAlongX, side, length, kBitsOfSamples);
    if (side != 0 && found.oneSided && !found.terms.empty()) {
      found = f.oneSide({&x, 1}, kAlongX, side, 2 * length, kBitsOfSamples);
    }
    constexpr std::array kFactorials = {1, 1, 2, 6};
    for (std::size_t k = 0; k < std::min(length, found.terms.size()); ++k) {
      sample.d[k] = kFactorials[k] * found.terms[k].resolved();
      if (k == 0 || sample.d[k] != 0) continue;
      sample.d[k] = found.terms[k].sign() * std::numeric_limits<double>::denorm_min();
    }
    sample.branch = found.terms.empty() ? 0 : found.branch;
    sample.flat = found.terms.size() > 1 && found.terms[1].isExactlyZero();
    return sample;
  };
}

}  // namespace converge::calculus_lab

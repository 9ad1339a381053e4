#include "labs/linear-algebra/pca/checks.h"

#include <algorithm>
#include <cmath>

#include "lab/input_error.h"
#include "lab/wording.h"

namespace converge::pca {
namespace {

constexpr std::size_t kMostShortSide = 4096;
constexpr std::size_t kMostColumns = 100'000;
// Of rows × columns × the smaller of the two.
constexpr double kMostWork = 5e11;
// Of columns × the smaller side², for the route without XᵀX.
constexpr double kMostCarefulWork = 1e10;

std::string shapeOf(std::size_t rows, std::size_t columns) {
  return formatCount(rows, "row") + " and " + formatCount(columns, "column");
}

double deviationOf(const CentredData::Variable& variable) { return variable.moments.deviation; }

void noteConstantColumns(const CentredData& data, const ColumnList& columns, Notices& notices) {
  Names constant;
  auto varying = data.variables().begin();
  for (Index j = 0; j < std::ssize(columns); ++j) {
    if (varying != data.variables().end() && varying->source == j) {
      ++varying;
    } else {
      constant.push_back(quoted(columns[j]->name));
    }
  }
  if (constant.empty()) return;
  notices.push_back(
      {"constant-columns", "Constant, and so in no component: " + formatList(constant, 4) + "."});
}

void noteOffsets(const CentredData& data, const ColumnList& columns, Notices& notices) {
  Names offset;
  for (const auto& variable : data.variables()) {
    if (std::abs(variable.moments.mean) > 1e6 * variable.moments.deviation) {
      offset.push_back(quoted(columns[variable.source]->name));
    }
  }
  if (offset.empty()) return;
  notices.push_back({"large-offset", "The mean is over a million times the spread in " +
                                         formatList(offset, 4) +
                                         ". It is taken off before anything is squared."});
}

void noteDominantColumn(const CentredData& data, const ColumnList& columns, Notices& notices) {
  if (data.cols() < 2) return;
  Vector variances(data.cols());
  for (Index j = 0; j < data.cols(); ++j) variances[j] = std::pow(data.deviation(j), 2);
  Index largest = 0;
  const double share = variances.maxCoeff(&largest) / variances.sum();
  if (share < 0.95) return;
  notices.push_back({"dominant-column",
                     quoted(columns[data.variables()[largest].source]->name) + " alone holds " +
                         (share > 0.999 ? "over 99.9 %" : formatPercent(share)) +
                         " of the variance, so PC1 is little more than that column. If the "
                         "columns have different units, standardise them."});
}

void noteRank(const Covariance& covariance, Notices& notices) {
  const auto& data = covariance.data();
  const auto& spectrum = covariance.spectrum();
  if (data.cols() >= data.rows()) {
    notices.push_back({"wide-data", "With " + shapeOf(data.rows(), data.cols()) +
                                        " that vary, the rank is at most n − 1 = " +
                                        formatCount(data.rows() - 1) + "."});
  }
  const Index greatest = std::min(data.rows() - 1, data.cols());
  if (spectrum.rank() == greatest) return;
  notices.push_back(
      {"rank-deficient",
       "The rank is " + formatCount(spectrum.rank()) + ", not " + formatCount(greatest) +
           ": some " + (data.cols() < data.rows() ? "columns" : "rows") +
           " are combinations of the others, to within " +
           (spectrum.resolution > 0
                ? "a variance of " + formatNumber(spectrum.resolution / spectrum.values[0]) + " λ₁."
                : "rounding.")});
}

}  // namespace

void checkSize(std::size_t rows, std::size_t columns) {
  if (columns == 0) throw InputError("PCA needs a column of numbers, and this data has none.");
  if (rows < 2) {
    throw InputError("A variance needs at least 2 complete rows, and this data has " +
                     formatCount(rows) + ". Add rows, or leave out the columns that have gaps.");
  }
  const auto side = std::min(rows, columns);
  const double work = static_cast<double>(rows) * columns * side;
  if (side > kMostShortSide || columns > kMostColumns || work > kMostWork) {
    throw InputError(shapeOf(rows, columns) + " are too many for PCA here. The limits are " +
                     formatCount(kMostColumns, "column") + ", " + formatCount(kMostShortSide) +
                     " for the smaller of the two counts, and " + formatNumber(kMostWork) +
                     " for rows × columns × that count.");
  }
}

void checkScales(const CentredData& data, const ColumnList& columns, bool standardised) {
  if (data.cols() == 0) return;
  const auto [least, most] = std::ranges::minmax(data.variables(), {}, deviationOf);
  const auto spread = [&](const CentredData::Variable& variable) {
    return quoted(columns[variable.source]->name) + " (" + formatNumber(deviationOf(variable)) +
           ")";
  };
  const double bound = standardised ? 1e300 : 1e130;
  for (const auto& variable : {least, most}) {
    if (deviationOf(variable) < bound && deviationOf(variable) > 1 / bound) continue;
    throw InputError("The spread of " + spread(variable) + " is too extreme to compute with. " +
                     (standardised ? "Change its unit." : "Standardise, or change its unit."));
  }
  if (!standardised && deviationOf(most) > 1e60 * deviationOf(least)) {
    throw InputError("The spreads of " + spread(most) + " and " + spread(least) +
                     " differ by more than a factor of 10⁶⁰. Standardise the columns.");
  }
}

void checkCarefulSize(const Covariance& covariance) {
  const auto& data = covariance.data();
  const double side = std::min(data.rows(), data.cols());
  if (!covariance.isCareful() || side * side * data.cols() <= kMostCarefulWork) return;
  throw InputError("The variances span more than 11 powers of ten, and with " +
                   shapeOf(data.rows(), data.cols()) +
                   " the small ones cannot be found reliably. Standardise the columns, or use "
                   "fewer.");
}

void addDataNotices(const Covariance& covariance, const ColumnList& columns, Notices& notices) {
  noteConstantColumns(covariance.data(), columns, notices);
  noteOffsets(covariance.data(), columns, notices);
  noteDominantColumn(covariance.data(), columns, notices);
  noteRank(covariance, notices);
}

}  // namespace converge::pca

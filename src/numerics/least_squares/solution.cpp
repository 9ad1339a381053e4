#include "numerics/least_squares/solution.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

namespace converge::least_squares {
namespace {

// A share this small is left by the arithmetic, where the exact answer is 0.
constexpr double kResidue = 1e-28;
// What is left of a column after this much cancellation still has eight digits.
constexpr double kDeepestCancellation = 1e-23;

WideMatrix inTerms(const PowerBasis& basis, WideMatrix directions) {
  for (auto& direction : directions) direction = times(basis.toTerms(), direction);
  return directions;
}

WideVector rowOf(const WideMatrix& a, std::size_t row) {
  WideVector entries;
  entries.reserve(a.size());
  for (const auto& column : a) entries.push_back(column[row]);
  return entries;
}

// w = T c
std::vector<double> termsOf(const PowerBasis& basis, WideSpan weights) {
  std::vector<double> terms;
  for (std::size_t i = 0; i < basis.size(); ++i) {
    const auto row = rowOf(basis.toTerms(), i);
    double parts = 0;
    for (std::size_t j = 0; j < row.size(); ++j) parts += std::abs(row[j].high * weights[j].high);
    const double term = dot(row, weights).high;
    terms.push_back(std::abs(term) <= kResidue * parts ? 0 : term);
  }
  return terms;
}

// Of a column of the triangle, the part that the intercept does not explain.
WideSpan pastIntercept(const PowerBasis& basis, WideSpan column) {
  return column.subspan(basis.hasIntercept() ? 1 : 0);
}

WideMatrix joined(WideMatrix left, const WideMatrix& right) {
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

// How the terms change along the idle directions. A term that has no part in one gets an exact 0,
// or a term in tiny units could trade its large coefficient against that rounding.
WideMatrix idleTermsOf(const PowerBasis& basis, const RankSplit& split) {
  auto changes = inTerms(basis, split.idle);
  if (changes.empty()) return changes;
  const auto root = inTerms(basis, split.root);
  for (std::size_t i = 0; i < basis.size(); ++i) {
    const double deviation = length(rowOf(root, i));
    for (auto& change : changes) {
      if (RankSplit::isUnmoved(change[i], deviation)) change[i] = 0;
    }
  }
  return changes;
}

// Far from x = 0, rounding in the higher powers can hide how a term changes. But it is surely open
// if an idle direction moves its own weight, and no other weight that enters it.
bool movesWithItsWeight(const PowerBasis& basis, const RankSplit& split, std::size_t term) {
  return std::ranges::any_of(split.idle, [&](const WideVector& idle) {
    const auto moves = [&](std::size_t j) {
      return !RankSplit::isUnmoved(idle[j], length(rowOf(split.root, j)));
    };
    if (idle[term].high == 0 || !moves(term)) return false;
    for (std::size_t j = 0; j < idle.size(); ++j) {
      if (j != term && basis.toTerms()[j][term].high != 0 && moves(j)) return false;
    }
    return true;
  });
}

// The triangle P with ‖P (a, b)‖ = ‖w‖, and a column of zeros in the place of y.
WideMatrix penaltyTriangle(const PowerBasis& basis, WideMatrix terms) {
  if (basis.hasIntercept()) {
    for (auto& column : terms) column[0] = 0;
  }
  terms.emplace_back(basis.size());
  auto triangle = zeros(terms.size(), terms.size());
  absorb(triangle, std::move(terms));
  return triangle;
}

}  // namespace

Solution::Solution(const RowFactor& factor, double lambda) : basis_(factor.basis()) {
  const RankSplit split(factor);
  rank_ = split.rank();
  const auto idleTerms = idleTermsOf(*basis_, split);
  if (lambda == 0) {
    root_ = split.root;
    idle_ = split.idle;
  }
  if (lambda == 0 && idle_.empty()) {
    weights_ = times(root_, WideSpan(split.triangle.back()).first(rank_));
    const double residue = kResidue * length(factor.triangle().back());
    for (std::size_t j = 0; j < rank_; ++j) {
      if (std::abs(weights_[j].high) < residue * length(rowOf(root_, j))) weights_[j] = 0;
    }
  } else {
    penalise(split, idleTerms, lambda);
  }
  sumSquares(factor, split, lambda);
  describeTerms(factor);
  for (std::size_t i = 0; lambda == 0 && i < deviations_.size(); ++i) {
    if (length(rowOf(idleTerms, i)) > 0 || movesWithItsWeight(*basis_, split, i)) {
      deviations_[i] = NAN;
    }
  }
}

// With c = idle · a + independent · b, the data bears on b alone. So the first rows of the
// penalty's triangle settle a, at any λ, and its other rows join the data's with the weight √λ.
void Solution::penalise(const RankSplit& split, const WideMatrix& idleTerms, double lambda) {
  const auto open = split.idle.size();
  const auto d = basis_->size();
  auto system = penaltyTriangle(*basis_, joined(idleTerms, inTerms(*basis_, split.independent)));
  for (std::size_t k = 0; k < open; ++k) {
    accurate_ &= std::abs(system[k][k].high) > kDeepestCancellation * length(system[k]);
  }
  auto data = split.triangle;
  auto penalty = zeros(rank_, rank_ + 1);
  const Wide strength = squareRoot(lambda);
  for (std::size_t k = 0; k < rank_; ++k) {
    addMultiple(penalty[k], strength, WideSpan(system[open + k]).subspan(open, rank_));
  }
  absorb(data, std::move(penalty));
  for (std::size_t k = 0; k <= rank_; ++k) {
    std::ranges::copy(data[k], system[open + k].begin() + open);
  }

  const auto directions = joined(split.idle, split.independent);
  weights_ = times(directions, backSubstitute(system, WideSpan(system.back()).first(d)));
  for (std::size_t k = 0; lambda > 0 && k < d; ++k) {
    WideVector unit(k + 1);
    unit[k] = k < open ? 1 / strength : 1;
    root_.push_back(times(directions, backSubstitute(system, unit)));
  }
}

void Solution::sumSquares(const RowFactor& factor, const RankSplit& split, double lambda) {
  const auto& y = factor.triangle().back();
  const double size = length(y);
  const auto squared = [&](double norm) { return norm > kResidue * size ? norm * norm : 0; };
  const bool interpolates = rank_ == factor.rows();
  leastSquares_ = interpolates ? 0 : squared(std::abs(split.triangle[rank_][rank_].high));
  auto misfit = times(factor.triangle(), weights_);
  addMultiple(misfit, -1, y);
  residualSquares_ = lambda == 0 ? leastSquares_ : squared(length(misfit));
  totalSquares_ = squared(length(pastIntercept(*basis_, y)));
  exact_ = std::sqrt(residualSquares_) <= std::numeric_limits<double>::epsilon() * size;
}

void Solution::describeTerms(const RowFactor& factor) {
  const auto root = inTerms(*basis_, root_);
  coefficients_ = termsOf(*basis_, weights_);
  for (std::size_t i = 0; i < basis_->size(); ++i) {
    const auto row = rowOf(root, i);
    deviations_.push_back(length(row));
    auto& direction = directions_.emplace_back();
    for (const Wide entry : row) direction.push_back(entry.high / deviations_.back());
    inflation_.push_back(length(pastIntercept(*basis_, factor.triangle()[i])) *
                         length(rowOf(root_, i)));
  }
}

double Solution::correlation(std::size_t i, std::size_t j) const {
  if (std::isnan(deviations_[i] + deviations_[j])) return NAN;
  if (i == j) return 1;
  const auto& a = directions_[i];
  return std::clamp(std::inner_product(a.begin(), a.end(), directions_[j].begin(), 0.0), -1.0, 1.0);
}

double Solution::residual(std::span<const double> x, double y) const {
  return residualSquares_ == 0 ? 0 : (y - dot(basis_->at(x), weights_)).high;
}

double Solution::valueAt(std::span<const double> x) const {
  return dot(basis_->at(x), weights_).high;
}

double Solution::deviationAt(std::span<const double> x) const {
  const auto values = basis_->at(x);
  const double deviation = length(transposeTimes(root_, values));
  const auto isUnmoved = [&](Wide change) { return RankSplit::isUnmoved(change, deviation); };
  return std::ranges::all_of(transposeTimes(idle_, values), isUnmoved) ? deviation : NAN;
}

Solution Solution::drawn(std::span<const double> normals) const {
  Solution draw = *this;
  for (std::size_t k = 0; k < root_.size(); ++k) addMultiple(draw.weights_, normals[k], root_[k]);
  draw.coefficients_ = termsOf(*basis_, draw.weights_);
  return draw;
}

}  // namespace converge::least_squares

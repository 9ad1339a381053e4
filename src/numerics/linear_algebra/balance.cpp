#include "numerics/linear_algebra/balance.h"

#include <cmath>
#include <vector>

namespace converge {
namespace {

// Parlett and Reinsch: makes each row about as large as its column.
void levelRowsAndColumns(Matrix& a) {
  for (bool changed = true; changed;) {
    changed = false;
    for (Index i = 0; i < a.rows(); ++i) {
      const double column = a.col(i).cwiseAbs().sum();
      const double row = a.row(i).cwiseAbs().sum();
      if (column == 0 || row == 0) {
        // The diagonal entry is an eigenvalue, and the others do not depend on this row or column.
        changed = changed || column != row;
        a.col(i).setZero();
        a.row(i).setZero();
        continue;
      }
      const double factor = std::exp2(std::round((std::log2(row) - std::log2(column)) / 2));
      if (column * factor + row / factor < 0.95 * (column + row)) {
        a.col(i) *= factor;
        a.row(i) /= factor;
        changed = true;
      }
    }
  }
}

// The log₂ of scales that make |aᵢⱼ| = |aⱼᵢ| along a tree of pairs in which neither is 0.
Vector levelsAlongPairs(const Matrix& a) {
  Vector levels = Vector::Constant(a.rows(), NAN);
  std::vector<Index> waiting;
  for (Index root = 0; root < a.rows(); ++root) {
    if (!std::isnan(levels[root])) continue;
    levels[root] = 0;
    for (waiting = {root}; !waiting.empty();) {
      const Index i = waiting.back();
      waiting.pop_back();
      for (Index j = 0; j < a.rows(); ++j) {
        if (a(i, j) == 0 || a(j, i) == 0 || !std::isnan(levels[j])) continue;
        levels[j] = levels[i] + (std::log2(std::abs(a(j, i))) - std::log2(std::abs(a(i, j)))) / 2;
        waiting.push_back(j);
      }
    }
  }
  return levels;
}

// A biased walk has rows as large as its columns, yet scales that grow from state to state make it
// symmetric. Without them, its eigenvalues lose a digit for every few states.
void levelPairs(Matrix& a) {
  const Vector levels = levelsAlongPairs(a);
  const double before = a.squaredNorm();
  double after = 0;
  for (Index j = 0; j < a.cols(); ++j) {
    for (Index i = 0; i < a.rows(); ++i) {
      if (a(i, j) != 0) after += a(i, j) * a(i, j) * std::exp2(2 * (levels[j] - levels[i]));
    }
    if (!(after < 0.9999 * before)) return;
  }
  for (Index j = 0; j < a.cols(); ++j) {
    for (Index i = 0; i < a.rows(); ++i) {
      a(i, j) =
          std::ldexp(a(i, j), static_cast<int>(std::round(levels[j]) - std::round(levels[i])));
    }
  }
}

}  // namespace

void balance(Matrix& square) {
  const Vector diagonal = square.diagonal();
  square.diagonal().setZero();
  levelRowsAndColumns(square);
  levelPairs(square);
  square.diagonal() = diagonal;
}

}  // namespace converge

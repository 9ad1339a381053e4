#pragma once

#include <string>

#include "lab/lab.h"
#include "numerics/linear_algebra/linear_map.h"

namespace converge::matrices {

inline constexpr double kLargestEntry = 1e150;
inline constexpr int kMostTyped = 12;

// The matrix that was typed or loaded.
struct Problem {
  LinearMap map;
  bool typed = true;
  // The column of the data that serves as b, and its name. Both are empty if there is none.
  Vector loadedB;
  std::string loadedBName;
  Names columnNames;
  Notices notices;

  const Matrix& a() const { return map.matrix(); }
  Index rows() const { return a().rows(); }
  Index cols() const { return a().cols(); }
  bool isSquare() const { return rows() == cols(); }
  bool isInvertible() const { return isSquare() && map.rank() == rows(); }
  // It acts between lines, planes and spaces that can be drawn.
  bool isDrawable() const { return rows() <= 3 && cols() <= 3; }
};

// These throw an InputError that names what is wrong.
Problem problemOf(const Inputs& inputs);
LinearMap checkedMap(Matrix a);
Vector typedVector(const Settings& settings, const std::string& key);

}  // namespace converge::matrices

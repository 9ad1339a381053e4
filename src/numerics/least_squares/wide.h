#pragma once

#include <cmath>

namespace converge::least_squares {

// A number of about 32 digits, held as the sum of two doubles (Dekker's arithmetic). Least squares
// can lose twice the digits of its condition number, and the answer should still have all 16.
struct Wide {
  double high = 0;
  double low = 0;

  Wide(double high = 0, double low = 0) : high(high), low(low) {}
};

inline Wide exactSum(double a, double b) {
  const double sum = a + b;
  const double fromB = sum - a;
  return {sum, (a - (sum - fromB)) + (b - fromB)};
}

// WebAssembly has no fused multiply-add, so each factor is cut into halves that multiply exactly.
inline Wide exactProduct(double a, double b) {
  const auto halves = [](double whole) {
    const double spread = (0x1p27 + 1) * whole;
    const double high = spread - (spread - whole);
    return Wide{high, whole - high};
  };
  const auto [a1, a2] = halves(a);
  const auto [b1, b2] = halves(b);
  const double product = a * b;
  return {product, ((a1 * b1 - product) + a1 * b2 + a2 * b1) + a2 * b2};
}

inline Wide corrected(Wide leading, double correction) {
  const double low = leading.low + correction;
  const double high = leading.high + low;
  return {high, low - (high - leading.high)};
}

inline Wide operator-(Wide a) { return {-a.high, -a.low}; }
inline Wide operator+(Wide a, Wide b) { return corrected(exactSum(a.high, b.high), a.low + b.low); }
inline Wide operator-(Wide a, Wide b) { return a + -b; }

inline Wide operator*(Wide a, Wide b) {
  return corrected(exactProduct(a.high, b.high), a.high * b.low + a.low * b.high);
}

inline Wide operator/(Wide a, Wide b) {
  const double quotient = a.high / b.high;
  return corrected(quotient, (a - b * quotient).high / b.high);
}

inline Wide squareRoot(Wide a) {
  const double root = std::sqrt(a.high);
  return root == 0 ? 0 : corrected(root, (a - exactProduct(root, root)).high / (2 * root));
}

}  // namespace converge::least_squares

#pragma once

#include <vector>

#include "numerics/calculus/elementary.h"

// Taylor arithmetic. A function of t ≥ 0 is held as its first coefficients, u₀ + u₁t + u₂t² + …,
// and each operation finds those of its result by a recurrence. A result has only as many as exist
// and can be told from its operands: fewer where it is not smooth, and none where it has no value.

namespace converge::calculus {

using Series = std::vector<Precise>;

Series constantSeries(const Precise& value, std::size_t length);
// The sign for small t > 0.
int signOf(const Series& u);

Series operator-(Series u);
Series operator+(const Series& u, const Series& v);
Series operator-(const Series& u, const Series& v);
Series operator+(const Precise& number, Series u);
Series operator*(const Precise& factor, Series u);
Series operator*(const Series& u, const Series& v);
// Powers of t that both share are cancelled, as in l'Hôpital's rule.
Series operator/(const Series& u, const Series& v);

Series wholePower(const Series& u, unsigned exponent);
// Of a function that is not negative.
Series realPower(const Series& u, const Precise& exponent);
Series exponential(const Series& u);
Series logarithm(const Series& u);
SineAndCosine<Series> sineAndCosine(const Series& u);
SineAndCosine<Series> hyperbolicSineAndCosine(const Series& u);
Series angleOf(const Series& y, const Series& x);
Series errorFunction(const Series& u);

}  // namespace converge::calculus

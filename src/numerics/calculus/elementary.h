#pragma once

#include "numerics/calculus/precise.h"

// The elementary functions, to as many bits as their arguments have.

namespace converge::calculus {

template <class Number>
struct SineAndCosine {
  Number sine, cosine;
};

Precise exponential(const Precise& x);
// Of a positive number.
Precise logarithm(const Precise& x);
SineAndCosine<Precise> sineAndCosine(const Precise& x);
// atan2, anywhere but at the origin.
Precise angleOf(const Precise& y, const Precise& x);
Precise errorFunction(const Precise& x);
Precise pi(int bits);

}  // namespace converge::calculus

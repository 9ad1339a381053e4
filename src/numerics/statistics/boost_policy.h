#pragma once

// For files named *distributions.cpp only: no others are compiled with Boost on their path.

#include <boost/math/policies/policy.hpp>

namespace converge {

namespace math = boost::math;

// Errors give NaN or ∞. long double is emulated in WebAssembly, so Boost is told to stay in double.
using Quiet = math::policies::policy<math::policies::promote_double<false>,
                                     math::policies::domain_error<math::policies::ignore_error>,
                                     math::policies::pole_error<math::policies::ignore_error>,
                                     math::policies::overflow_error<math::policies::ignore_error>,
                                     math::policies::evaluation_error<math::policies::ignore_error>,
                                     math::policies::rounding_error<math::policies::ignore_error>>;

}  // namespace converge

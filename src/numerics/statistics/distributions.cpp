#include "numerics/statistics/distributions.h"

#include <boost/math/distributions/chi_squared.hpp>
#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>

#include "numerics/statistics/boost_policy.h"

namespace converge {
namespace {

using Normal = math::normal_distribution<double, Quiet>;
using ChiSquared = math::chi_squared_distribution<double, Quiet>;
using Student = math::students_t_distribution<double, Quiet>;

bool isBeyondAll(double x, double degrees) { return x == INFINITY && degrees > 0; }

}  // namespace

double normalUpperTail(double z) { return cdf(complement(Normal(), z)); }

double normalQuantile(double probability) { return quantile(Normal(), probability); }

double chiSquaredLowerTail(double x, double degrees) {
  return isBeyondAll(x, degrees) ? 1 : cdf(ChiSquared(degrees), x);
}

double chiSquaredUpperTail(double x, double degrees) {
  return isBeyondAll(x, degrees) ? 0 : cdf(complement(ChiSquared(degrees), x));
}

double chiSquaredQuantile(double probability, double degrees) {
  return quantile(ChiSquared(degrees), probability);
}

double studentUpperTail(double t, double degrees) { return cdf(complement(Student(degrees), t)); }

double studentQuantile(double probability, double degrees) {
  return quantile(Student(degrees), probability);
}

}  // namespace converge

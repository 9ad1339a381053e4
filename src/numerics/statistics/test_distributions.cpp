#include "numerics/statistics/test_distributions.h"

#include <boost/math/distributions/beta.hpp>
#include <boost/math/distributions/chi_squared.hpp>
#include <boost/math/distributions/fisher_f.hpp>
#include <boost/math/distributions/non_central_chi_squared.hpp>
#include <boost/math/distributions/non_central_t.hpp>
#include <boost/math/distributions/students_t.hpp>

#include "numerics/statistics/boost_policy.h"

namespace converge {
namespace {

using Beta = math::beta_distribution<double, Quiet>;
using ChiSquared = math::chi_squared_distribution<double, Quiet>;
using Fisher = math::fisher_f_distribution<double, Quiet>;
using NoncentralChiSquared = math::non_central_chi_squared_distribution<double, Quiet>;
using NoncentralStudent = math::non_central_t_distribution<double, Quiet>;
using Student = math::students_t_distribution<double, Quiet>;

}  // namespace

double studentDensity(double t, double degrees) { return pdf(Student(degrees), t); }

double chiSquaredDensity(double x, double degrees) { return pdf(ChiSquared(degrees), x); }

double chiSquaredUpperQuantile(double probability, double degrees) {
  return quantile(complement(ChiSquared(degrees), probability));
}

double fisherDensity(double x, double numerator, double denominator) {
  return pdf(Fisher(numerator, denominator), x);
}

double fisherLowerTail(double x, double numerator, double denominator) {
  return x == INFINITY ? 1 : cdf(Fisher(numerator, denominator), x);
}

double fisherUpperTail(double x, double numerator, double denominator) {
  return x == INFINITY ? 0 : cdf(complement(Fisher(numerator, denominator), x));
}

double fisherQuantile(double probability, double numerator, double denominator) {
  return quantile(Fisher(numerator, denominator), probability);
}

double fisherUpperQuantile(double probability, double numerator, double denominator) {
  return quantile(complement(Fisher(numerator, denominator), probability));
}

double betaDensity(double x, double a, double b) { return pdf(Beta(a, b), x); }

double betaLowerTail(double x, double a, double b) { return cdf(Beta(a, b), x); }

double betaUpperTail(double x, double a, double b) { return cdf(complement(Beta(a, b), x)); }

double betaQuantile(double probability, double a, double b) {
  return quantile(Beta(a, b), probability);
}

double noncentralStudentUpperTail(double t, double degrees, double noncentrality) {
  return cdf(complement(NoncentralStudent(degrees, noncentrality), t));
}

double noncentralChiSquaredUpperTail(double x, double degrees, double noncentrality) {
  return cdf(complement(NoncentralChiSquared(degrees, noncentrality), x));
}

}  // namespace converge

#pragma once

// What tests and intervals need beyond distributions.h, from Boost.Math. Far tails keep their
// digits; a bad argument gives NaN.

namespace converge {

double studentDensity(double t, double degrees);
double chiSquaredDensity(double x, double degrees);
// The value that is exceeded with this probability.
double chiSquaredUpperQuantile(double probability, double degrees);

// F, with the degrees of freedom of its numerator and of its denominator.
double fisherDensity(double x, double numerator, double denominator);
double fisherLowerTail(double x, double numerator, double denominator);
double fisherUpperTail(double x, double numerator, double denominator);
double fisherQuantile(double probability, double numerator, double denominator);
double fisherUpperQuantile(double probability, double numerator, double denominator);

double betaDensity(double x, double a, double b);
double betaLowerTail(double x, double a, double b);
double betaUpperTail(double x, double a, double b);
double betaQuantile(double probability, double a, double b);

// The laws of the t and χ² statistics where the null hypothesis is false.
double noncentralStudentUpperTail(double t, double degrees, double noncentrality);
double noncentralChiSquaredUpperTail(double x, double degrees, double noncentrality);

}  // namespace converge

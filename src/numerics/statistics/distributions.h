#pragma once

// Distribution functions, from Boost.Math. Far tails keep their digits; a bad argument gives NaN.

namespace converge {

double normalUpperTail(double z);
double normalQuantile(double probability);

double chiSquaredLowerTail(double x, double degrees);
double chiSquaredUpperTail(double x, double degrees);
double chiSquaredQuantile(double probability, double degrees);

double studentUpperTail(double t, double degrees);
double studentQuantile(double probability, double degrees);

}  // namespace converge

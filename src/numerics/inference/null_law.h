#pragma once

namespace converge::inference {

enum class Alternative { TwoSided, Less, Greater };

// The values of a statistic that a test accepts. A side that is not tested is as wide as the law.
struct Acceptance {
  double low = 0;
  double high = 0;

  bool rejects(double statistic) const { return statistic < low || statistic > high; }
};

// The distribution of a test statistic where the null hypothesis is true.
struct NullLaw {
  enum class Family { Normal, Student, ChiSquared, Fisher };
  Family family = Family::Normal;
  double degrees = 0;
  double denominatorDegrees = 0;

  bool operator==(const NullLaw&) const = default;
  bool isSymmetric() const { return family == Family::Normal || family == Family::Student; }

  double density(double x) const;
  double lowerTail(double x) const;
  double upperTail(double x) const;
  // The values that leave this probability below, and above.
  double lowerQuantile(double probability) const;
  double upperQuantile(double probability) const;

  // Two-sided, it is twice the smaller tail.
  double pValue(double statistic, Alternative alternative) const;
  Acceptance acceptance(double alpha, Alternative alternative) const;
};

}  // namespace converge::inference

#pragma once

#include <cmath>
#include <cstddef>
#include <vector>

namespace converge::inference {

// Counts or probabilities of categories, row by row. A plain list is a table of one row.
struct CountTable {
  std::vector<double> cells;
  std::size_t columns = 1;

  std::size_t rows() const { return cells.size() / columns; }
  double total() const;
  std::vector<double> rowTotals() const;
  std::vector<double> columnTotals() const;
  // Whether it adds up two or more others.
  bool lastRowIsTotal() const;
  bool lastColumnIsTotal() const;
  // The table with the same totals in which rows and columns are independent.
  CountTable independent() const;
  CountTable scaledTo(double newTotal) const;
};

// Σ (|O − E| − correction)² / E. Yates's correction is ½.
double pearsonStatistic(const CountTable& observed, const CountTable& expected,
                        double correction = 0);

// The proportion p at which (p̂ − p) / √(p(1 − p)/n) equals z: an end of Wilson's interval.
double wilsonBound(double share, double n, double z);

// How often something happened in independent trials.
struct Tally {
  double hits = 0;
  double trials = 0;

  void add(bool hit) {
    hits += hit ? 1 : 0;
    ++trials;
  }
  // NaN without trials.
  double rate() const { return hits / trials; }
  // Half of Wilson's interval at one deviation, which is not zero where nothing has happened yet.
  double error() const { return std::sqrt(hits * (1 - rate()) + 0.25) / (trials + 1); }
};

}  // namespace converge::inference

#pragma once

#include <string>

#include "lab/figure.h"
#include "lab/report.h"

namespace converge {

// Counts rows by their true class and by the class, or the cluster, that they were given.
class Confusion {
 public:
  Confusion(Names actual, Names predicted);

  void add(std::size_t actual, std::size_t predicted) { ++counts_[at(actual, predicted)]; }
  double count(std::size_t actual, std::size_t predicted) const {
    return counts_[at(actual, predicted)];
  }

  // With the id "confusion". A cell is shaded by its share of its true class.
  Figure figure(std::string title, std::string predictedLabel = "predicted class") const;
  // With the key "confusion": the column `actual`, then `predicted_1`, `predicted_2` and so on.
  ResultTable table(std::string title) const;

 private:
  std::size_t at(std::size_t actual, std::size_t predicted) const {
    return actual * predicted_.size() + predicted;
  }

  Names actual_, predicted_;
  Numbers counts_;
};

}  // namespace converge

#pragma once

#include "labs/uncertainty/likelihood/study.h"

namespace converge::likelihood {

std::unique_ptr<Lab> start(const Inputs& inputs);

Report reportOf(const Study& study);
std::vector<ResultTable> tablesOf(const Study& study);

// Keeps the likelihood curves, which are dear, from one picture to the next.
class Figures {
 public:
  std::vector<Figure> of(const Study& study);

 private:
  Figure likelihood(const Study& study);
  const Line& curve(const Study& study, std::size_t stop);

  int shown_ = -1;
  // For each stop; empty until it is drawn.
  std::vector<Line> curves_;
};

}  // namespace converge::likelihood

#pragma once

#include <algorithm>
#include <any>
#include <cstddef>
#include <functional>
#include <utility>
#include <vector>

namespace converge::fitting {

struct RowRange {
  std::size_t first, end;
};

// Does long work a few milliseconds at a time, where that time goes into calls of `overRows`. An
// attempt is broken off, by an exception, when its share is spent. The next begins again, finds the
// sums so far on record, and so gets further. The algorithms themselves stay plain loops.
class Rehearsal {
 public:
  // Returns whether the work came to its end. Until then, every attempt must be of the same work
  // from the same state, so the work must change nothing before its last sum.
  bool attempt(const std::function<void()>& work);

  // Calls add(sum, range) for one block of rows after another. The blocks are the same within an
  // attempt and outside one. A row's effort is 1 for one value of a curve.
  template <class Sum>
  static Sum overRows(std::size_t rows, std::size_t effortOfRow, Sum sum, auto add) {
    Pass unrecorded;
    Pass& pass = nextPass(unrecorded);
    if (!pass.sum.has_value()) pass.sum = std::move(sum);
    auto& total = *std::any_cast<Sum>(&pass.sum);
    while (pass.rowsDone < rows) {
      const RowRange block{pass.rowsDone, std::min(pass.rowsDone + kRowsOfBlock, rows)};
      spend(effortOfRow * (block.end - block.first));
      add(total, block);
      pass.rowsDone = block.end;
    }
    return total;
  }

 private:
  static constexpr std::size_t kRowsOfBlock = 1024;

  struct Pass {
    std::any sum;
    std::size_t rowsDone = 0;
  };

  static Pass& nextPass(Pass& outsideAttempts);
  static void spend(std::size_t effort);

  std::vector<Pass> passes_;
  // Both of the present attempt.
  std::size_t passesBegun_ = 0;
  std::size_t spent_ = 0;
};

}  // namespace converge::fitting

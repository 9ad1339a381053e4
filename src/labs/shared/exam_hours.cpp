#include "labs/shared/exam_hours.h"

namespace converge {

SharedTable examHours() {
  const std::vector<double> hours = {0.5,  0.75, 1,    1.25, 1.5, 1.75, 1.75, 2,    2.25, 2.5,
                                     2.75, 3,    3.25, 3.5,  4,   4.25, 4.5,  4.75, 5,    5.5};
  const std::vector<double> passed = {0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 1, 1, 1, 1, 1};
  std::vector<Column> columns = {{.name = "hours", .cells = hours},
                                 {.name = "passed", .cells = passed}};
  return std::make_shared<const Table>(Table{.columns = std::move(columns)});
}

}  // namespace converge

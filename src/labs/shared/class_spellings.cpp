#include "labs/shared/class_spellings.h"

#include <algorithm>

#include "formula/names.h"
#include "lab/wording.h"

namespace converge {

void noteLookalikeClasses(const Names& classes, Notices& notices) {
  for (auto name = classes.begin(); name != classes.end(); ++name) {
    const auto twin =
        std::ranges::find(name + 1, classes.end(), formula::lowerCase(*name), formula::lowerCase);
    if (twin == classes.end()) continue;
    notices.push_back(
        {"lookalike-classes",
         quoted(*name) + " and " + quoted(*twin) +
             " count as different classes. If they are one, spell them alike in the file.",
         true});
    return;
  }
}

}  // namespace converge

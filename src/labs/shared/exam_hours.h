#pragma once

#include "data/table.h"

namespace converge {

// Hours of study, and whether each of 20 students passed: Hijab, Math for Data Science, table 8.19.
SharedTable examHours();

}  // namespace converge

#pragma once

#include <cstddef>

#include "data/table.h"

// What a column's values say about its part in a table. Missing ones are passed over.

namespace converge {

// Counted no further than one past `most`.
std::size_t distinctValues(const Column& column, std::size_t most);

bool holdsWholeNumbers(const Column& column);

// Whole numbers that say whom or what a row is about, as "user_id" and "subject" do.
bool numbersSubjects(const Column& column);

}  // namespace converge

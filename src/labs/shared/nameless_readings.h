#pragma once

#include <optional>

#include "data/table.h"

// Practicals often save four columns without a heading: x, dx, y, dy or else x, y, dx, dy.

namespace converge {

struct Reading {
  const Column* values = nullptr;
  const Column* errors = nullptr;
};

struct NamelessReadings {
  Reading x, y;
};

// The parts that the numbers give to four such columns, which may follow a row counter. `x` and `y`
// are the student's choices, or null. Errors come only with a y that was left open. Nothing for any
// other table, or once both are chosen. Throws an InputError if y is open and the numbers do not
// tell.
std::optional<NamelessReadings> namelessReadings(const Table& table, const Column* x,
                                                 const Column* y);

}  // namespace converge

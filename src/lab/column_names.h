#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "data/table.h"

// What a column's name says about its part in a table.

namespace converge {

// "Y_err (m)" is "yerr".
std::string plainName(const Column& column);

// In any letter case; the names are given in lower case.
bool isNamedOneOf(const Column& column, std::initializer_list<std::string_view> names);

// The file gave it no name, so it goes by its number.
bool isUnnamed(const Column& column);

// "dy", "sigma_y" and "y error" name the errors of y; "sigma" names those of an empty subject.
bool namesErrorsOf(const Column& column, const std::string& subject);

// Whether another column is named as its errors.
bool hasNamedErrors(const Table& table, const Column& column);

// Whether it is named as error bars, in general or of another column.
bool holdsErrors(const Table& table, const Column& column);

}  // namespace converge

#pragma once

#include <string>
#include <string_view>
#include <vector>

// Values for the parameters of a typed formula, as in "a=1, b=2".

namespace converge {

// A name may stand alone, and then has the value NaN.
struct Assignment {
  std::string name;
  double value;
};

// Throws an InputError that names the parameter `key`.
std::vector<Assignment> parseAssignments(const char* key, const std::string& text);

bool isSameName(std::string_view first, std::string_view second);

// "τ" for "tau".
std::string shownName(const std::string& name);

}  // namespace converge

#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "formula/tree.h"

namespace converge::formula {

// A name without the accidents of its spelling: theta_1, theta1 and θ₁ are all {"θ", "1"}.
struct Symbol {
  std::string stem;
  std::string subscript;

  bool operator==(const Symbol&) const = default;
  // Alphabetical, Latin before Greek, and with w2 before w10.
  bool comesBefore(const Symbol& other) const;
};

Symbol symbolOf(std::string_view name);

// "theta" for "θ"; empty for anything but a Greek letter that LaTeX has a name for.
std::string_view greekName(std::string_view letter);

// The value of an unquoted pi, π or e.
std::optional<double> constantOf(const Node& name);

std::string lowerCase(std::string_view text);

}  // namespace converge::formula

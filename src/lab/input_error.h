#pragma once

#include <stdexcept>

namespace converge {

// Settings or data that a lab cannot work with. The message is shown to the student as it is.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace converge

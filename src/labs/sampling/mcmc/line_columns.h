#pragma once

#include "data/table.h"
#include "lab/settings.h"

namespace converge::mcmc {

struct LineColumns {
  const Column* x = nullptr;
  const Column* y = nullptr;
  // The error bars of y; null without any.
  const Column* sigma = nullptr;
};

// The columns that the settings name, and the likeliest for those that they leave open. Error bars
// are recognised only by their name. Throws an InputError if there are not two columns of numbers.
LineColumns lineColumns(const Table& table, const Settings& settings);

}  // namespace converge::mcmc

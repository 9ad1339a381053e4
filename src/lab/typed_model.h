#pragma once

#include <string>

#include "data/table.h"
#include "formula/tree.h"

// A model is a formula with free parameters. Its head, as in f(t) = a*t + b, need not list them.

namespace converge {

// With the parameters listed after the arguments of its head, if it has one.
formula::Definition withParametersListed(formula::Definition model);

// The name that stands for the column chosen as x: the first in a head that lacks x, or else x.
std::string argumentOf(const formula::Definition& model);

// For the page, below the formula. The data may be null.
std::string describeModel(const formula::Definition& model, const Table* data);

}  // namespace converge

#pragma once

#include "formula/function.h"

// What the form of a function of one variable says about its series.

namespace converge::calculus_lab {

// Sums, products, whole powers, exp, sin and their like, whose series converge everywhere.
bool isEntire(const formula::Function& function);

// A pole inside exp, sin or their like, as in exp(1/x). The coefficients then follow no power of
// their order, and sixty of them do not tell the radius.
bool hasEssentialSingularity(const formula::Function& function);

}  // namespace converge::calculus_lab

#pragma once

#include "numerics/kernels/product.h"

// Most of a picture is blank, and most ReLUs are off. Below a third of entries that are not zero,
// it pays to list them.

namespace converge::kernels {

bool isWorthListing(const FloatView& a, const FloatView& b);

// As addProduct, for factors that are worth listing.
void addSparseProduct(float* c, const FloatView& a, const FloatView& b);

}  // namespace converge::kernels

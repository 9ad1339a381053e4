#include <emscripten.h>

#include "numerics/kernels/product.h"

// The labs' own kernel, for gemm.ts to call.
extern "C" EMSCRIPTEN_KEEPALIVE void addSquareProduct(float* c, const float* a, const float* b,
                                                      int side) {
  converge::kernels::addProduct(c, {a, side, side}, {b, side, side});
}

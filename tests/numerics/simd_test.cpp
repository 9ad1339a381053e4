#include "numerics/simd.h"

#include <gmock/gmock.h>

TEST(Simd, EigenVectorises) { EXPECT_THAT(converge::eigenSimd(), testing::HasSubstr("SSE4.2")); }

#include "lab/typed_matrix.h"

#include "support/lab_testing.h"

namespace converge {
namespace {

TEST(TypedMatrix, ReadsCommasSpacesLinesAndFractions) {
  for (const char* text : {"1,-2;0.25,3e2", " 1 −2\r\n1/4\t300\n", "1, -2; 1 / 4, 300;"}) {
    const auto matrix = typedMatrix(text);
    EXPECT_EQ(matrix.rows, 2) << text;
    EXPECT_EQ(matrix.values, (Numbers{1, -2, 0.25, 300})) << text;
  }
}

TEST(TypedMatrix, ReadsTheBracketsOfNumPyAndMatlab) {
  for (const char* text : {"[1 -2; 1/4 300]", "A = [1, -2\n 0.25, 300];", "[[1,-2],[0.25,300]]",
                           "[[  1.\n  -2. ]\n [ 0.25 300. ]]", "[[1 -2]; [1/4 300]]",
                           "np.array([[1, -2],\n  [0.25, 300],\n])", "[1,-2],[0.25,300]"}) {
    const auto matrix = typedMatrix(text);
    EXPECT_EQ(matrix.rows, 2) << text;
    EXPECT_EQ(matrix.values, (Numbers{1, -2, 0.25, 300})) << text;
  }
}

TEST(TypedMatrix, RefusesBracketsThatMeanAnotherMatrix) {
  for (const char* text : {"[1 2; 3 4]'", "inv([1 2; 3 4])", "2*[1 2]", "[[1;2],[3;4]]", "[1 2",
                           "1 2]", "][", "[[[1],[2]],[[3],[4]]]", "[1 2]*[3 4]"}) {
    EXPECT_THAT([&] { typedMatrix(text); }, refusesWith("brackets")) << text;
  }
}

TEST(TypedMatrix, NamesWhatIsWrong) {
  EXPECT_THAT([] { typedMatrix("1,2;3"); }, refusesWith("Row 2"));
  for (const char* text : {"1,x", "1,1/0", "1,,2", "0x10", "nan", "1/2/3", "0,5 0,5"}) {
    EXPECT_THAT([&] { typedMatrix(text); }, refusesWith("is not a number")) << text;
  }
  const Parameter small{.key = "a", .type = ParameterType::Matrix, .min = 1, .max = 2};
  EXPECT_THAT([&] { small.check("1,2,3"); }, refusesWith("3 columns"));
  EXPECT_THAT([&] { small.check(""); }, refusesWith("0 rows"));
}

TEST(TypedMatrix, WritesEveryDigitThatIsNeededAndNoMore) {
  EXPECT_EQ(matrixText({2, 2, {0.1, 2, -3, 1e-20}}), "0.1,2;-3,1e-20");
  const Numbers awkward{1.0 / 3, 0.1 + 0.2};
  EXPECT_EQ(typedMatrix(matrixText({1, 2, awkward})).values, awkward);
}

}  // namespace
}  // namespace converge

#include "lab/computed_columns.h"

#include <cmath>

#include "lab/data_formulas.h"
#include "support/lab_testing.h"

namespace converge {
namespace {

using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsNan;
using ::testing::Pointwise;
using ::testing::ThrowsMessage;

class ComputedErrors : public ::testing::Test {
 protected:
  // Of the last definition.
  Numbers errors(const char* text) const {
    return std::get<Numbers>(withComputedColumns(*data_, text).columns.back().cells);
  }

  Names remarks(const char* text) const {
    Notices notices;
    noteComputedColumns(withComputedColumns(*data_, text), notices);
    return noticeCodes(notices);
  }

  static auto near(const Numbers& expected) { return Pointwise(DoubleNear(1e-14), expected); }

  SharedTable data_ = tableOf({numberColumn("x (m)", {3, -5}), numberColumn("dx", {0.1, 0.2}),
                               numberColumn("y", {4, 12}), numberColumn("gaps", {NAN, -1}),
                               textColumn("kind", {"x", "b"})});
};

TEST_F(ComputedErrors, IndependentReadingsAddInQuadrature) {
  const Numbers expected = {std::hypot(0.4, 0.6), std::hypot(2.4, 3.0)};
  EXPECT_THAT(errors("p = (x ± dx)*(y +/- 5%)"), near(expected));
  EXPECT_THAT(errors("x ± dx; y = y ± y/20; p = x y"), near(expected));
  EXPECT_THAT(errors("a = \"x (m)\" ± dx; b = y ± 5%; p = a*b"), near(expected));
}

TEST_F(ComputedErrors, ColumnsThatShareAReadingStayCorrelated) {
  EXPECT_THAT(errors("x ± dx; y ± 0.3; r = hypot(x, y); phi = atan2(y, x); back = r cos(phi)"),
              near({0.1, 0.2}));
  EXPECT_THAT(errors("a = 2(x ± dx); b = 3(x ± dx); c = b - a - x"), near({0, 0}));
  EXPECT_THAT(errors("k = 2 ± 0.1; a = k y; b = a/k"), near({0, 0}));
}

TEST_F(ComputedErrors, ABranchThatIsNotTakenDoesNotCount) {
  EXPECT_THAT(errors("x ± dx; u = if(kind == \"x\", ln(x), 2x)"), near({0.1 / 3, 0.4}));
}

TEST_F(ComputedErrors, OnlyWhatDependsOnAReadingGetsAColumnOfErrors) {
  const auto* text = "x ± dx; y ± 1; \"A (m²)\" = x y; n = 2dx; share = A_error/n";
  const Names expected = {"y_error", "A (m²)", "A_error (m²)", "n", "share"};
  const auto table = withComputedColumns(*data_, text);
  ASSERT_EQ(table.columns.size(), 5 + expected.size());
  for (std::size_t i = 0; i < expected.size(); ++i)
    EXPECT_EQ(table.columns[5 + i].name, expected[i]);
  EXPECT_EQ(computedColumnNames(*data_, columnDefinitions(text)), expected);
  EXPECT_EQ(withoutComputedColumns(table, columnDefinitions(text)).columns.size(), 5U);
}

TEST_F(ComputedErrors, DoubtsAreRemarkedOn) {
  EXPECT_THAT(errors("a = y ± gaps"), ElementsAre(IsNan(), IsNan()));
  EXPECT_THAT(remarks("a = y ± gaps"), ElementsAre("errors-missing"));
  EXPECT_THAT(remarks("a = ((y ± 0.1) - 4)^2"), ElementsAre("errors-nonlinear"));
  EXPECT_THAT(remarks("k = 2 ± 0.1; a = k y"), ElementsAre("errors-shared"));
  EXPECT_THAT(remarks("a = x^2"), ElementsAre("errors-not-propagated"));
  EXPECT_THAT(remarks("a = y +- 1"), ElementsAre("plus-then-minus"));
  EXPECT_THAT(remarks("a = 1/(x ± dx)"), ElementsAre());
}

TEST_F(ComputedErrors, WhatWouldLoseACorrelationIsRefused) {
  for (const auto& [text, message] : {std::pair{"a = 2x ± 2dx", "follows one column"},
                                      {"a = x^2; b = x ± dx", "is used before"},
                                      {"a = x ± dx; b = x ± 1", "has its errors already"},
                                      {"a = x ± dx + y", "where the error ends"},
                                      {"a = (1 ± 0.1)e-3", "power of ten"},
                                      {"x ± dz", "no column “dz”"},
                                      {"kind ± 1", "holds text"}}) {
    EXPECT_THAT([&] { errors(text); }, ThrowsMessage<formula::FormulaError>(HasSubstr(message)));
  }
}

}  // namespace
}  // namespace converge

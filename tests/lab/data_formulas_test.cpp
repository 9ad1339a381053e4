#include "lab/data_formulas.h"

#include <cmath>

#include "lab/columns.h"
#include "lab/data_parameters.h"
#include "lab/formulas.h"
#include "support/lab_testing.h"

namespace converge {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsNan;

// A lab that knows nothing of formulas, and shows which data it was given.
class DataFormulas : public ::testing::Test {
 protected:
  Settings settings(const Values& changes) const { return Settings(lab_.parameters).with(changes); }

  const Table& given(const Values& changes) {
    lab_.start({settings(changes), data_});
    return *given_;
  }

  Rows rowsUsed(const Values& changes, const std::string& column) {
    const Table& table = given(changes);
    return usableRows(table, {table.find(column)}, settings(changes), notices_);
  }

  SharedTable data_ = tableOf({numberColumn("x", {4, -1, NAN, 0, 9, 16}),
                               textColumn("kind", {"a", "a", "a", "b", "", "a"})});
  SharedTable given_;
  Notices notices_;
  LabDeclaration lab_ =
      withDataFormulas({.parameters = {datasetParameter({{"made", "Made"}}), excludeParameter()},
                        .start = [this](const Inputs& inputs) {
                          given_ = inputs.data;
                          return std::unique_ptr<Lab>();
                        }});
};

TEST_F(DataFormulas, ColumnsBuildOnEachOtherAndShareTheData) {
  const Table& table = given({{"computed", "r = max(x, 1, 2), \"r, halved\" = r/2; x + 1;"}});
  ASSERT_EQ(table.columns.size(), 5U);
  EXPECT_EQ(&table.columns[0], &data_->columns[0]);
  EXPECT_THAT(std::get<Numbers>(table.find("r, halved")->cells),
              ElementsAre(2, 1, IsNan(), 1, 4.5, 8));
  EXPECT_EQ(table.columns.back().name, "x + 1");
  EXPECT_EQ(&given({}), data_.get());
}

TEST_F(DataFormulas, AValueThatIsNotFiniteIsMissingAndExplained) {
  EXPECT_THAT(rowsUsed({{"computed", "u = 1 + log(x)"}}, "u"), ElementsAre(0, 4, 5));
  EXPECT_THAT(noticeCodes(notices_),
              ElementsAre("computed-missing", "natural-log", "missing-rows"));
  EXPECT_THAT(
      notices_[0].message,
      HasSubstr("(rows 2 and 4). In row 2, log(x) takes the logarithm of a negative number"));
}

TEST_F(DataFormulas, RowsKeepTheNumbersOfTheFile) {
  const Values changes = {
      {"computed", "r = sqrt(x)"}, {"filter", "r > 1 and kind == 'a'"}, {"exclude", Numbers{6}}};
  EXPECT_THAT(rowsUsed(changes, "x"), ElementsAre(0));
  EXPECT_THAT(noticeCodes(notices_),
              ElementsAre("computed-missing", "filtered-rows", "filter-missing", "excluded-rows"));
  EXPECT_THAT(notices_[1].message, HasSubstr("keeps 2 of 6 rows"));
  EXPECT_THAT(notices_[2].message, HasSubstr("(rows 2, 3 and 5)"));
  EXPECT_THAT(notices_[3].message, HasSubstr("row 6"));
}

TEST_F(DataFormulas, RefusalsGiveTheParameterAndThePlace) {
  const auto refusal = [&](const char* key, const char* text) {
    return [=, this] { rowsUsed({{key, text}}, "x"); };
  };
  EXPECT_THAT(refusal("computed", "θ = x; b = θ + y"), refusesWith("computed, at character 16"));
  EXPECT_THAT(refusal("computed", "x = 2*x"), refusesWith("a column “x” already"));
  EXPECT_THAT(refusal("computed", "a = x*0,5"), refusesWith("decimal point"));
  EXPECT_THAT(refusal("computed", "a = x\nb = x"), refusesWith("separated by"));
  EXPECT_THAT(refusal("filter", "x + 1"), refusesWith("A filter is a comparison"));
  EXPECT_THAT(refusal("filter", "x > 100"), refusesWith("keeps none of the 6 rows"));
  EXPECT_THAT([&] { lab_.start({settings({{"computed", "a = x"}})}); },
              refusesWith("made by the lab"));
}

TEST_F(DataFormulas, OtherDataClearsThem) {
  const auto next = settings({{"computed", "a = x"}, {"filter", "a > 0"}}).forOtherData();
  EXPECT_EQ(next.text("computed") + next.text("filter"), "");
}

TEST_F(DataFormulas, AReviewTriesATextOnTheData) {
  const auto present = settings({{"computed", "r = 2x"}});
  const auto good = reviewFormula(present, "filter", "r > 10", data_);
  EXPECT_THAT(good.latex, ElementsAre("r > 10"));
  EXPECT_THAT(good.remarks[0], HasSubstr("keeps 2 of 6 rows"));
  EXPECT_FALSE(good.error);
  EXPECT_EQ(reviewFormula(present, "filter", "r > zz", data_).error->place.begin, 4U);
}

}  // namespace
}  // namespace converge

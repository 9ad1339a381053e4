#include <cmath>
#include <numeric>

#include "labs/catalogue.h"
#include "support/lab_testing.h"

namespace converge {
namespace {

using ::testing::Contains;
using ::testing::DoubleNear;
using ::testing::Pointwise;

const LabDeclaration& pcaLab() { return findLab("pca"); }

auto near(const Numbers& expected, double tolerance) {
  return Pointwise(DoubleNear(tolerance), expected);
}

template <class Kind>
std::vector<Kind> marksOf(const Run& run, const std::string& figureId) {
  std::vector<Kind> marks;
  for (const auto& figure : run.lab().figures()) {
    for (const auto& layer : figure.layers) {
      const auto* mark = std::get_if<Kind>(&layer.mark);
      if (mark && figure.id == figureId) marks.push_back(*mark);
    }
  }
  return marks;
}

double correlation(Numbers a, Numbers b) {
  for (auto* values : {&a, &b}) {
    const double mean = std::reduce(values->begin(), values->end()) / values->size();
    for (double& value : *values) value -= mean;
  }
  const auto dot = [](const Numbers& x, const Numbers& y) {
    return std::inner_product(x.begin(), x.end(), y.begin(), 0.0);
  };
  return dot(a, b) / std::sqrt(dot(a, a) * dot(b, b));
}

// Pictures of 1×3 pixels with the mean (5, 5, 7), which vary along the first two pixels alone.
SharedTable pictures() {
  return std::make_shared<const Table>(
      Table{.columns = {numberColumn("a", {8, 2, 5, 5}), numberColumn("b", {5, 5, 6, 4}),
                        numberColumn("c", {7, 7, 7, 7})},
            .image = ImageShape{1, 3}});
}

Numbers pixelsOf(const Image& image) { return {image.values.begin(), image.values.end()}; }

TEST(Pca, TheCloudHasTheVariancesAndTheTiltThatItWasMadeWith) {
  for (const char* method : {"subspace", "inverse"}) {
    auto run = finishRun(pcaLab(), {{"dataset", "cloud"}, {"method", method}});
    EXPECT_THAT(tableColumn(run, "spectrum", "variance"), near({1, 0.6}, 1e-14));
    EXPECT_THAT(tableColumn(run, "loadings", "pc1"), near({std::sqrt(0.75), 0.5}, 1e-9));
    EXPECT_THAT(tableColumn(run, "loadings", "pc2"), near({-0.5, std::sqrt(0.75)}, 1e-9));
  }
}

TEST(Pca, InTwoDimensionsTheErrorFollowsTheGapExactly) {
  auto run = startRun(pcaLab(), {{"dataset", "cloud"}, {"components", 1}});
  const double start = metric(run, "error");
  run.advance(10);
  EXPECT_NEAR(metric(run, "rate"), 0.6, 1e-14);
  EXPECT_NEAR(metric(run, "error") / start, std::pow(0.6, 10), 1e-12);
  const auto axis = tableColumn(run, "loadings", "pc1");
  const double angle = std::atan2(axis[1], axis[0]) - std::asin(0.5);
  EXPECT_NEAR(metric(run, "error"), std::abs(std::tan(angle)), 1e-12);
  const auto theory = marksOf<Line>(run, "error").at(1);
  EXPECT_NEAR(theory.y.at(1) / std::pow(0.6, theory.x.at(1)) / start, 1, 1e-12);
}

TEST(Pca, ATinyGapIsNotCalledConvergedAndTheSuggestionFinishesTheJob) {
  auto run = finishRun(pcaLab(), presetSettings(pcaLab(), "tiny-gap").values());
  EXPECT_EQ(run.status(), Status::Finished);
  EXPECT_THAT(noticeCodes(run), Contains("not-converged"));
  const auto changes = run.lab().report().suggestions.at(0).changes;
  EXPECT_FALSE(run.change(presetSettings(pcaLab(), "tiny-gap").with(changes)));
  run.advance(10);
  EXPECT_EQ(run.status(), Status::Converged);
}

TEST(Pca, ByDefaultEvenTinyGapsAndTiesConverge) {
  for (const double ratio : {0.999999, 1.0}) {
    auto run = finishRun(pcaLab(), {{"dataset", "cloud"}, {"variance_ratio", ratio}});
    EXPECT_EQ(run.status(), Status::Converged);
    EXPECT_EQ(noticeCodes(run), ratio == 1 ? Names{"tied-components"} : Names{});
  }
}

TEST(Pca, GenotypesRedrawTheirMapTheRightWayRound) {
  for (const std::uint32_t seed : {1, 2, 3}) {
    auto run = finishRun(pcaLab(), {{"dataset", "genotypes"}}, nullptr, seed);
    const auto found = marksOf<Points>(run, "scores").at(0);
    const auto truth = marksOf<Points>(run, "map").at(0);
    EXPECT_GT(correlation(found.x, truth.x), 0.95);
    EXPECT_GT(correlation(found.y, truth.y), 0.95);
    EXPECT_EQ(metric(run, "rank"), 499);
    EXPECT_THAT(noticeCodes(run), Contains("wide-data"));
  }
}

TEST(Pca, ManyPointsDrawsThemAll) {
  auto run = startRun(pcaLab(), {{"dataset", "many-points"}});
  EXPECT_EQ(marksOf<Points>(run, "scores").at(0).x.size(), 60'000);
}

TEST(Pca, ReconstructionKeepsTheFirstComponents) {
  for (const bool whole : {false, true}) {
    auto run =
        finishRun(pcaLab(), {{"components", whole ? 2 : 1}, {"standardize", whole}}, pictures());
    const auto images = marksOf<Image>(run, "reconstruction");
    EXPECT_THAT(pixelsOf(images.at(2)), near({5, 6, 7}, 1e-6));
    EXPECT_THAT(pixelsOf(images.at(4)), near({8, 5, 7}, 1e-6));
    EXPECT_THAT(pixelsOf(images.at(6)), near({5, whole ? 6.0 : 5.0, 7}, 1e-6));
  }
}

TEST(Pca, DraggingThePointGeneratesTheSampleWithThoseScores) {
  auto run = finishRun(pcaLab(), {}, pictures());
  const auto settings = withOwnData(pcaLab(), Settings(pcaLab().parameters));
  run.change(settings.with(run.lab().act({"point", {2, -0.5}})));
  EXPECT_NEAR(marksOf<Handle>(run, "scores").at(0).x, 2, 1e-12);
  EXPECT_THAT(pixelsOf(marksOf<Image>(run, "generated").at(0)), near({7, 4.5, 7}, 1e-6));
}

TEST(Pca, ConstantDataHasRankZeroAndNoShares) {
  auto run = finishRun(pcaLab(), {}, tableOf({numberColumn("a", {0.1, 0.1, 0.1})}));
  EXPECT_EQ(metric(run, "rank"), 0);
  EXPECT_EQ(tableColumn(run, "spectrum", "variance"), Numbers{0});
  EXPECT_TRUE(std::isnan(tableColumn(run, "spectrum", "ratio").at(0)));
  EXPECT_THAT(noticeCodes(run), Contains("constant-columns"));
  EXPECT_EQ(run.lab().figures().size(), 1);
}

TEST(Pca, OneColumnIsItsOwnComponent) {
  auto run = finishRun(pcaLab(), {{"view", "space"}}, tableOf({numberColumn("a", {1, 2, 6})}));
  EXPECT_THAT(tableColumn(run, "scores", "pc1"), near({-2, -1, 3}, 1e-14));
  EXPECT_THAT(marksOf<Points>(run, "scores").at(0).x, near({-2, -1, 3}, 1e-14));
  EXPECT_THAT(noticeCodes(run), Contains("fewer-components"));
}

TEST(Pca, AChosenLabelIsNotAMeasurement) {
  const auto table = tableOf({numberColumn("a", {1, 2, 6}), numberColumn("batch", {1, 2, 1})});
  EXPECT_EQ(metric(finishRun(pcaLab(), {{"label", "batch"}}, table), "columns"), 1);
}

TEST(Pca, RefusesWhatItCannotAnswer) {
  const auto running = [](const std::vector<Column>& columns) {
    return [columns] { finishRun(pcaLab(), {}, tableOf(columns)); };
  };
  EXPECT_THAT(running({numberColumn("a", {1})}), refusesWith("at least 2 complete rows"));
  EXPECT_THAT(running({textColumn("a", {"x", "y"})}), refusesWith("column of numbers"));
  EXPECT_THAT(running({numberColumn("a", {-1e200, 1e200})}), refusesWith("Standardise"));
  EXPECT_THAT(running({numberColumn("a", {0, 1e50}), numberColumn("b", {0, 1e-50})}),
              refusesWith("differ by more than"));
  const Column bytes{.name = "a", .cells = std::vector<std::uint8_t>(4097)};
  EXPECT_THAT(running(std::vector(4097, bytes)), refusesWith("4,096"));
}

}  // namespace
}  // namespace converge

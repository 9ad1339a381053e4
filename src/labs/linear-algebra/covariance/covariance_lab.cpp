#include <algorithm>
#include <cmath>
#include <utility>

#include "lab/data_parameters.h"
#include "labs/linear-algebra/covariance/presentation.h"
#include "labs/shared/matrix_display.h"
#include "labs/shared/matrix_input.h"
#include "labs/shared/still_lab.h"
#include "labs/shared/vector_marks.h"

namespace converge::scatter {
namespace {

class CovarianceLab : public StillLab<CovarianceLab> {
 public:
  explicit CovarianceLab(Inputs inputs) : inputs_(std::move(inputs)) {}

  double prepare() override {
    if (!analyser_) analyser_.emplace(inputs_);
    const double share = analyser_->advance();
    if (share < 1) return share;
    analysis_ = std::make_shared<const Analysis>(analyser_->take());
    analyser_.reset();
    update(inputs_.settings);
    return 1;
  }

  void update(const Settings& settings) override {
    // A point that cannot be used is refused now.
    if (settings.isShown("trial")) trialPoint(*analysis_, settings);
    inputs_.settings = settings;
  }

  Report report() const override { return reportOf(*analysis_, inputs_.settings); }
  std::vector<Figure> figures() const override { return figuresOf(*analysis_, inputs_.settings); }
  std::vector<ResultTable> tables(std::size_t maxRows) const override {
    return tablesOf(*analysis_, inputs_.settings, maxRows);
  }

  Values act(const Action& action) const override {
    const auto& given = action.arguments;
    if (given.size() != (action.name == kMovePoint ? 3 : 2)) return {};
    if (action.name == "trial") return {{"trial", given}};
    Vector place(2);
    place << given[given.size() - 2], given.back();
    if (action.name == "angle") {
      return {{"angle", std::round(degreesOfLine(place - analysis_->pair.mean))}};
    }
    if (!inputs_.settings.isShown("points")) return {};
    Matrix points = matrixOf(inputs_.settings.text("points"));
    Index row = points.rows();
    if (action.name == kAddPoint) {
      points.conservativeResizeLike(Matrix::Zero(row + 1, points.cols()));
    } else if (given[0] >= 0 && given[0] < static_cast<double>(analysis_->drawnRows.size())) {
      row = analysis_->drawnRows[static_cast<std::size_t>(given[0])];
    } else {
      return {};
    }
    for (Index j = 0; j < 2; ++j) {
      const double span = points.col(j).head(analysis_->source.table->rows()).maxCoeff() -
                          points.col(j).head(analysis_->source.table->rows()).minCoeff();
      points(row, j) = span > 0 ? snapped(place[j], span) : place[j];
    }
    return {{"points", textOfMatrix(points)}};
  }

 private:
  Inputs inputs_;
  std::optional<Analyser> analyser_;
  std::shared_ptr<const Analysis> analysis_;
};

std::vector<Parameter> parameters() {
  const std::vector<Condition> simulated = {{kDatasetKey, {"simulated"}}};
  const std::vector<Condition> loaded = {{kDatasetKey, {"iris", "penguins", "digits", kOwnData}}};
  const auto deviation = [&](const char* key, const char* label, double initial) {
    return Parameter{
        .key = key,
        .label = label,
        .help = "A standard deviation of the normal law that the points are drawn from.",
        .initial = initial,
        .min = 0.1,
        .max = 5,
        .shownWhen = simulated};
  };
  const auto axis = [&](const char* key, const char* label, Role role) {
    return Parameter{.key = key,
                     .label = label,
                     .help = "One of the two columns that are drawn. The tables cover all.",
                     .type = ParameterType::Column,
                     .initial = "",
                     .shownWhen = loaded,
                     .role = role};
  };
  return {
      {.key = "view",
       .label = "View",
       .help = "What to find out about the points.",
       .type = ParameterType::Choice,
       .initial = "ellipses",
       .options = {{"ellipses", "Covariance ellipses"},
                   {"mean", "The mean as best fit"},
                   {"direction", "Variance along a direction"},
                   {"correlation", "Correlation"},
                   {"zero-variance", "Zero variance"}},
       .effect = Effect::Live},
      datasetParameter({{"points", "Points to drag"},
                        {"simulated", "Simulated normal sample"},
                        {"iris", "Iris flowers"},
                        {"penguins", "Penguins"},
                        {"digits", "Handwritten digits"}}),
      {.key = "count",
       .label = "Points",
       .symbol = "n",
       .help = "The size of the simulated sample.",
       .type = ParameterType::Integer,
       .initial = 30,
       .min = 2,
       .max = 100'000,
       .logFrom = 2,
       .shownWhen = simulated},
      {.key = "rho",
       .label = "Correlation of the law",
       .symbol = "ρ",
       .help = "The correlation of the normal law that the points are drawn from.",
       .initial = 0.7,
       .min = -1,
       .max = 1,
       .shownWhen = simulated},
      deviation("sigma_x", "Deviation of x", 1.5),
      deviation("sigma_y", "Deviation of y", 1),
      axis("x", "Horizontal axis", Role::X),
      axis("y", "Vertical axis", Role::Y),
      {.key = "angle",
       .label = "Direction",
       .symbol = "θ",
       .help = "The angle of the unit vector u from the horizontal.",
       .unit = "°",
       .initial = 70,
       .min = 0,
       .max = 180,
       .effect = Effect::Live,
       .shownWhen = {{"view", {"direction"}}}},
      {.key = "trial",
       .label = "Trial point",
       .symbol = "p",
       .help = "The point from which the distances to the data are measured.",
       .type = ParameterType::Point,
       .initial = Numbers{},
       .min = -1e150,
       .max = 1e150,
       .effect = Effect::Live,
       .shownWhen = {{"view", {"mean"}}},
       .tiedToData = true},
      {.key = "standardize",
       .label = "Standardise",
       .help =
           "Take each column's mean away and divide by its deviation, so that units do not matter.",
       .type = ParameterType::Boolean,
       .initial = false,
       .implies = [](const Value&) { return Values{{"trial", Numbers{}}}; }},
      {.key = "divisor",
       .label = "Divide by",
       .help = "With n − 1, a sample's variance is right on average for the law behind it. With n, "
               "it is the plain mean of the squares.",
       .type = ParameterType::Choice,
       .initial = "n-minus-1",
       .options = {{"n-minus-1", "n − 1"}, {"n", "n"}}},
      {.key = "points",
       .label = "Points",
       .help =
           "A row for each point, and a column for each coordinate. The first two can be dragged.",
       .type = ParameterType::Matrix,
       .initial = "0.6,1.4;1.2,0.8;1.6,2.2;2,1.4;2.5,2.9;2.8,1.5;3.2,2.4;3.6,3.4;4,2.1;4.5,3.6;5,3",
       .min = 2,
       .max = kMostTypedPoints,
       .placement = Placement::More,
       .shownWhen = {{kDatasetKey, {"points"}}}},
      {.key = "columns",
       .label = "Columns",
       .help = "The measurements. Unless you choose, every column of numbers except labels and row "
               "counters. A row with a gap in any of them is left out.",
       .type = ParameterType::Columns,
       .initial = Names{},
       .placement = Placement::More,
       .shownWhen = loaded,
       .role = Role::Features},
      excludeParameter(),
  };
}

std::vector<Preset> presets() {
  return {
      {"ellipses", "Two ellipses",
       "Drag the points. One ellipse takes the shape of the cloud, and the other is its opposite: "
       "long where the cloud is thin."},
      {"mean",
       "The point of best fit",
       "Drag p to make the mean square distance as small as you can. You will end on the mean.",
       {{"view", "mean"}}},
      {"direction",
       "Turning a direction",
       "Turn u, and the projections spread and bunch. The extremes are at a right angle, on the "
       "eigenvectors of Q.",
       {{"view", "direction"}}},
      {"correlation",
       "A balance of rectangles",
       "Points above and right of the mean, or below and left, count for a positive correlation. "
       "The others count against it.",
       {{"view", "correlation"}}},
      {"sample",
       "Sample and law",
       "The ellipse of a simulated sample only estimates that of its law. Try other seeds, and "
       "then more points.",
       {{kDatasetKey, "simulated"}}},
      {"units",
       "Grams against millimetres",
       "In these units, nearly all the variance is in the mass, and the cloud is a needle. "
       "Standardise, and its shape appears.",
       {{kDatasetKey, "penguins"}, {"x", "body mass (g)"}, {"y", "flipper length (mm)"}}},
      {"parabola",
       "Uncorrelated, yet dependent",
       "Here y follows exactly from x, and still the correlation is 0. It measures only the part "
       "that is a straight line.",
       {{"view", "correlation"},
        {"points", "-2,4;-1.5,2.25;-1,1;-0.5,0.25;0,0;0.5,0.25;1,1;1.5,2.25;2,4"}}},
      {"outlier",
       "One far point",
       "Nine points have no correlation, and the tenth makes it 0.9. Drag it round them.",
       {{"view", "correlation"}, {"points", "1,1;1,2;1,3;2,1;2,2;2,3;3,1;3,2;3,3;10,10"}}},
      {"line",
       "Points on a line",
       "Across the line the variance is 0, so Q has no inverse. Drag a point off it, and both "
       "come back.",
       {{"view", "zero-variance"}, {"divisor", "n"}, {"points", "1,2;3,4;5,6;7,8;9,10"}}},
      {"plane",
       "Points in a plane",
       "The three coordinates obey one equation, so the data has only two dimensions. Turn the "
       "view until the plane is edge on.",
       {{"view", "zero-variance"},
        {"points", "0,0,3;2,0,2;4,0,1;1,1,2;3,1,1;0,2,2;2,3,0.5;4,2,0;1,4,0.5;3,4,-0.5"}}},
      {"digits",
       "Pixels that never change",
       "Three of the 64 pixels are blank in every picture, so the digits fill 61 dimensions.",
       {{"view", "zero-variance"}, {kDatasetKey, "digits"}}},
  };
}

}  // namespace
}  // namespace converge::scatter

namespace converge {

LabDeclaration covarianceLab() {
  return {.id = "covariance",
          .title = "Mean and covariance",
          .summary = "Drag the points, and a mean and one small matrix describe the whole cloud.",
          .parameters = scatter::parameters(),
          .presets = scatter::presets(),
          .start = [](const Inputs& inputs) {
            return std::make_unique<scatter::CovarianceLab>(inputs);
          }};
}

}  // namespace converge

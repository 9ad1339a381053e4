#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "lab/lab.h"
#include "labs/optimization/gradient-descent/fit_data.h"
#include "labs/optimization/gradient-descent/racer.h"
#include "labs/shared/typed_objective.h"

namespace converge::descent {

inline constexpr double kLeastRate = 1e-30;
inline constexpr double kGreatestRate = 100;
inline constexpr double kGreatestMomentum = 0.999;
inline constexpr double kFarthestStart = 1e12;

// The part of the objective that is drawn: a curve, or a surface over two of its coordinates.
struct Landscape {
  std::array<Index, 2> axes{0, 0};
  // A curve has one row of values, and its y is the range of the loss.
  Field field;
};

// Everything that the report and the figures are made from.
struct Scene {
  Settings settings;
  SharedObjective objective;
  // Null unless the objective is a fit, which it then equals.
  std::shared_ptr<const LinearFit> fit;
  std::shared_ptr<const FitData> data;
  // Likewise, for a formula.
  std::shared_ptr<const TypedObjective> typed;
  bool separable = false;
  // At each of the objective's minima.
  std::vector<Curvature> curvatures;
  std::shared_ptr<const Landscape> landscape;
  // The chosen optimiser, then its rivals.
  std::vector<Racer> racers;

  const Descent& lead() const { return racers.front().descent(); }
  const Vector& start() const { return racers.front().path().front().w; }
  double lossUnit() const { return fit ? fit->lossUnit() : 1; }
  // Whether the optimiser moves in the weights themselves, or else in scaled coordinates u.
  bool movesInWeights() const { return !fit || settings.text("scaling") == "none"; }
  // At the minimum nearest to the lead; all zero without one.
  Curvature localCurvature() const;
  // Of a coordinate of the optimiser.
  std::string coordinateName(Index index) const;
};

std::unique_ptr<Lab> startLab(const Inputs& inputs);

// The two coordinates that are drawn, and that a dragged start sets.
std::array<Index, 2> drawnAxes(const Objective& f);
// Keeps the frame of the scene's present landscape if the minimum is still well inside it.
Landscape surveyLandscape(const Scene& scene);
std::array<Interval, 2> typedFrame(const TypedObjective& f);
// Sets the range of a typed curve, or the contours of a typed surface.
void fitHeights(Field& field, const Objective& f, const Vector& start);
Figure landscapeFigure(const Scene& scene);
Figure fitFigure(const Scene& scene);
std::vector<Figure> convergenceFigures(const Scene& scene);

struct Explanation {
  std::string sentence;
  Notices notices;
};

Explanation explain(const Scene& scene);
// In a word or two, for the table of a race.
const char* outcomeName(Outcome outcome);
Report reportOn(const Scene& scene);
std::vector<ResultTable> tablesOf(const Scene& scene);

// `count` evenly spaced values, with both ends.
Numbers evenlySpaced(Interval range, int count);

}  // namespace converge::descent

#pragma once

#include "labs/fitting/regression/intake.h"

// What the lab says and shows about a fit.

namespace converge::regression {

Report reportOf(const Fit& fit, const Settings& settings);
// What a reader of the finished fit should know.
Notices findingsOf(const Fit& fit);
std::vector<ResultTable> tablesOf(const Fit& fit, const Settings& settings, std::size_t maxRows);

using Draws = std::vector<least_squares::Solution>;

Figure fitFigure(const Fit& fit, const Settings& settings, const Draws& draws);
Figure residualFigure(const Fit& fit);
Figure estimateFigure(const Intake& intake);
Figure ellipseFigure(const Fit& fit, const Draws& draws);
Figure correlationFigure(const Fit& fit);
Figure chiSquaredFigure(const Fit& fit);
Figure quantileFigure(const Fit& fit);

std::unique_ptr<Lab> start(const Inputs& inputs);

inline constexpr Style kTruthStyle{.ink = Ink::Text, .width = 1.5, .theory = true};

}  // namespace converge::regression

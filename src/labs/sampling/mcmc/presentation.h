#pragma once

#include <vector>

#include "labs/sampling/mcmc/assessment.h"

namespace converge::mcmc {

Report reportOf(const Experiment& experiment, const Assessment& assessment);
ResultTable summaryTable(const Experiment& experiment, const Assessment& assessment);
ResultTable drawsTable(const Experiment& experiment, std::size_t maxRows);

// The chains where they move: on the energy curve, or among its contours.
Figure landscapeFigure(const Experiment& experiment);
// Lines from the posterior over the data.
Figure fitFigure(const Experiment& experiment);

// Each of these shows one of the model's quantities.
Figure histogramFigure(const Experiment& experiment, std::size_t which);
Figure traceFigure(const Experiment& experiment, std::size_t which);
Figure autocorrelationFigure(const Experiment& experiment, std::size_t which);
Figure errorBarFigure(const Experiment& experiment, std::size_t which,
                      const sampling::Estimate& estimate);
Figure convergenceFigure(const Experiment& experiment, std::size_t which,
                         const sampling::Estimate& estimate);

}  // namespace converge::mcmc

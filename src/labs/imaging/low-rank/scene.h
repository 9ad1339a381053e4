#pragma once

#include <vector>

#include "labs/imaging/low-rank/analysis.h"

namespace converge::lowrank {

// The run, as the report and the figures see it.
struct Scene {
  const Analysis& analysis;
  const Settings& settings;
  // Of the subject's excerpt.
  const Remainder& remainder;
  // The measured ‖A − Aₖ‖², for each k so far from 0.
  const Numbers& errors;
  // The number of triples at which the run ends.
  Index goal;

  const Subject& subject() const { return analysis.subject(); }
  Index k() const { return remainder.taken(); }
};

Report reportOf(const Scene& scene);
std::vector<ResultTable> tablesOf(const Scene& scene, std::size_t maxRows);
std::vector<Figure> figuresOf(const Scene& scene);

// The pictures of Aₖ, A, the latest term and the remainder.
Figure rebuiltFigure(const Scene& scene);
Figure originalFigure(const Scene& scene);
Figure termFigure(const Scene& scene);
Figure remainderFigure(const Scene& scene);

}  // namespace converge::lowrank

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>

#include "lab/wording.h"
#include "labs/imaging/tomography/presentation.h"

namespace converge::tomography {
namespace {

constexpr double kRecovered = 1e-6;

std::string sentenceOf(const Reconstruction& run) {
  if (std::isnan(run.now().error)) return "The picture is blank, so every ray reads zero.";
  const auto misses = "misses the object by " + formatPercent(run.now().error);
  const auto rays = formatCount(run.scan().rays, "ray");
  if (run.status() == Status::Finished) {
    return "The steps ran out before the equations were solved; so far the picture " + misses +
           ". Allow more, or raise λ.";
  }
  if (run.status() == Status::Running) {
    return "From " + rays + ", the picture " + misses +
           (run.fitsTheNoise() ? ", and is getting worse as it fits the noise." : " so far.");
  }
  if (run.now().error < kRecovered) {
    return "The " + rays + " have given back all " +
           formatCount(run.scan().grid.pixels(), "pixel") + " of the object.";
  }
  return "This picture fits the " + rays +
         (run.solver().system().lambda > 0 ? " and the prior" : "") + " best, and " + misses + ".";
}

std::vector<Metric> metricsOf(const Reconstruction& run) {
  const Scan& scan = run.scan();
  const Vector* direct = run.direct();
  const auto rays = static_cast<double>(scan.rays);
  return {{.key = "error",
           .label = "Error",
           .value = run.now().error,
           .help = "The distance from the object, over the object's size: ‖w − w*‖/‖w*‖.",
           .percent = true},
          {.key = "exact_error",
           .label = "Error of direct solve",
           .value = direct ? run.errorOf(*direct) : NAN,
           .help = "The same for a dense Cholesky solve of the same equations.",
           .percent = true,
           .quiet = !direct},
          {.key = "direct_difference",
           .label = "Distance from it",
           .value = direct ? (run.solver().w() - *direct).norm() / direct->norm() : NAN,
           .help = "The distance from the direct solve, over the size of that.",
           .quiet = !direct},
          {.key = "misfit",
           .label = "Misfit",
           .value = run.now().misfit,
           .help = "‖y − Xw‖/‖y‖. Well below the noise, it is the noise that is being fitted.",
           .percent = true},
          {"rays", "Rays n", rays, "Those that cross the picture. Each is one equation."},
          {"pixels", "Pixels d", static_cast<double>(scan.grid.pixels()), "Each is one unknown."},
          {.key = "loss",
           .label = "Loss",
           .value = run.solver().loss() * scan.unit * scan.unit / rays,
           .help = "(‖y − Xw‖² + λ·penalty)/n.",
           .quiet = true},
          {.key = "gradient",
           .label = "Gradient",
           .value = run.now().gradient,
           .help = "As a share of its length at w = 0.",
           .quiet = true}};
}

Notices noticesOf(const Reconstruction& run) {
  Notices notices = run.scan().notices;
  if (run.isSingular() && run.solver().system().lambda == 0) {
    notices.push_back({"not-determined",
                       "The rays do not fix every pixel: many pictures fit them equally well, so "
                       "there is no direct solve. The iteration tends to the one of least norm. "
                       "Add angles, or raise λ.",
                       true});
  } else if (run.isSingular()) {
    notices.push_back({"ill-conditioned",
                       "λ is too small to fix, within rounding, what the rays leave open, so the "
                       "picture may be far from the exact solution.",
                       true});
  }
  if (run.scan().grid.pixels() > kMostPixelsSolvedDirectly) {
    notices.push_back({"no-direct-solve", "Above " +
                                              formatCount(kMostPixelsSolvedDirectly, "pixel") +
                                              " a direct solve takes too long, so there is none."});
  }
  if (run.fitsTheNoise()) {
    notices.push_back({"fitting-noise",
                       "The picture was better at step " + formatCount(run.best().step) +
                           ", with an error of " + formatPercent(run.best().record.error) +
                           ". Stop early, or raise λ.",
                       true});
  }
  return notices;
}

// A column is a function of the row's index.
ResultColumn columnOf(const char* key, const char* label, Index rows,
                      const std::function<double(Index)>& cell) {
  Numbers values(rows);
  for (Index i = 0; i < rows; ++i) values[i] = cell(i);
  return {key, label, std::move(values)};
}

ResultTable pixelTable(const Reconstruction& run, std::size_t maxRows) {
  const Scan& scan = run.scan();
  const auto rows = static_cast<Index>(std::min<std::size_t>(scan.grid.pixels(), maxRows));
  const auto rowOf = [&](Index i) { return i / scan.grid.columns; };
  const auto greys = [&](const Vector* w) {
    return [&, w](Index i) {
      return w ? scan.unit * (*w)[rowOf(i) + i % scan.grid.columns * scan.grid.rows] : NAN;
    };
  };
  return {"pixels",
          "Pixels",
          {columnOf("row", "Row", rows, [&](Index i) { return rowOf(i) + 1; }),
           columnOf("column", "Column", rows, [&](Index i) { return i % scan.grid.columns + 1; }),
           columnOf("value", "Reconstruction", rows, greys(&run.solver().w())),
           columnOf("direct", "Direct solve", rows, greys(run.direct())),
           columnOf("truth", "Object", rows, greys(&scan.truth))},
          scan.grid.pixels()};
}

ResultTable rayTable(const Reconstruction& run, std::size_t maxRows) {
  const Scan& scan = run.scan();
  const auto rows = static_cast<Index>(std::min<std::size_t>(scan.x.rows(), maxRows));
  const Index each = scan.grid.raysPerAngle();
  return {"rays",
          "Rays",
          {columnOf("angle", "θ (°)", rows,
                    [&](Index i) { return scan.angles[i / each] * 180 / std::numbers::pi; }),
           columnOf("offset", "s (pixels)", rows,
                    [&](Index i) { return i % each - scan.grid.reach(); }),
           columnOf("value", "Reading y", rows,
                    [&](Index i) { return scan.unit * run.solver().system().y[i]; })},
          scan.x.rows()};
}

}  // namespace

Report reportOf(const Reconstruction& run) {
  return {sentenceOf(run),
          metricsOf(run),
          noticesOf(run),
          {{.key = "prior", .idle = run.solver().system().lambda == 0}}};
}

std::vector<ResultTable> tablesOf(const Reconstruction& run, std::size_t maxRows) {
  return {pixelTable(run, maxRows), rayTable(run, maxRows)};
}

}  // namespace converge::tomography

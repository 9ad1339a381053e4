#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "lab/figure.h"
#include "lab/report.h"
#include "labs/shared/against_theory.h"
#include "labs/shared/graphed_function.h"
#include "numerics/probability/law.h"
#include "numerics/statistics/histogram.h"

// How the labs on probability show a law and its samples.

namespace converge::probability {

using walks::addMetric;
using walks::kTheory;

inline constexpr Style kFilled{.opacity = 0.55F};
inline constexpr Style kLatest{.ink = Ink::Orange};

// Where nearly all of a law lies, without the far reaches of a heavy tail.
Interval windowOf(const Law& law);
// The same for sorted values.
Interval windowOf(std::span<const double> sorted);

// Where values are whole multiples of `spacing`, each bin holds equally many of those.
Histogram binsOver(Interval window, double spacing = 0, int bins = 60);
Histogram binsOver(const Law& law);
Histogram filled(Histogram bins, std::span<const double> values);
Interval extentOf(const Histogram& bins);
Bars histogramBars(const Histogram& bins);
Line histogramOutline(const Histogram& bins);

// As steps, where the law is discrete and the window holds few of its values.
Line cumulativeGraph(const Law& law, Interval x);
// With a steady range, and the law's density as its only layer.
Figure densityFigure(const Law& law, const Histogram& bins);
// Puts the samples under the layers that are there.
void underlay(Figure& figure, const std::string& name, const Histogram& samples);
// The same, but the first samples pile up instead of overshooting.
void fillIn(Figure& figure, const Histogram& samples, std::int64_t count);

// For programs only.
void addQuietMetric(Report& report, Metric metric);

// Single samples at first and then ever faster, so that any length takes about twelve seconds.
double quickeningPace(std::int64_t taken, std::int64_t length);

}  // namespace converge::probability

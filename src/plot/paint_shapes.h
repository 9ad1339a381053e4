#pragma once

#include "plot/canvas.h"

namespace converge {

// These two are filled or, as theory, outlined.
void paintPolygons(Canvas& canvas, const Polygons& polygons, const Style& style);
void paintCircles(Canvas& canvas, const Circles& circles, const Style& style);

void paintEllipse(Canvas& canvas, const Ellipse& ellipse, const Style& style);
void paintLinks(Canvas& canvas, const Links& links, const Style& style);
void paintErrorBars(Canvas& canvas, const ErrorBars& bars, const Style& style);

constexpr Ink inkOfSign(double weight) { return weight < 0 ? Ink::Orange : Ink::Blue; }

}  // namespace converge

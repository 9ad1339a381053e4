#pragma once

#include "labs/linear-algebra/pca/search.h"

namespace converge::pca {

// What the figures need of the present axes.
struct Pose {
  Matrix axes;
  // Of the drawn rows, on the first three axes at most, in the data's units.
  Matrix scores;
};

Pose poseOf(const Search& search);

struct Scene {
  const Analysis& analysis;
  const Search& search;
  const Settings& settings;
  const Pose& pose;
};

std::vector<Figure> figuresOf(const Scene& scene);

// The same in every figure, and not among the first colours that the classes take.
constexpr Ink componentInk(Index j) {
  return j == 0 ? Ink::Red : j == 1 ? Ink::Violet : Ink::Slate;
}

// The rows as points: point_figures.cpp.
// The first so many rows, smaller and paler the more of them there are. They have no places yet.
Layer rowLayer(const Rows& rows, const Classes& classes, std::size_t count, float scale = 1);
Figure scoresFigure(const Scene& scene);
Figure axesFigure(const Scene& scene);
Figure mapFigure(const Scene& scene);

// The rows as pictures: picture_figures.cpp.
Figure componentPictures(const Scene& scene);
Figure reconstructionPictures(const Scene& scene);
Figure generatedPicture(const Scene& scene);

// The draggable point, as scores on the first two axes, or on the only one.
Vector draggedScores(const Scene& scene);

}  // namespace converge::pca

#pragma once

#include <string>
#include <vector>

#include "labs/linear-algebra/matrix/problem.h"
#include "labs/shared/matrix_display.h"

namespace converge::matrices {

// A vector that the student can drag: a column of the value of a parameter.
struct Movable {
  std::string key;
  Matrix values;
  Index column = 0;
  std::string label;
  Ink ink = Ink::Text;

  Vector tip() const { return values.col(column); }
};

// A handle on such a vector. It sets the first entry and one other.
struct Grip {
  std::string action;
  Movable moved;
  Index upwards = 1;
  double reach = 1;

  Values changeFor(double x, double y) const;
};

// All that one view shows.
struct Scene {
  Report report;
  std::vector<Figure> figures;
  std::vector<ResultTable> tables;
  std::vector<Grip> grips;

  void measure(std::string key, std::string label, double value, std::string help);
  void note(std::string code, std::string message, bool warning = false);
  void list(const NamedMatrix& matrix);
  // As a figure and as a table.
  void show(const NamedMatrix& matrix, std::string description);
};

// A scene with the problem's notices, its rank, and the buttons under the matrix.
Scene sceneAbout(const Problem& problem);

// Each is the typed vector, or one that the lab picks, which the scene is told.
Vector vectorX(const Problem& problem, const Settings& settings, Scene& scene);
Vector vectorB(const Problem& problem, const Settings& settings, Scene& scene);

Movable columnOf(const Problem& problem, Index j);

void measureDeterminant(const Problem& problem, Scene& scene);
// Returns it. It is undefined unless the rank is full.
double measureCondition(const Problem& problem, const Vector& singularValues, Scene& scene);

// "a plane", "a space of 4 dimensions"
std::string shapeOfDimension(Index dimension);

// Of a vector of any size, without overflow or underflow.
double lengthOf(const Vector& vector);
// In degrees, between a vector and its projection, from the lengths of its two parts.
double degreesOf(double across, double along);

Scene mapScene(const Problem& problem, const Settings& settings);
Scene eigenScene(const Problem& problem, const Settings& settings);
Scene svdScene(const Problem& problem, const Settings& settings);
Scene subspacesScene(const Problem& problem, const Settings& settings);
Scene projectionScene(const Problem& problem, const Settings& settings);
Scene solveScene(const Problem& problem, const Settings& settings);
Scene vectorsScene(const Settings& settings);

}  // namespace converge::matrices

#pragma once

#include <functional>

#include "labs/linear-algebra/graph-spectra/subject.h"
#include "labs/shared/matrix_display.h"

// What the topics show alike.

namespace converge::spectra {

inline constexpr Style kTheory{.ink = Ink::Text, .width = 1.5, .theory = true};
inline constexpr Style kNodes{.ink = Ink::Slate};

template <class Mark>
void append(Mark& mark, Place place) {
  mark.x.push_back(place.real());
  mark.y.push_back(place.imag());
}

inline constexpr Place kBreak{NAN, NAN};

// Where a figure was clicked, or a handle dragged to.
Place placeOf(const Action& action);

// Small enough for every node to carry its name.
bool isRoomy(const Subject& subject);
// Adds the nodes and edges to those that are there.
void addGraph(Network& network, const Subject& subject, const Places& places);
Network editableNetwork(const Subject& subject, const Places& places);
// Without layers.
Figure graphFrame(std::string title, std::string description);

// Discs behind the nodes, the larger the further a value is from 0: blue above it, orange below.
std::vector<Layer> valueLayers(const Subject& subject, const Places& places, const Vector& values,
                               const std::string& above, const std::string& below);

// The values at 1, 2, 3 …
Points inOrder(const Numbers& values, Shape shape = Shape::Disc);
// A dashed line through values in closed form; nothing if there are none.
void addFormula(Figure& figure, const Numbers& values);
Bars barsByNode(const Vector& values);
Axis nodeAxis(const Subject& subject);

// Writes the entries into the cells, where `cell` gives texts that are short enough.
Figure matrixFigure(const NamedMatrix& matrix, std::string description,
                    const std::function<std::string(Index, Index)>& cell);

// The subject's notices, hints and buttons, and its counts: for programs, and on the page those
// whose keys are given.
Report reportOn(const Subject& subject, const Settings& settings, const Names& shownKeys);

// The place from 0 of the chosen mode, which is the last if there are too few.
Index chosenMode(const Subject& subject, const Settings& settings);
void noteMode(Report& report, const Subject& subject, const Settings& settings);
// For a click on a figure of values in order.
Values modeAt(const Action& click, const Subject& subject);

}  // namespace converge::spectra

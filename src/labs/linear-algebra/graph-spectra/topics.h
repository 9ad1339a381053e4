#pragma once

#include "labs/linear-algebra/graph-spectra/subject.h"

namespace converge::spectra {

inline constexpr EditingKeys kOtherKeys{"other_edits", "other_places", "restore-other"};

// These take a graph that is ready. The labs that they give are still to be prepared.
std::unique_ptr<Lab> startMatrices(const SharedSubject& subject, const Inputs& inputs);
std::unique_ptr<Lab> startEigenvalues(const SharedSubject& subject, const Inputs& inputs);
std::unique_ptr<Lab> startWalks(const SharedSubject& subject, const Inputs& inputs);
std::unique_ptr<Lab> startComparison(const SharedSubject& subject, const Inputs& inputs);
std::unique_ptr<Lab> startSprings(const SharedSubject& subject, const Inputs& inputs);

using TopicStart = decltype(&startMatrices);

// Prepares the graph, and then hands over to the topic.
std::unique_ptr<Lab> startOnGraph(TopicStart start, const Inputs& inputs);

std::unique_ptr<Lab> startArcsine(const Settings& settings);

}  // namespace converge::spectra

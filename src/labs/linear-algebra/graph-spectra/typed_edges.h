#pragma once

#include "data/edge_list.h"
#include "lab/parameter.h"

namespace converge::spectra {

// "1-2" is an edge, "1-2-3" a path and "4" a lone node. An arrow does as well as a dash, and a
// space does too in an item of just two names. Throws an InputError for anything else.
EdgeList typedEdges(const Names& items);

// The edits, with "A-B" written as the "A -> B" that applyEdits reads, unless it names a node.
Names withArrows(Names edits, const NodeNames& nodes);

}  // namespace converge::spectra

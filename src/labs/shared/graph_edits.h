#pragma once

#include <string>

#include "data/edge_list.h"
#include "lab/report.h"
#include "numerics/graphs/graph.h"

// An edit reads "add A -> B", "remove A -> B", "add A" or "remove A". "add" may be left out of the
// first, and the arrow may be "→".

namespace converge {

struct EditedGraph {
  Names names;
  LinkList links;
  // What each node's number was among those of the data, followed by the added ones.
  Nodes formerNodes;
};

// Applies the edits in order. An added link has the mean weight. Throws an InputError for an edit
// that cannot be read, or that removes a node that is not there.
EditedGraph applyEdits(EdgeList edges, const Names& edits, bool directed, Notices& notices);

std::string nodeEdit(bool add, const std::string& name);
std::string linkEdit(bool add, const std::string& from, const std::string& to);

}  // namespace converge

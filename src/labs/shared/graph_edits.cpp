#include "labs/shared/graph_edits.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <optional>
#include <set>
#include <utility>

#include "lab/input_error.h"
#include "lab/wording.h"

namespace converge {
namespace {

using Link = std::pair<Node, Node>;
using NamePair = std::pair<std::string_view, std::string_view>;

constexpr std::string_view kAdd = "add ";
constexpr std::string_view kRemove = "remove ";

std::string_view trimmed(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text;
}

// Gathers what the edits add up to, so that the links, which may be millions, are passed once.
class Editor {
 public:
  Editor(EdgeList edges, bool directed) : edges_(std::move(edges)), directed_(directed) {}

  void apply(const std::string& edit) {
    std::string_view rest = trimmed(edit);
    const bool remove = rest.starts_with(kRemove);
    const bool hasVerb = remove || rest.starts_with(kAdd);
    if (hasVerb) rest = trimmed(rest.substr((remove ? kRemove : kAdd).size()));
    const auto ends = endsOf(rest);
    if (ends ? ends->first.empty() || ends->second.empty() : !hasVerb) {
      throw InputError("The edit " + quoted(edit) +
                       " cannot be read. Write “add A -> B”, “remove A -> B”, “add A” or "
                       "“remove A”, with commas between edits.");
    }
    const auto node = [&](auto name) { return remove ? presentNode(name, edit) : addNode(name); };
    if (ends) {
      const Node from = node(ends->first);
      changeLink(linkOf(from, node(ends->second)), !remove, edit);
    } else if (const Node named = node(rest); remove) {
      removeNode(named);
    }
  }

  EditedGraph finish(Notices& notices) && {
    if (removed_.size() == edges_.nodes.size())
      throw InputError("A graph needs at least one node.");
    if (!changes_.empty() || !stripped_.empty()) changeLinks(notices);
    EditedGraph graph{std::move(edges_.nodes).release(),
                      {std::move(edges_.from), std::move(edges_.to), std::move(edges_.weights)}};
    graph.formerNodes.resize(graph.names.size());
    std::iota(graph.formerNodes.begin(), graph.formerNodes.end(), 0);
    if (!removed_.empty()) renumber(graph);
    return graph;
  }

 private:
  struct Change {
    bool present = false;
    // The first edit of this link, if it expects to find it in the data.
    std::string removal;
    bool inData = false;
  };

  // Names may hold arrows themselves, so a reading with known names comes first.
  std::optional<NamePair> endsOf(std::string_view text) const {
    if (edges_.nodes.find(text)) return std::nullopt;
    std::optional<NamePair> first;
    for (const std::string_view arrow : {"->", "→"}) {
      for (auto at = text.find(arrow); at != text.npos; at = text.find(arrow, at + 1)) {
        const NamePair ends(trimmed(text.substr(0, at)), trimmed(text.substr(at + arrow.size())));
        if (edges_.nodes.find(ends.first) && edges_.nodes.find(ends.second)) return ends;
        if (!first) first = ends;
      }
    }
    return first;
  }

  Link linkOf(Node from, Node to) const {
    return directed_ || from < to ? Link(from, to) : Link(to, from);
  }

  Node addNode(std::string_view name) {
    const Node node = edges_.nodes.findOrAdd(name);
    removed_.erase(node);
    return node;
  }

  Node presentNode(std::string_view name, const std::string& edit) const {
    const auto node = edges_.nodes.find(name);
    if (node && !removed_.contains(*node)) return *node;
    throw InputError("The edit " + quoted(edit) + " cannot be made: the graph has no node " +
                     quoted(std::string(name)) + ".");
  }

  void changeLink(Link link, bool present, const std::string& edit) {
    const auto [change, isNew] = changes_.try_emplace(link);
    change->second.present = present;
    if (isNew && !present) change->second.removal = edit;
  }

  void removeNode(Node node) {
    removed_.insert(node);
    stripped_.insert(node);
    std::erase_if(changes_, [&](const auto& change) {
      return change.first.first == node || change.first.second == node;
    });
  }

  bool keepsLink(Node from, Node to) {
    if (stripped_.contains(from) || stripped_.contains(to)) return false;
    const auto change = changes_.find(linkOf(from, to));
    if (change == changes_.end()) return true;
    change->second.inData = true;
    return change->second.present;
  }

  void changeLinks(Notices& notices) {
    auto& [nodes, from, to, weights] = edges_;
    const bool weighted = !weights.empty();
    const double mean = std::reduce(weights.begin(), weights.end()) / from.size();
    std::size_t kept = 0;
    for (std::size_t link = 0; link < from.size(); ++link) {
      if ((weighted && weights[link] == 0) || !keepsLink(from[link], to[link])) continue;
      if (weighted) weights[kept] = weights[link];
      from[kept] = from[link];
      to[kept++] = to[link];
    }
    from.resize(kept);
    to.resize(kept);
    if (weighted) weights.resize(kept);

    Names idle;
    for (const auto& [link, change] : changes_) {
      if (change.inData) continue;
      if (!change.removal.empty()) idle.push_back(quoted(change.removal));
      if (!change.present) continue;
      from.push_back(link.first);
      to.push_back(link.second);
      if (weighted) weights.push_back(mean > 0 ? mean : 1);
    }
    if (!idle.empty()) {
      notices.push_back({"no-such-link", "There was no link for " + formatList(idle) + "."});
    }
  }

  void renumber(EditedGraph& graph) const {
    std::erase_if(graph.formerNodes, [&](Node node) { return removed_.contains(node); });
    Nodes newNodes(graph.names.size());
    for (Node node = 0; node < graph.formerNodes.size(); ++node) {
      newNodes[graph.formerNodes[node]] = node;
      std::swap(graph.names[node], graph.names[graph.formerNodes[node]]);
    }
    graph.names.resize(graph.formerNodes.size());
    for (auto& node : graph.links.from) node = newNodes[node];
    for (auto& node : graph.links.to) node = newNodes[node];
  }

  EdgeList edges_;
  bool directed_;
  std::map<Link, Change> changes_;
  std::set<Node> removed_;
  // A node that is removed and added again does not get back its links.
  std::set<Node> stripped_;
};

}  // namespace

EditedGraph applyEdits(EdgeList edges, const Names& edits, bool directed, Notices& notices) {
  Editor editor(std::move(edges), directed);
  for (const auto& edit : edits) {
    if (!trimmed(edit).empty()) editor.apply(edit);
  }
  return std::move(editor).finish(notices);
}

std::string nodeEdit(bool add, const std::string& name) {
  return std::string(add ? kAdd : kRemove) + name;
}

std::string linkEdit(bool add, const std::string& from, const std::string& to) {
  return nodeEdit(add, from + " -> " + to);
}

}  // namespace converge

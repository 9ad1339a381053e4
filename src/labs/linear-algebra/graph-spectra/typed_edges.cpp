#include "labs/linear-algebra/graph-spectra/typed_edges.h"

#include <algorithm>
#include <string_view>

#include "lab/input_error.h"
#include "lab/wording.h"

namespace converge::spectra {
namespace {

struct Word {
  std::string name;
  // A dash or an arrow stands before it.
  bool joined = false;
};

// A dash at the end gives a last word without a name.
std::vector<Word> wordsIn(std::string_view text) {
  std::vector<Word> words(1);
  while (!text.empty()) {
    std::size_t dash = 0;
    for (const std::string_view sign : {"-", "<", ">", "–", "—", "−", "→", "↔"}) {
      if (text.starts_with(sign)) dash = sign.size();
    }
    if (dash == 0 && text.substr(0, 1).find_first_of(" \t\r\n;") != 0) {
      words.back().name += text.front();
    } else {
      if (!words.back().name.empty()) words.emplace_back();
      words.back().joined |= dash > 0;
    }
    text.remove_prefix(std::max<std::size_t>(dash, 1));
  }
  if (words.back().name.empty() && !words.back().joined) words.pop_back();
  return words;
}

// "New York-Boston" would give an edge from York, and a node New on its own.
bool splitsName(const std::vector<Word>& words) {
  for (std::size_t i = 0; i < words.size(); ++i) {
    const auto& [name, joined] = words[i];
    const bool alone = !joined && (i + 1 == words.size() || !words[i + 1].joined);
    if (alone && name.size() > 1 && name.find_first_not_of("0123456789") != std::string::npos)
      return true;
  }
  return false;
}

}  // namespace

EdgeList typedEdges(const Names& items) {
  EdgeList list;
  for (const auto& item : items) {
    auto words = wordsIn(item);
    if (words.empty()) continue;
    const bool dashless = std::ranges::none_of(words, &Word::joined);
    const bool listed = item.find(';') != std::string::npos;
    if (words.front().joined || words.back().name.empty() || (dashless && words.size() > 2) ||
        (!dashless && !listed && splitsName(words)) ||
        item.find_first_of("()[]{}") != std::string::npos) {
      throw InputError("The edge " + quoted(item) +
                       " cannot be read. Write edges as 1-2, 2-3, with commas between them and no "
                       "spaces within a name.");
    }
    if (dashless && words.size() == 2 && !listed) words[1].joined = true;
    std::uint32_t previous = 0;
    for (const auto& [name, joined] : words) {
      const auto node = list.nodes.findOrAdd(name);
      if (joined) {
        list.from.push_back(previous);
        list.to.push_back(node);
      }
      previous = node;
    }
  }
  return list;
}

Names withArrows(Names edits, const NodeNames& nodes) {
  for (auto& edit : edits) {
    if (edit.find("->") != std::string::npos || edit.find("→") != std::string::npos) continue;
    const std::size_t verb = edit.starts_with("add ") ? 4 : edit.starts_with("remove ") ? 7 : 0;
    const auto words = wordsIn(edit.substr(verb));
    const auto dashes = std::ranges::count_if(words, &Word::joined);
    if (dashes == 0 || nodes.find(edit.substr(verb))) continue;
    if (dashes > 1) {
      throw InputError("The edit " + quoted(edit) +
                       " has more than one dash. Give one edge in each edit, as A -> B.");
    }
    edit.resize(verb);
    for (const auto& [name, joined] : words) edit += (joined ? "-> " : "") + name + " ";
  }
  return edits;
}

}  // namespace converge::spectra

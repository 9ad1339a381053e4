#include "formula/names.h"

#include <algorithm>
#include <array>
#include <numbers>
#include <tuple>
#include <utility>

namespace converge::formula {
namespace {

using Pair = std::pair<std::string_view, std::string_view>;

constexpr auto kGreek = std::to_array<Pair>(
    {{"alpha", "α"},  {"beta", "β"},   {"gamma", "γ"}, {"delta", "δ"},   {"epsilon", "ε"},
     {"zeta", "ζ"},   {"eta", "η"},    {"theta", "θ"}, {"iota", "ι"},    {"kappa", "κ"},
     {"lambda", "λ"}, {"mu", "μ"},     {"nu", "ν"},    {"xi", "ξ"},      {"pi", "π"},
     {"rho", "ρ"},    {"sigma", "σ"},  {"tau", "τ"},   {"upsilon", "υ"}, {"phi", "φ"},
     {"chi", "χ"},    {"psi", "ψ"},    {"omega", "ω"}, {"Gamma", "Γ"},   {"Delta", "Δ"},
     {"Theta", "Θ"},  {"Lambda", "Λ"}, {"Xi", "Ξ"},    {"Pi", "Π"},      {"Sigma", "Σ"},
     {"Phi", "Φ"},    {"Psi", "Ψ"},    {"Omega", "Ω"}});

// Letters that Unicode has twice, such as the micro sign of keyboards, and lowered digits.
constexpr auto kVariants = std::to_array<Pair>({{"\u00b5", "μ"},
                                                {"\u03d5", "φ"},
                                                {"\u03f5", "ε"},
                                                {"\u03d1", "θ"},
                                                {"\u2126", "Ω"},
                                                {"₀", "0"},
                                                {"₁", "1"},
                                                {"₂", "2"},
                                                {"₃", "3"},
                                                {"₄", "4"},
                                                {"₅", "5"},
                                                {"₆", "6"},
                                                {"₇", "7"},
                                                {"₈", "8"},
                                                {"₉", "9"}});

std::string withoutVariants(std::string_view name) {
  std::string plain(name);
  for (const auto& [variant, usual] : kVariants) {
    for (auto at = plain.find(variant); at != std::string::npos; at = plain.find(variant, at)) {
      plain.replace(at, variant.size(), usual);
    }
  }
  return plain;
}

}  // namespace

bool Symbol::comesBefore(const Symbol& other) const {
  const auto key = [](const Symbol& symbol) {
    return std::tuple(lowerCase(symbol.stem), symbol.stem, symbol.subscript.size(),
                      symbol.subscript);
  };
  return key(*this) < key(other);
}

Symbol symbolOf(std::string_view name) {
  const auto plain = withoutVariants(name);
  Symbol symbol{plain};
  if (const auto bar = plain.find('_'); bar > 0 && bar != plain.npos && bar + 1 < plain.size()) {
    symbol = {plain.substr(0, bar), plain.substr(bar + 1)};
  } else if (const auto last = plain.find_last_not_of("0123456789"); last != std::string::npos) {
    symbol = {plain.substr(0, last + 1), plain.substr(last + 1)};
  }
  const auto spelt = std::ranges::find(kGreek, symbol.stem, &Pair::first);
  if (spelt != kGreek.end()) symbol.stem = spelt->second;
  return symbol;
}

std::string_view greekName(std::string_view letter) {
  const auto found = std::ranges::find(kGreek, letter, &Pair::second);
  return found == kGreek.end() ? "" : found->first;
}

std::optional<double> constantOf(const Node& name) {
  if (name.op != Op::Name || name.quoting != Quoting::None) return {};
  if (name.text == "pi" || name.text == "π") return std::numbers::pi;
  if (name.text == "e") return std::numbers::e;
  return {};
}

std::string lowerCase(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return lower;
}

}  // namespace converge::formula

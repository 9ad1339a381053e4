#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "labs/shared/assignments.h"
#include "labs/shared/formula_curve.h"
#include "numerics/fitting/local_model.h"

namespace converge::curve_fit {

using fitting::Indexes;

struct ReadyModel {
  const char* id;
  const char* label;
  const char* formula;
  // Its amplitude and phase refer to x = 0, which must therefore be near the data.
  bool needsOrigin = false;
};

inline constexpr auto kReadyModels = std::to_array<ReadyModel>({
    {"decay", "Decay", "A*exp(-x/tau) + c", true},
    {"power-law", "Power law", "a*x^b + c"},
    {"oscillation", "Damped oscillation", "A*exp(-x/tau)*cos(omega*x + phi) + c", true},
    {"gaussian", "Gaussian peak on a line", "A*exp(-(x - mu)^2/(2*sigma^2)) + b*x + c"},
    {"lorentzian", "Lorentzian peak on a line", "A/(1 + (2*(x - m)/Gamma)^2) + b*x + c"},
});

// Null for any other text.
const ReadyModel* readyModel(std::string_view formula);

// What the place of a parameter in the formula says about its likely size.
enum class Part { Any, Exponent, Length, Rate, Place, Phase, Angular, Frequency, Period };

// A curve, and what its formula says about its parameters.
class Model : public FormulaCurve {
 public:
  Model(formula::Formula body, Names parameters, const Names& inputs);

  const Names& parameters() const { return parameters_; }
  std::optional<Index> find(std::string_view name) const;
  // As many of these as the model is linear in, all at once.
  Indexes linearAmong(const Indexes& candidates) const;
  // One for each time that the parameter occurs.
  std::vector<Part> partsOf(Index parameter) const;
  bool isPhase(Index parameter) const { return partsOf(parameter).front() == Part::Phase; }
  // Whether x occurs only once, and there as x^b.
  bool isPowerOfX() const;

 private:
  // What a part of the formula contains.
  struct Contents {
    std::optional<std::size_t> parent;
    std::optional<Index> parameter;
    bool input = false;
    bool pi = false;
  };

  bool isLinearIn(const Indexes& chosen) const;
  Part partAt(std::size_t node) const;

  Names parameters_;
  std::vector<Contents> contents_;
};

}  // namespace converge::curve_fit

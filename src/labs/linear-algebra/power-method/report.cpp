#include <algorithm>
#include <cmath>

#include "lab/wording.h"
#include "labs/linear-algebra/power-method/presentation.h"
#include "labs/shared/matrix_display.h"

namespace converge::power {
namespace {

// In the matrix's own units. What rounding cannot tell from 0 is 0.
double estimateOf(const Search& search, const Stage& stage) {
  const double estimate = stage.iteration.estimate();
  const bool vanishes = std::abs(estimate) <= stage.iteration.rounding() ||
                        (search.hasFound(stage) && stage.nearest()->value == 0.0);
  return vanishes ? 0 : estimate * search.problem().unit;
}

// "3", or "1 ± 2i" for a pair.
std::string valueText(const Search& search, std::complex<double> value) {
  value *= search.problem().unit;
  const bool imaginary = std::abs(value.real()) < 1e-12 * std::abs(value.imag());
  const auto real = formatNumber(imaginary ? 0 : value.real(), 4);
  return value.imag() == 0 ? real : real + " ± " + formatNumber(std::abs(value.imag()), 4) + "i";
}

std::string ratioText(const Search& search) {
  const int j = static_cast<int>(search.stages().size());
  const auto& stage = search.present();
  const auto copies = std::ranges::find(stage.left, stage.rival) - stage.left.begin();
  const auto name = "|λ" + subscript(j + copies) + "/λ" + subscript(j) + "| = ";
  return (search.shift() == 0 ? name : "") + formatRate(stage.rate);
}

// Why the present stage cannot succeed; without a code if it can.
Notice diagnosisOf(const Search& search) {
  const auto& stage = search.present();
  if (search.hasFound(stage)) return {};
  const auto target = valueText(search, stage.target());
  if (search.isMisled(stage)) {
    return {"orthogonal-start",
            "The start has no part along the eigenvector of " + target +
                ", and multiplying cannot make one. The vector has settled on the eigenvalue " +
                valueText(search, stage.nearest()->value) + ", which is not the dominant one."};
  }
  switch (stage.outlook) {
    case Outlook::ComplexPair:
      return {"complex-pair", "The leading eigenvalues are the complex pair " + target +
                                  ". The matrix turns their plane, so no real vector can settle."};
    case Outlook::EqualModuli:
      return {
          "equal-moduli",
          "The eigenvalues " + target + " and " + valueText(search, stage.rival->value) +
              (search.shift() == 0 ? " have the same modulus" : " are equally far from the shift") +
              ", so neither outgrows the other. A shift breaks the tie."};
    case Outlook::Defective:
      return {"defective", "The eigenvalue " + target +
                               " is repeated and lacks an eigenvector. The vector creeps in like "
                               "1/t, too slowly to give the eigenvalue."};
    case Outlook::Converges:
      break;
  }
  if (search.status() != Status::Finished) return {};
  return {"not-converged", "Each step multiplies the error only by " + ratioText(search) +
                               ". Allow more steps, or try a shift."};
}

std::string convergedSentence(const Search& search) {
  Names values;
  for (const auto& stage : search.stages()) {
    values.push_back(formatNumber(estimateOf(search, stage),
                                  std::min(7, static_cast<int>(-std::log10(search.tolerance())))));
  }
  const bool one = values.size() == 1;
  const std::string subject =
      search.shift() != 0 ? std::string(one ? "eigenvalue" : "eigenvalues") + " farthest from σ"
      : one               ? "dominant eigenvalue"
                          : "leading eigenvalues";
  return "Converged after " + formatCount(search.steps(), "step") + ": the " + subject +
         (one ? " is " : " are ") + formatList(values) + ".";
}

std::string sentenceOf(const Search& search) {
  if (search.status() == Status::Converged) return convergedSentence(search);
  const auto& stage = search.present();
  const int j = static_cast<int>(search.stages().size());
  const std::string lead = search.status() == Status::Finished
                               ? "Stopped after " + formatCount(search.steps(), "step") + ": the"
                           : j > 1 ? "With " + formatCount(j - 1, "eigenvector") + " taken out, the"
                                   : "The";
  if (search.hasFound(stage)) return lead + " vector has found v" + subscript(j) + ".";
  if (search.isMisled(stage)) return lead + " vector is an eigenvector, but the wrong one.";
  switch (stage.outlook) {
    case Outlook::ComplexPair:
      return lead + " vector goes round and round, since the leading eigenvalues are complex.";
    case Outlook::EqualModuli:
      return lead + " vector hops to and fro, since no eigenvalue dominates.";
    case Outlook::Defective:
      return lead + " vector only creeps towards the one eigenvector of a repeated eigenvalue.";
    case Outlook::Converges:
      break;
  }
  return lead + " vector is still turning. From almost any start it nears v" + subscript(j) +
         ", and a step then multiplies the error by " + ratioText(search) + ".";
}

std::vector<Metric> metricsOf(const Search& search) {
  const auto& first = search.stages().front();
  const auto& stage = search.present();
  const auto& problem = search.problem();
  const double unit = problem.unit;
  const bool found = search.hasFound(first);
  const bool unique = first.outlook == Outlook::Converges || first.outlook == Outlook::Defective;
  const bool hopeful = search.status() == Status::Running && unique;
  const bool measurable = stage.iteration.residual() > 100 * stage.iteration.rounding();
  // After deflation, the first two are still about the first vector, and the rest about the latest.
  const auto count = search.stages().size();
  const auto latest = count > 1 ? " of vector " + formatCount(count) : "";
  return {
      {"eigenvalue", count > 1 ? "Eigenvalue μ₁" : "Eigenvalue μ",
       found || hopeful ? estimateOf(search, first) : NAN,
       "The Rayleigh quotient wᵀAw of the first vector. Undefined if the method fails."},
      {"exact_eigenvalue", "Exact λ₁",
       found    ? problem.quoted(*first.nearest()).real()
       : unique ? problem.quoted(*first.left.front()).real()
                : NAN,
       "The dominant eigenvalue (with a shift, the farthest from σ), by a direct method."},
      {"stretch", "Stretch" + latest, stage.iteration.product().norm() * unit,
       "The length of the present vector after multiplying. It tends to |λ − σ|."},
      {"error", "Error" + latest, stage.error(),
       "The sine of the angle by which the next step turns the vector; 0 for an eigenvector."},
      {"rate", "Measured rate", measurable ? stage.error() / stage.errorBefore : NAN,
       "The factor by which the last step multiplied the error."},
      {"predicted_rate", "Predicted rate", stage.outlook == Outlook::Defective ? 1 : stage.rate,
       "|λ₂/λ₁|, among the eigenvalues that are left and after any shift."},
      {.key = "shift",
       .label = "Shift σ",
       .value = search.shift() * unit,
       .help = "The number that is taken off the diagonal.",
       .quiet = search.shift() == 0},
      {.key = "spectral_radius",
       .label = "Spectral radius",
       .value = std::abs(problem.quoted(problem.exact.modes().front())),
       .help = "The largest modulus of any eigenvalue, by a direct method.",
       .quiet = true},
  };
}

void noteEigenvalues(const Search& search, Notices& notices) {
  const auto& stage = search.present();
  if (stage.outlook == Outlook::Converges && stage.target().real() < search.shift() &&
      search.shift() == 0) {
    notices.push_back({"negative-eigenvalue",
                       "The eigenvalue " + valueText(search, stage.target()) +
                           " is negative, so the vector flips at every step. Its line settles all "
                           "the same, and wᵀAw has the sign that the stretch lacks."});
  }
  for (const auto& each : search.stages()) {
    if (each.outlook != Outlook::Converges || each.left.size() < 2) continue;
    if (each.left[1] == each.rival) continue;
    notices.push_back({"repeated-eigenvalue",
                       "The eigenvalue " + valueText(search, each.target()) +
                           " is repeated. Any mixture of its eigenvectors is one too, so which "
                           "is found depends on the start."});
    break;
  }
}

Notices noticesOf(const Search& search, const Settings& settings) {
  auto notices = search.problem().notices;
  const auto n = search.problem().size();
  if (!search.usesGivenStart() && !settings.numbers("start").empty()) {
    notices.push_back({"start-unused", "The start is random: this matrix needs one of " +
                                           formatCount(n, "number") + ", not all zero."});
  }
  if (settings.integer("count") > n) {
    notices.push_back(
        {"fewer-eigenvalues", "This matrix has only " + formatCount(n, "eigenvalue") + "."});
  }
  noteEigenvalues(search, notices);
  if (auto diagnosis = diagnosisOf(search); !diagnosis.code.empty()) {
    diagnosis.warning = true;
    notices.push_back(std::move(diagnosis));
  }
  return notices;
}

std::vector<Suggestion> suggestionsOf(const Search& search, const Settings& settings) {
  const auto& stage = search.present();
  if (search.isMisled(stage) && search.stages().size() == 1) {
    Numbers nudged = entriesOf(search.start());
    const double size = search.start().cwiseAbs().maxCoeff();
    for (std::size_t i = 0; i < nudged.size(); ++i) {
      nudged[i] -= std::copysign(1e-4 * size / static_cast<double>(i + 1), nudged[i]);
    }
    return {{"nudge",
             "Nudge the start",
             "Changes its fourth decimal place.",
             "start",
             {{"start", nudged}}}};
  }
  if (stage.outlook != Outlook::EqualModuli) return {};
  const double shift = settings.number("relative_shift") == -0.25 ? -0.5 : -0.25;
  return {{"break-tie",
           "Break the tie",
           "A shift moves one eigenvalue out and the other in.",
           "relative_shift",
           {{"relative_shift", shift}}}};
}

ResultTable spectrumTable(const Problem& problem) {
  Eigenvalues values;
  for (const auto& mode : problem.exact.modes()) values.push_back(problem.quoted(mode));
  auto table = eigenvalueTable("spectrum", "All eigenvalues, by a direct method", values);
  table.columns.insert(table.columns.begin(), {"index", "j", countTo(problem.size())});
  return table;
}

}  // namespace

std::string formatRate(double rate) {
  return formatNumber(rate, 3 - static_cast<int>(std::log10(std::max(1 - rate, 1e-9))));
}

Report reportOf(const Search& search, const Settings& settings) {
  const auto& problem = search.problem();
  Report report{sentenceOf(search),
                metricsOf(search),
                noticesOf(search, settings),
                {{.key = "count", .max = std::min<double>(problem.size(), kMostSought)}},
                suggestionsOf(search, settings)};
  if (!problem.names.empty()) report.hints.push_back({.key = "columns", .chosen = problem.names});
  return report;
}

std::vector<ResultTable> tablesOf(const Search& search) {
  const auto& problem = search.problem();
  ResultTable vectors{"eigenvectors",
                      "Eigenvectors found (unit length)",
                      {{"entry", "Entry", countTo(problem.size())}}};
  if (!problem.names.empty()) vectors.columns.push_back({"column", "Column", problem.names});
  Numbers values, exact, steps;
  for (const auto& stage : search.stages()) {
    if (!search.hasFound(stage)) break;
    values.push_back(estimateOf(search, stage));
    exact.push_back(problem.quoted(*stage.nearest()).real());
    steps.push_back(static_cast<double>(stage.steps));
    const int j = static_cast<int>(values.size());
    vectors.columns.push_back(
        {"v" + std::to_string(j), "v" + subscript(j), entriesOf(stage.iteration.eigenvector())});
  }
  return {{"eigenvalues",
           "Eigenvalues found",
           {{"index", "j", countTo(std::ssize(values))},
            {"value", "Power method", values},
            {"exact", "Direct method", exact},
            {"steps", "Steps", steps}}},
          vectors,
          spectrumTable(problem)};
}

}  // namespace converge::power

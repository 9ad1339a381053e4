#include <cmath>
#include <optional>

#include "lab/wording.h"
#include "labs/phase-transitions/ising/scene.h"
#include "labs/shared/against_theory.h"
#include "numerics/lattice/onsager.h"

namespace converge::ising {
namespace {

using lattice::kCriticalTemperature;

void addMetrics(Report& report, const Scene& scene, const Reading& reading) {
  auto& metrics = report.metrics;
  const auto measured = [&](const char* key, const char* label, lattice::Estimate estimate,
                            const char* help, bool quiet = false) {
    walks::addEstimate(report, {key, label, help, estimate, quiet});
  };
  const auto exact = [&](const char* key, const char* label, double (*law)(double), bool quiet) {
    metrics.push_back({.key = key,
                       .label = label,
                       .value = scene.hasField() ? NAN : law(reading.temperature),
                       .help = "Exact for an infinite lattice without a field.",
                       .quiet = quiet || scene.hasField()});
  };
  measured("magnetization", "Magnetisation |m|", reading.magnetization,
           "The size of the mean spin, averaged after the burn-in.");
  exact("exact_magnetization", "Onsager's |m|", lattice::onsagerMagnetization, false);
  measured("energy", "Energy e", reading.energy,
           "For one spin, with the field's part, averaged after the burn-in.");
  exact("exact_energy", "Onsager's e", lattice::onsagerEnergy, false);
  metrics.push_back({.key = "finite_lattice_energy",
                     .label = "Exact e at this size",
                     .value = scene.torusEnergy,
                     .help = "Kaufman's result for this very lattice, without a field.",
                     .quiet = true});
  measured("signed_magnetization", "Magnetisation m", reading.signedMagnetization,
           "The mean spin with its sign, averaged after the burn-in.", !scene.hasField());
  measured("susceptibility", "Susceptibility χ", reading.susceptibility,
           "N(⟨m²⟩ − ⟨|m|⟩²)/T, for N spins.");
  measured("heat_capacity", "Heat capacity c", reading.heatCapacity,
           "N(⟨e²⟩ − ⟨e⟩²)/T², for N spins.");
  exact("exact_heat_capacity", "Onsager's c", lattice::onsagerHeatCapacity, true);
  const bool missesSlowest = reading.fault == Fault::TooShort ||
                             reading.fault == Fault::RareExcursions ||
                             reading.fault == Fault::Domains;
  metrics.push_back({"correlation_time", missesSlowest ? "τ is at least" : "Correlation time τ",
                     reading.correlationTime,
                     "Of |m|, in sweeps. 2τ sweeps are worth one independent sample."});
}

std::optional<Notice> noticeOf(Fault fault, const Scene& scene) {
  const bool ended = scene.run.sweeps >= scene.length;
  // Every run begins too short.
  const bool hadTime = ended || scene.run.averages.count() >= 1000;
  switch (fault) {
    case Fault::None:
      break;
    case Fault::WrongMethod:
      return Notice{
          "wrong-method",
          "This method is wrong. Neighbours that flip together each misjudge the cost, so "
          "detailed balance fails and the averages are not Boltzmann's.",
          true};
    case Fault::NoAverages:
      if (!ended) break;
      return Notice{"no-averages", "The run ended within its burn-in. Give it more sweeps.", true};
    case Fault::Metastable:
      return Notice{"metastable",
                    "The spins have pointed against the field. Such a state can last long, but it "
                    "is not equilibrium, so there are no error bars, and no χ or c.",
                    true};
    case Fault::Domains:
      return Notice{
          "domains",
          "The lattice has been split into domains. That is not equilibrium, so there are "
          "no error bars, and no χ or c. The automatic method clears domains during the "
          "burn-in.",
          true};
    case Fault::Frozen:
      if (!hadTime) break;
      return Notice{"frozen",
                    "No spin has left the others, so there is no scatter for error bars, χ or c."};
    case Fault::TooShort:
      if (!hadTime) break;
      return Notice{
          "too-short",
          "The run lasts too few correlation times. Its averages may be far from "
          "equilibrium's, so there are no error bars, and no χ or c. Give it more sweeps, "
          "or use the automatic method.",
          true};
    case Fault::RareExcursions:
      return Notice{
          "rare-reversals",
          "χ is not given. It rests on the rare times when single flips turn much of this "
          "lattice over, and the run is too short to see enough of them. Give it many more "
          "sweeps, or use Wolff's method."};
  }
  return {};
}

Notices noticesOf(const Scene& scene, const Reading& reading) {
  Notices notices;
  if (const auto notice = noticeOf(reading.fault, scene)) notices.push_back(*notice);
  const auto [size, error] = reading.magnetization;
  if (scene.hasField()) {
    notices.push_back({"no-exact-result",
                       "No exact solution is known in a field. The curves against temperature are "
                       "those without one."});
  } else if (size - lattice::onsagerMagnetization(reading.temperature) > 4 * error) {
    notices.push_back({"finite-size",
                       "Onsager's values are for an infinite lattice. On a finite one |m| stays "
                       "above his, and the exact energy at this size is " +
                           formatNumber(scene.torusEnergy, 5) + "."});
  }
  return notices;
}

std::string sentenceOf(const Scene& scene, const Reading& reading) {
  const auto& run = scene.run;
  const double distance = reading.temperature - kCriticalTemperature;
  const auto where = "T = " + formatNumber(reading.temperature, 4) + ", " +
                     (std::abs(distance) < 1e-3 ? "at" : (distance < 0 ? "below" : "above")) +
                     " the critical point";
  if (run.averages.count() == 0) {
    return "Settling at " + where + ": " + formatCount(run.sweeps) + " of " +
           formatCount(run.burnIn, "sweep") + " of burn-in.";
  }
  return "Over " + formatCount(run.averages.count(), "sweep") + " at " + where + ", |m| is " +
         formatEstimate(reading.magnetization.value, reading.magnetization.error) + ".";
}

ResultTable tableOf(const char* key, const std::string& title,
                    const std::vector<Reading>& readings) {
  ResultTable table = {key, title};
  const auto column = [&](const std::string& name, const char* label, auto select) {
    Numbers values;
    for (const auto& reading : readings) values.push_back(std::invoke(select, reading));
    table.columns.push_back({name, label, values});
  };
  const auto estimate = [&](const std::string& name, const char* label,
                            lattice::Estimate Reading::* member) {
    column(name, label, [=](const Reading& reading) { return (reading.*member).value; });
    column(name + "_error", "±", [=](const Reading& reading) { return (reading.*member).error; });
  };
  column("temperature", "T", &Reading::temperature);
  estimate("magnetization", "|m|", &Reading::magnetization);
  estimate("energy", "e", &Reading::energy);
  estimate("susceptibility", "χ", &Reading::susceptibility);
  estimate("heat_capacity", "c", &Reading::heatCapacity);
  column("correlation_time", "τ", &Reading::correlationTime);
  return table;
}

}  // namespace

Report reportOf(const Scene& scene) {
  const auto reading = readingOf(scene.run);
  Report report{
      .sentence = sentenceOf(scene, reading),
      .notices = noticesOf(scene, reading),
      .hints = {{.key = "temperature", .max = 5, .marks = {{kCriticalTemperature, "critical"}}}}};
  addMetrics(report, scene, reading);
  return report;
}

std::vector<ResultTable> tablesOf(const Scene& scene) {
  std::vector<ResultTable> tables;
  if (!scene.visited.empty()) {
    tables.push_back(tableOf("visited", "Your earlier temperatures", scene.visited));
  }
  if (scene.scanning) {
    tables.push_back(tableOf("scan", "A 32 × 32 lattice without a field, by Wolff's method",
                             scene.scan.wolff()));
  }
  return tables;
}

}  // namespace converge::ising

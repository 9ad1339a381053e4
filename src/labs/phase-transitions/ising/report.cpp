#include <algorithm>
#include <cmath>

#include "lab/wording.h"
#include "labs/phase-transitions/ising/scene.h"
#include "labs/shared/ensemble.h"
#include "numerics/lattice/onsager.h"

namespace converge::ising {
namespace {

using lattice::kCriticalTemperature;

std::vector<Metric> metricsOf(const Scene& scene, const Reading& reading) {
  std::vector<Metric> metrics;
  const auto measured = [&](const char* key, const char* label, lattice::Estimate estimate,
                            const char* help, bool quiet = false) {
    ensemble::addWithError(metrics, {key, label, estimate.value, help, {}, false, quiet},
                           estimate.error);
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
  measured("signed_magnetization", "Magnetisation m", scene.run.averages.signedMagnetization(),
           "The mean spin with its sign, averaged after the burn-in.", !scene.hasField());
  measured("susceptibility", "Susceptibility χ", reading.susceptibility,
           "N(⟨m²⟩ − ⟨|m|⟩²)/T, for N spins.");
  measured("heat_capacity", "Heat capacity c", reading.heatCapacity,
           "N(⟨e²⟩ − ⟨e⟩²)/T², for N spins.");
  exact("exact_heat_capacity", "Onsager's c", lattice::onsagerHeatCapacity, true);
  metrics.push_back({"correlation_time", "Correlation time τ", reading.correlationTime,
                     "Of |m|, in sweeps. 2τ sweeps are worth one independent sample."});
  return metrics;
}

// The free energy of a wall between domains, over T and for each unit of its length. It is
// negative above the critical point.
double wallTension(double temperature) {
  return 2 / temperature + std::log(std::tanh(1 / temperature));
}

// Of single flips at the critical point.
double criticalTime(double length) { return 0.025 * std::pow(length, 2.17); }

// A short run cannot see its slowest motion, and so measures too small a τ. For single flips, τ is
// known roughly from the correlation length ξ, as a multiple of ξ^2.17 that the lattice cuts off.
double leastCorrelationTime(const lattice::IsingChain& chain) {
  if (chain.flipsClusters()) return 0;
  const auto [temperature, field] = chain.conditions();
  const double gap = wallTension(temperature);
  const double length = std::min(1 / std::max(2 * gap, -gap),
                                 0.38 * std::pow(std::abs(field) / temperature, -8.0 / 15));
  return criticalTime(std::min<double>(chain.spins().size(), 4 * length));
}

// Single flips turn an ordered lattice over through two walls across it. Those states are rare, but
// have so small an |m| that they weigh in χ, unless the walls or the field cost a great deal.
bool missesReversals(const Measurement& run) {
  if (run.chain.flipsClusters()) return false;
  const auto [temperature, field] = run.chain.conditions();
  const int size = run.chain.spins().size();
  const double walls = 2 * size * wallTension(temperature);
  const double cost = walls + std::abs(field) * size * size / temperature;
  return walls > 0 && cost < 10 && run.averages.count() < 50 * criticalTime(size) * std::exp(cost);
}

// What keeps the averages from being those of equilibrium, if anything does.
std::optional<Notice> faultOf(const Scene& scene, const Reading& reading) {
  const auto& [chain, burnIn, sweeps, averages] = scene.run;
  const bool ended = sweeps >= scene.length;
  if (chain.method() == lattice::IsingMethod::Simultaneous) {
    return Notice{"wrong-method",
                  "This method is wrong. Neighbours that flip together each misjudge the cost, so "
                  "detailed balance fails and the averages are not Boltzmann's.",
                  true};
  }
  if (averages.count() == 0) {
    if (!ended) return {};
    return Notice{"no-averages", "The run ended within its burn-in. Give it more sweeps.", true};
  }
  const double m = averages.signedMagnetization().value;
  if (m * chain.conditions().field * chain.spins().sites() < -3 * reading.temperature &&
      std::abs(m) > 0.3) {
    return Notice{"metastable",
                  "The spins have pointed against the field. Such a state can last long, but it is "
                  "not equilibrium, and nor are these averages.",
                  true};
  }
  const auto [size, error] = reading.magnetization;
  if (size + 3 * error < 0.95 * lattice::onsagerMagnetization(reading.temperature)) {
    return Notice{"domains",
                  "The lattice has been split into domains, so the averages are not those of "
                  "equilibrium. The automatic method clears domains during the burn-in.",
                  true};
  }
  if (ended && isLongEnough(scene.run) && missesReversals(scene.run)) {
    return Notice{"rare-reversals",
                  "Single flips turn a lattice of this size over only now and then, and the run is "
                  "too short to see that often. χ and τ may be too low and |m| too high, by more "
                  "than their error bars. Give it many more sweeps, or use Wolff's method.",
                  true};
  }
  if (isLongEnough(scene.run) || (!ended && averages.count() < 1000)) return {};
  if (reading.susceptibility.value == 0 && size == 1) {
    return Notice{"frozen", "No spin has left the others, so there is no scatter for error bars."};
  }
  return Notice{"too-short",
                "The run is shorter than 50 correlation times, so neither the averages nor their "
                "error bars can be trusted. Give it more sweeps, or use the automatic method.",
                true};
}

Notices noticesOf(const Scene& scene, const Reading& reading) {
  Notices notices;
  const auto fault = faultOf(scene, reading);
  if (fault) notices.push_back(*fault);
  const auto [size, error] = reading.magnetization;
  if (scene.hasField()) {
    notices.push_back({"no-exact-result",
                       "No exact solution is known in a field. The curves against temperature are "
                       "those without one."});
  } else if (!fault && size - lattice::onsagerMagnetization(reading.temperature) > 4 * error) {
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

bool isLongEnough(const Measurement& run) {
  const int count = run.averages.count();
  return count >= 100 && count > 50 * run.averages.correlationTime() &&
         count > 50 * leastCorrelationTime(run.chain);
}

Report reportOf(const Scene& scene) {
  const auto reading = readingOf(scene.run);
  return {
      .sentence = sentenceOf(scene, reading),
      .metrics = metricsOf(scene, reading),
      .notices = noticesOf(scene, reading),
      .hints = {{.key = "temperature", .max = 5, .marks = {{kCriticalTemperature, "critical"}}}}};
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

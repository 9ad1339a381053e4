#include <algorithm>
#include <cmath>

#include "lab/wording.h"
#include "labs/optimization/gradient-descent/scene.h"

// What has become of the run, in a student's words.

namespace converge::descent {
namespace {

// A converged run that is further than this from the minimum is not to be quoted.
constexpr double kNoticeableMiss = 1e-4;

std::string steps(const Scene& scene) { return formatCount(scene.lead().steps(), "step"); }

std::string place(const Scene& scene) {
  const Vector& w = scene.lead().iterate().w;
  const auto coordinate = [&](int j) { return formatNumber(std::abs(w[j]) < 1e-6 ? 0 : w[j], 5); };
  if (scene.typed) {
    const double negligible = 1e-9 * std::min(1.0, 1 / scene.objective->facts().curvature.L);
    return scene.typed->describe((w.array().abs() < negligible).select(0, w));
  }
  if (w.size() == 1) return "w = " + coordinate(0);
  return "w = (" + coordinate(0) + ", " + coordinate(1) + ")";
}

// "the learning rate 1.05 is above the limit 2/L = 1", if it is.
std::optional<std::string> brokenLimit(const Tuning& tuning, double L) {
  const auto limit = rateLimit(tuning, L);
  if (!limit || L == 0 || tuning.rate < *limit * (1 - 1e-12)) return {};
  const char* formula = tuning.method == Method::HeavyBall  ? "2(1 + s)/L"
                        : tuning.method == Method::Nesterov ? "2(1 + s)/((1 + 2s)L)"
                                                            : "2/L";
  const bool above = tuning.rate > *limit * (1 + 1e-12);
  int digits = 3;
  while (above && formatNumber(tuning.rate, digits) == formatNumber(*limit, digits)) ++digits;
  return "the learning rate " + formatNumber(tuning.rate, digits) +
         (above ? " is above" : " is at") + " the limit " + formula + " = " +
         formatNumber(*limit, digits);
}

std::string whyDiverged(const Scene& scene) {
  const Tuning& tuning = scene.lead().tuning();
  if (scene.typed && scene.lead().loss() < -1e30) return "the loss falls without end this way";
  if (const auto broken = brokenLimit(tuning, scene.objective->facts().curvature.L)) {
    return *broken + ", so each step overshoots by more than the last";
  }
  if (scene.fit && isNoisy(*scene.objective, tuning)) {
    return "a small batch curves more sharply than the whole loss, and needs a learning rate "
           "below " +
           formatNumber(tuning.rate);
  }
  return "the run reached walls much steeper than the L that holds near the minimum, where its "
         "steps overshoot by ever more";
}

// A step may lead where a formula has no value, without anything having grown large.
std::optional<std::string> whereDomainWasLeft(const Scene& scene) {
  const Vector& refused = scene.lead().refused();
  if (!scene.typed || refused.size() == 0 || std::abs(scene.lead().loss()) > 1e30) return {};
  if (!refused.allFinite())
    return "the formula has no slope at the point to which Nesterov looks ahead";
  return scene.typed->whyUndefined(refused);
}

std::string whyOscillating(const Scene& scene) {
  const Tuning& tuning = scene.lead().tuning();
  if (tuning.method == Method::Adam) {
    return "Adam's steps stay about γ long however small the gradient, so lower γ to get closer";
  }
  if (const auto broken = brokenLimit(tuning, scene.localCurvature().L)) {
    return *broken + (scene.objective->facts().quadratic ? "" : " at the nearest minimum");
  }
  return usesMomentum(tuning.method) ? "lower the learning rate or the momentum"
                                     : "lower the learning rate";
}

std::string whySlow(const Scene& scene) {
  const Curvature curvature = scene.localCurvature();
  if (scene.fit && scene.settings.text("scaling") != "whiten" && curvature.L > 1e3 * curvature.m) {
    return "the valley is very narrow in these coordinates, so set the scaling to Whiten";
  }
  const Tuning& tuning = scene.lead().tuning();
  if (usesRate(tuning.method) && tuning.rate * scene.objective->facts().curvature.L < 0.1) {
    return "try a larger learning rate";
  }
  return scene.lead().outcome() == Outcome::Stalled
             ? "ε may ask for more digits than the arithmetic has"
             : "allow more steps, or use Newton's method";
}

std::string runningSentence(const Scene& scene) {
  const Descent& lead = scene.lead();
  const Facts& facts = scene.objective->facts();
  if (!scene.objective->hasMinimum()) {
    if (scene.typed) return "Descending, but a search has found no minimum for the run to reach.";
    return "The loss keeps falling and the weights keep growing: there is no minimum to reach.";
  }
  if (const auto broken = brokenLimit(lead.tuning(), scene.localCurvature().L)) {
    return "Overshooting: " + *broken + (facts.quadratic ? "." : " at the nearest minimum.");
  }
  if (lead.slope() < lead.stopping().tolerance) {
    return "The gradient is already below ε, but this is not yet the minimum, so the run goes on.";
  }
  return "Descending: the gradient is " + formatNumber(lead.slope(), 2) +
         " long, and the run stops below ε = " + formatNumber(lead.stopping().tolerance) + ".";
}

Explanation warned(const std::string& code, std::string sentence, const std::string& message) {
  return {std::move(sentence), {{code, message, true}}};
}

Notices noticesOnOtherMinima(const Scene& scene) {
  const TypedObjective& f = *scene.typed;
  const Rest& lowest = f.rests().front();
  if (scene.lead().outcome() == Outcome::LocalMinimum) {
    const auto better = lowest.kind == Rest::Kind::Minimum
                            ? "The loss is " + formatNumber(scene.lead().loss() - lowest.value) +
                                  " lower at " + f.describe(lowest.w)
                            : "Elsewhere the loss falls lower, without a minimum";
    return {{"local-minimum", better + ". Descent sees only the slope where it stands."}};
  }
  const auto isRival = [&](const Vector& minimum) {
    const Vector& w = scene.lead().iterate().w;
    return isLowest(f.facts(), f.value(minimum)) && (minimum - w).norm() > 1e-2 * (1 + w.norm());
  };
  const auto rival = std::ranges::find_if(f.facts().minima, isRival);
  if (rival == f.facts().minima.end()) return {};
  return {{"several-minima",
           "The minimum is not unique: the loss is as low at " + f.describe(*rival) + "."}};
}

Explanation explainFlat(const Scene& scene) {
  const Rest rest = settle(*scene.objective, scene.lead().iterate().w);
  return warned(
      "flat",
      "The gradient fell below ε after " + steps(scene) + " at " + place(scene) +
          ", which is not a minimum.",
      rest.kind == Rest::Kind::Minimum
          ? "The ground is nearly level here, and the minimum is at " +
                scene.typed->describe(rest.w) + ". Lower ε, or move the start."
          : "The ground is nearly level here, but does not rise on every side. Move the start.");
}

Explanation explainArrival(const Scene& scene) {
  const Objective& f = *scene.objective;
  const Vector& w = scene.lead().iterate().w;
  Explanation told{"Converged in " + steps(scene) + " to the minimum" +
                   (scene.fit ? " of the loss" : " at " + place(scene)) + "."};
  if (scene.lead().outcome() == Outcome::LocalMinimum) {
    told = {"Converged in " + steps(scene) + " to a local minimum at " + place(scene) +
                ", which is not the lowest.",
            {{"local-minimum", "The loss is " +
                                   formatNumber(f.hasMinimum() ? f.gap(f.nearestMinimum(w)) : 0) +
                                   " lower at the global minimum. Descent sees only the slope "
                                   "where it stands: drag the start to the other valley."}}};
  }
  if (scene.typed) told.notices = noticesOnOtherMinima(scene);
  const double miss = scene.typed ? (settle(f, w).w - w).norm() : f.miss(w);
  if (miss > kNoticeableMiss) {
    told.sentence = "The gradient fell below ε after " + steps(scene) + ", short of the minimum.";
    told.notices.push_back({"loose-tolerance",
                            "With this ε the weights are still off by up to " +
                                (scene.fit ? formatPercent(miss, 2) : formatNumber(miss, 2)) +
                                ". Lower ε before you quote them.",
                            true});
  }
  return told;
}

Explanation explainLead(const Scene& scene) {
  const std::string after = " after " + steps(scene);
  const std::string unfinished = "The run did not converge: the weights are where it stopped.";
  const std::string flat = "The gradient vanishes here, but this is not a minimum. Move the start.";
  switch (scene.lead().outcome()) {
    case Outcome::Running:
      return {runningSentence(scene)};
    case Outcome::Minimum:
    case Outcome::LocalMinimum:
      return explainArrival(scene);
    case Outcome::Saddle:
      return warned("saddle", "Stopped" + after + " at a saddle point, " + place(scene) + ".",
                    flat);
    case Outcome::Maximum:
      return warned("maximum", "Stopped" + after + " at a maximum, " + place(scene) + ".", flat);
    case Outcome::Flat:
      return explainFlat(scene);
    case Outcome::NoMinimum:
      if (scene.typed) {
        return warned("no-minimum",
                      "Stopped" + after + ": neither the run nor a search has found a minimum.",
                      unfinished);
      }
      return {"Stopped" + after + " with the weights still growing: there is no minimum to reach."};
    case Outcome::Diverged:
      if (const auto why = whereDomainWasLeft(scene)) {
        return warned("outside-domain", "A step left the formula's domain: " + *why + ".",
                      "The weights are those before that step. If the minimum lies inside the "
                      "domain, a smaller learning rate or a line search will keep to it.");
      }
      return warned("diverged", "Diverged: " + whyDiverged(scene) + ".",
                    "The weights are where the run blew up, and mean nothing.");
    case Outcome::Oscillating:
      return warned("oscillating",
                    "Bouncing without getting closer" + after + ": " + whyOscillating(scene) + ".",
                    unfinished);
    case Outcome::Noise:
      return warned("noise-floor",
                    "Wandering in the noise of its batches" + after +
                        ": a smaller γ or a larger batch gets closer.",
                    unfinished);
    case Outcome::Stalled:
      return warned("stalled", "No longer making progress" + after + ": " + whySlow(scene) + ".",
                    unfinished);
    case Outcome::StepLimit:
      break;
  }
  return warned("step-limit", "Out of steps" + after + ": " + whySlow(scene) + ".", unfinished);
}

Notices fitNotices(const Scene& scene) {
  const FitData& data = *scene.data;
  const bool unpenalised = scene.settings.number("lambda") == 0;
  Notices notices = data.notices;
  if (scene.separable && unpenalised) {
    notices.push_back({"separable",
                       "A boundary separates the classes (some points may lie on it), so at λ = 0 "
                       "larger weights always fit better and no finite optimum exists. Raise λ.",
                       true});
  }
  if (data.design->undetermined.cols() > 0 && unpenalised) {
    notices.push_back({"collinear",
                       "Some x columns are combinations of the others, so many weights fit equally "
                       "well. The table gives those of least norm.",
                       true});
  }
  return notices;
}

}  // namespace

Explanation explain(const Scene& scene) {
  auto told = explainLead(scene);
  if (scene.racers.size() > 1) {
    told.sentence = std::string(scene.racers[0].label()) + ". " + told.sentence;
    const Racer* first = nullptr;
    for (const auto& racer : scene.racers) {
      if (racer.descent().outcome() != Outcome::Minimum) continue;
      if (first == nullptr || racer.descent().steps() < first->descent().steps()) first = &racer;
    }
    if (first != nullptr) {
      told.sentence += " First to arrive: " + std::string(first->label()) + ", in " +
                       formatCount(first->descent().steps(), "step") + ".";
    }
  }
  if (scene.fit) {
    const auto more = fitNotices(scene);
    told.notices.insert(told.notices.end(), more.begin(), more.end());
  }
  return told;
}

const char* outcomeName(Outcome outcome) {
  // In the order of the enumeration.
  constexpr std::array kNames = {"running",     "converged",   "local minimum", "saddle",
                                 "maximum",     "flat",        "no minimum",    "diverged",
                                 "oscillating", "noise floor", "stalled",       "out of steps"};
  static_assert(kNames.size() == static_cast<std::size_t>(Outcome::StepLimit) + 1);
  return kNames[static_cast<std::size_t>(outcome)];
}

}  // namespace converge::descent

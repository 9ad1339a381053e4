#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "lab/data_parameters.h"
#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/optimization/gradient-descent/scene.h"
#include "numerics/optimization/separation.h"
#include "numerics/optimization/test_functions.h"

namespace converge::descent {
namespace {

// Null for the objectives that are made of data.
SharedObjective testFunction(const Settings& settings) {
  const auto& id = settings.text("objective");
  if (id == "quadratic") return quadraticBowl(settings.number("condition_number"));
  if (id == "double-well") return doubleWell();
  if (id == "rosenbrock") return rosenbrock();
  if (id == "saddle") return saddle();
  return nullptr;
}

Scaling scalingOf(const Settings& settings) {
  const auto& id = settings.text("scaling");
  if (id == "none") return Scaling::None;
  return id == "standardize" ? Scaling::Standardize : Scaling::Whiten;
}

Vector startOf(const Objective& f, const Numbers& given) {
  Vector start = f.facts().start;
  const auto count = std::ssize(given);
  if (count == start.size()) return Eigen::Map<const Vector>(given.data(), count);
  if (count == 2 && start.size() > 2) {
    const auto [across, up] = drawnAxes(f);
    start[across] = given[0];
    start[up] = given[1];
  } else if (count > 0) {
    throw InputError("start must have " + formatCount(start.size(), "number") + ", not " +
                     formatCount(given.size()) + ".");
  }
  return start;
}

bool canStartAt(const Objective& f, const Vector& w) {
  return std::isfinite(f.value(w) + f.gradient(w).norm());
}

// Indices into kMethods, the chosen optimiser first.
std::vector<std::size_t> entrants(const Settings& settings) {
  std::vector<std::size_t> indices;
  const auto& rivals = settings.names("race");
  for (std::size_t index = 0; index < kMethods.size(); ++index) {
    if (settings.text("optimizer") == kMethods[index].id) {
      indices.insert(indices.begin(), index);
    } else if (std::ranges::find(rivals, kMethods[index].id) != rivals.end()) {
      indices.push_back(index);
    }
  }
  return indices;
}

Tuning tuningOf(const Scene& scene, Method method, bool isRival) {
  const Settings& settings = scene.settings;
  const Tuning set{method, settings.number("learning_rate"), settings.number("momentum"),
                   settings.integer("batch_size")};
  Tuning tuning = set;
  if (isRival) {
    const Curvature& curvature = scene.objective->facts().curvature;
    if (curvature.L > 0) tuning = bestTuning(set, curvature);
    if (method == Method::Adam) tuning = {method, 0.1, 0.9};
    tuning.momentum = std::min(tuning.momentum, kGreatestMomentum);
    if (settings.isShown("same_rate") && settings.flag("same_rate")) tuning.rate = set.rate;
  }
  // A control that the method ignores must not count as a change to it.
  if (!usesRate(method)) tuning.rate = 0;
  if (!usesMomentum(method)) tuning.momentum = 0;
  if (method != Method::Stochastic) tuning.batchSize = 1;
  return tuning;
}

Stopping stoppingOf(const Settings& settings) {
  return {settings.number("tolerance"), settings.integer("max_steps")};
}

// A rough forecast, from the long-run rate.
double expectedSteps(const Descent& descent, const Curvature& curvature) {
  constexpr double kUnforeseeable = 600;
  if (descent.tuning().method == Method::Newton) return 8;
  const double factor = contraction(descent.tuning(), curvature).value_or(1);
  if (factor >= 1 || isNoisy(descent.objective(), descent.tuning())) return kUnforeseeable;
  return std::log(descent.stopping().tolerance) / std::log(factor);
}

class DescentLab : public CopyableLab<DescentLab> {
 public:
  explicit DescentLab(const Inputs& inputs)
      : scene_{inputs.settings, testFunction(inputs.settings)},
        table_(inputs.data),
        seed_(inputs.seed) {
    if (inputs.settings.text("objective") == "formula") readFormula();
    if (scene_.objective) {
      begin();
    } else if (!table_) {
      table_ = builtInTable(inputs.settings.text(kDatasetKey), seed_);
      if (!table_) throw InputError("Load a file of your own, or choose a built-in data set.");
    }
  }

  double prepare() override {
    if (!scene_.racers.empty()) return 1;
    if (!scene_.data) {
      readData();
      return 0.2;
    }
    if (separation_) {
      separation_->step();
      scene_.separable = separation_->isSeparable();
      if (separation_->isDone()) separation_.reset();
      return 0.4;
    }
    if (!advanceFit()) return 0.7;
    begin();
    return 1;
  }

  void step() override {
    for (auto& racer : scene_.racers) {
      if (racer.isRunning()) racer.step();
    }
    noteNewMinimum();
  }

  void update(const Settings& settings) override {
    const bool newLambda = settings.number("lambda") != scene_.settings.number("lambda");
    scene_.settings = settings;
    if (newLambda && scene_.fit) refit();
    for (auto& racer : scene_.racers) {
      const bool isRival = &racer != &scene_.racers.front();
      racer.retune(tuningOf(scene_, racer.descent().tuning().method, isRival),
                   stoppingOf(settings));
    }
    noteNewMinimum();
  }

  Status status() const override {
    const Outcome outcome = scene_.lead().outcome();
    if (outcome == Outcome::Diverged) return Status::Diverged;
    if (std::ranges::any_of(scene_.racers, &Racer::isRunning)) return Status::Running;
    return outcome == Outcome::Minimum || outcome == Outcome::LocalMinimum ? Status::Converged
                                                                           : Status::Finished;
  }

  double pace() const override { return pace_; }
  Report report() const override { return reportOn(scene_); }
  std::vector<ResultTable> tables(std::size_t /*maxRows*/) const override {
    return tablesOf(scene_);
  }

  std::vector<Figure> figures() const override {
    auto figures = convergenceFigures(scene_);
    if (scene_.fit) figures.insert(figures.begin(), fitFigure(scene_));
    figures.insert(figures.begin(), landscapeFigure(scene_));
    return figures;
  }

  Values act(const Action& action) const override {
    Numbers place = action.arguments;
    place.resize(std::min<std::size_t>(place.size(), scene_.objective->dimension()));
    for (double& value : place) value = std::clamp(value, -kFarthestStart, kFarthestStart);
    // A drag stops at the edge of a formula's domain.
    if (scene_.typed && !canStartAt(*scene_.typed, startOf(*scene_.typed, place))) return {};
    return {{action.name, place}};
  }

 private:
  void readFormula() {
    const TypedObjective loss(scene_.settings.text("formula"));
    const Vector start = startOf(loss, scene_.settings.numbers("start"));
    if (!canStartAt(loss, start)) {
      throw InputError("Descent cannot start here: " + loss.whyUndefined(start) +
                       ". Move the start.");
    }
    adopt(loss, start);
  }

  void adopt(const TypedObjective& loss, const Vector& exploreFrom) {
    const auto explored = std::make_shared<TypedObjective>(loss);
    explored->explore(exploreFrom);
    scene_.objective = scene_.typed = explored;
  }

  // A run can end in a minimum that the search of a typed loss did not find.
  void noteNewMinimum() {
    const Outcome outcome = scene_.lead().outcome();
    if (!scene_.typed || (outcome != Outcome::Minimum && outcome != Outcome::LocalMinimum)) return;
    if (std::exchange(notedAtStep_, scene_.lead().steps()) == scene_.lead().steps()) return;
    const auto known = scene_.typed->rests().size();
    adopt(*scene_.typed, scene_.lead().iterate().w);
    if (scene_.typed->rests().size() == known) return;
    scene_.racers.front().learn(scene_.objective);
    measureMinima();
  }

  void readData() {
    const auto loss = scene_.settings.text("objective") == "ridge" ? Loss::Square : Loss::Logistic;
    auto data = readFitData(*table_, scene_.settings, loss);
    separation_ = std::exchange(data.separation, std::nullopt);
    scene_.data = std::make_shared<const FitData>(std::move(data));
  }

  // One slice of making the objective for the present λ; true once it is in the scene.
  bool advanceFit() {
    const double lambda = scene_.settings.number("lambda");
    if (!unfinishedFit_) {
      unfinishedFit_.emplace(scene_.data->design, lambda, scalingOf(scene_.settings));
      return false;
    }
    const bool hasMinimum = !scene_.separable || lambda > 0;
    if (hasMinimum && !unfinishedFit_->seekOptimum()) return false;
    scene_.objective = scene_.fit = std::make_shared<const LinearFit>(*unfinishedFit_);
    unfinishedFit_.reset();
    return true;
  }

  void refit() {
    const auto last = scene_.fit;
    for (bool ready = false; !ready;) ready = advanceFit();
    for (auto& racer : scene_.racers) racer.moveTo(scene_.fit, *last);
    survey();
  }

  void begin() {
    const Vector start = startOf(*scene_.objective, scene_.settings.numbers("start"));
    for (const auto index : entrants(scene_.settings)) {
      const auto tuning = tuningOf(scene_, kMethods[index].method, !scene_.racers.empty());
      scene_.racers.emplace_back(index, Descent(scene_.objective, start, tuning,
                                                stoppingOf(scene_.settings), Random(seed_, index)));
    }
    survey();
    constexpr double kSeconds = 10;
    for (const auto& racer : scene_.racers) {
      const double steps = expectedSteps(racer.descent(), scene_.localCurvature());
      pace_ = std::clamp(steps / kSeconds, pace_, 5000.0);
    }
  }

  void survey() {
    measureMinima();
    scene_.landscape = std::make_shared<const Landscape>(surveyLandscape(scene_));
  }

  void measureMinima() {
    const Facts& facts = scene_.objective->facts();
    scene_.curvatures.clear();
    for (const auto& minimum : facts.minima) {
      if (facts.quadratic) {
        scene_.curvatures.push_back(facts.curvature);
        continue;
      }
      const Vector values = eigenvalues(scene_.objective->hessian(minimum));
      scene_.curvatures.push_back(
          {facts.convex ? facts.curvature.m : values[0], values.maxCoeff()});
    }
  }

  Scene scene_;
  SharedTable table_;
  std::uint32_t seed_;
  std::optional<SeparationTest> separation_;
  std::optional<LinearFit> unfinishedFit_;
  double pace_ = 1;
  std::int64_t notedAtStep_ = -1;
};

}  // namespace

std::unique_ptr<Lab> startLab(const Inputs& inputs) { return std::make_unique<DescentLab>(inputs); }

}  // namespace converge::descent

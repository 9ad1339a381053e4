#include <algorithm>
#include <numbers>
#include <optional>
#include <utility>

#include "lab/data_parameters.h"
#include "lab/wording.h"
#include "labs/linear-algebra/graph-spectra/motion.h"
#include "labs/linear-algebra/graph-spectra/presentation.h"
#include "labs/linear-algebra/graph-spectra/topics.h"
#include "numerics/graphs/arcsine_law.h"

namespace converge::spectra {
namespace {

constexpr std::size_t kMostCoils = 60;

void addCoil(Line& coils, Place from, Place to, double width) {
  constexpr int kBends = 10;
  const Place along = to - from;
  const Place aside = std::polar(width, std::arg(along) + std::numbers::pi / 2);
  append(coils, from);
  for (int bend = 0; bend <= kBends; ++bend) {
    const double swing = bend == 0 || bend == kBends ? 0 : bend % 2 == 0 ? 1 : -1;
    append(coils, from + along * (0.15 + 0.7 * bend / kBends) + aside * swing);
  }
  append(coils, to);
  append(coils, kBreak);
}

class Springs : public CopyableLab<Springs> {
 public:
  Springs(const SharedSubject& subject, const Settings& settings)
      : subject_(subject),
        settings_(settings),
        system_(std::make_shared<SpringSystem>(subject, settings.flag("walls"))) {}

  double prepare() override {
    const double share = system_->modes.advance();
    if (share == 1) motion_.emplace(system_, settings_);
    return share;
  }

  void step() override { motion_->step(); }
  // The masses are let go afresh, unless only the length of the run has changed.
  void update(const Settings& settings) override {
    const auto asLong = settings.withExactly({{"duration", settings_.number("duration")}});
    if (asLong.differs(settings_, Effect::Live)) motion_ = Motion(system_, settings);
    settings_ = settings;
  }
  Status status() const override {
    return motion_->time() < settings_.number("duration") - 1e-9 ? Status::Running
                                                                 : Status::Finished;
  }
  double pace() const override { return 80; }

  Report report() const override {
    auto report = reportOn(*subject_, settings_, {});
    if (plucked()) {
      report.sentence =
          "One displaced mass is a sum of modes. Each keeps its own frequency, so the shape keeps "
          "changing.";
      report.hints.push_back({.key = "plucked", .chosen = subject_->names[motion_->watched()]});
      report.hints.push_back({.key = "mode", .max = std::max(subject_->size(), 2U), .idle = true});
    } else {
      describeMode(report);
    }
    const double gap =
        (motion_->displacements() - motion_->exactDisplacements()).lpNorm<Eigen::Infinity>();
    report.metrics.insert(
        report.metrics.end(),
        {{"time", "Time (s)", motion_->time(), "Since the masses were let go."},
         {"energy", "Energy (J)", atRest() ? 0 : motion_->energy(),
          "Of the moving masses and the stretched springs."},
         {.key = "exact_energy",
          .label = "Energy at the start",
          .value = motion_->firstEnergy(),
          .help = "The sum of ½kλ times each mode's squared amplitude.",
          .quiet = true},
         {.key = "gap",
          .label = "Gap to theory (m)",
          .value = gap,
          .help = "The largest difference between the simulation and the sum of modes.",
          .quiet = !plucked()}});
    return report;
  }

  std::vector<Figure> figures() const override {
    return {massesFigure(), traceFigure(), frequencyFigure(), shapeFigure()};
  }

  std::vector<ResultTable> tables(std::size_t) const override {
    const auto& eigenvalues = system_->modes.values();
    return {{"modes",
             "Modes",
             {{"mode", "Mode", countTo(std::ssize(eigenvalues))},
              {"eigenvalue", "Eigenvalue λ", eigenvalues},
              {"frequency", "ω (rad/s)", frequenciesOf(eigenvalues)}}},
            {"masses",
             "Displacements now",
             {{"node", "Node", subject_->names},
              {"displacement", "Simulated (m)", entriesOf(motion_->displacements())},
              {"exact", "Sum of modes (m)", entriesOf(motion_->exactDisplacements())}}}};
  }

  Values act(const Action& action) const override {
    if (action.name == "mode") {
      auto changes = modeAt(action, *subject_);
      changes.emplace("start", "mode");
      return changes;
    }
    const Place click = placeOf(action);
    const auto places = placesAt(motion_->displacements());
    const auto nearest =
        std::ranges::min_element(places, {}, [&](Place place) { return std::norm(place - click); });
    return {{"start", "pluck"}, {"plucked", subject_->names[nearest - places.begin()]}};
  }

 private:
  bool plucked() const { return settings_.text("start") == "pluck"; }
  bool atRest() const { return motion_->firstEnergy() == 0; }
  Index mode() const { return chosenMode(*subject_, settings_); }
  bool isPlain(const char* family) const {
    return settings_.text(kDatasetKey) == family && settings_.names(kEditsKey).empty() &&
           !settings_.flag("complement");
  }

  Numbers frequenciesOf(Numbers eigenvalues) const {
    for (double& value : eigenvalues) value = motion_->frequencyOf(value);
    return eigenvalues;
  }

  void describeMode(Report& report) const {
    noteMode(report, *subject_, settings_);
    const double eigenvalue = system_->modes.values()[mode()];
    const double frequency = motion_->frequencyOf(eigenvalue);
    const auto name = "Mode " + std::to_string(mode() + 1);
    report.sentence = atRest() ? name +
                                     " stretches no spring. Its eigenvalue is 0, and the masses "
                                     "stay where they were put."
                               : name + " keeps its shape, and swings once in " +
                                     formatNumber(2 * std::numbers::pi / frequency, 4) + " s.";
    report.metrics.insert(
        report.metrics.end(),
        {{"eigenvalue", "Eigenvalue λ", eigenvalue, "That of the chosen mode."},
         {"frequency", "Measured ω (rad/s)", motion_->measuredFrequency(),
          "From the times at which one mass passes its place of rest; undefined until it has."},
         {"exact_frequency", "√(λk/m)", frequency, "The frequency that the eigenvalue predicts."}});
  }

  double spacing() const {
    return isPlain("path") ? 2.2 / (subject_->size() + 1) : 2 * std::numbers::pi / subject_->size();
  }

  // A chain moves along itself. Any other graph is drawn moving up and down.
  Places placesAt(const Vector& displacements) const {
    Places places = subject_->placesIn(settings_);
    const double reach = 0.3 * spacing();
    for (Node node = 0; node < places.size(); ++node) {
      const double x = displacements[node];
      if (isPlain("path")) {
        places[node] = spacing() * (node + 1) - 1.1 + reach * x;
      } else if (isPlain("ring")) {
        places[node] = std::polar(1.0, std::numbers::pi / 2 - spacing() * node - reach * x);
      } else {
        places[node] += Place(0, 0.12 * x);
      }
    }
    return places;
  }

  // A wall stands beyond its mass, on the side away from the neighbour.
  void addWalls(const Places& rest, const Places& now, Line& coils, Line& walls) const {
    for (Node node = 0; node < rest.size(); ++node) {
      const auto neighbours = subject_->graph.out.of(node);
      const double angle = neighbours.empty() ? 0 : std::arg(rest[node] - rest[neighbours[0]]);
      for (int spring = 0; spring < system_->wallSprings[node]; ++spring) {
        const Place outward = std::polar(1.0, angle + std::numbers::pi * spring);
        const Place wall = rest[node] + outward * (isPlain("path") ? spacing() : 0.2);
        addCoil(coils, now[node], wall, 0.025);
        for (const Place place :
             {wall + outward * Place(0, 0.1), wall - outward * Place(0, 0.1), kBreak})
          append(walls, place);
      }
    }
  }

  Figure massesFigure() const {
    const auto rest = placesAt(Vector::Zero(subject_->size()));
    const auto now = placesAt(motion_->displacements());
    Network masses;
    addGraph(masses, *subject_, now);
    masses.highlighted = {motion_->watched()};
    Line coils, walls;
    addWalls(rest, now, coils, walls);
    if (subject_->graph.linkCount() <= kMostCoils) {
      for (const auto [tail, head] : edgesOf(subject_->graph))
        addCoil(coils, now[tail], now[head], 0.03);
      masses.from.clear();
      masses.to.clear();
    }
    Points resting{.radius = 3, .shape = Shape::Cross};
    for (const Place place : rest) append(resting, place);
    auto figure = graphFrame("Masses on springs",
                             "Each node is a mass with one displacement, and each edge a spring "
                             "that pulls two displacements together.");
    figure.hint = "Click a mass to pluck it.";
    figure.tapAction = "pluck";
    figure.layers = {{"", std::move(coils), {Ink::Muted, 1.5}},
                     {"", std::move(walls), {Ink::Text, 5}},
                     {"place of rest", std::move(resting), {Ink::Orange}},
                     {"", std::move(masses)}};
    return figure;
  }

  Figure traceFigure() const {
    Line simulated, exact;
    for (const auto& [time, displacement, theory] : motion_->trace()) {
      append(simulated, Place(time, displacement));
      append(exact, Place(time, theory));
    }
    return {.id = "trace",
            .title = "Mass " + subject_->names[motion_->watched()],
            .description =
                "Newton's law, followed in small steps, beside the solution from the eigenvalues.",
            .x = {"time (s)", Interval{simulated.x.front(), std::max(motion_->time(), 5.0)}},
            .y = {"displacement (m)", Interval{-1.15, 1.15}},
            .layers = {{"simulated", std::move(simulated), {.width = 4, .opacity = 0.55F}},
                       {plucked() ? "sum of modes" : "cos ωt", std::move(exact), kTheory}}};
  }

  Figure frequencyFigure() const {
    const auto frequencies = frequenciesOf(system_->modes.values());
    Figure figure{.id = "frequencies",
                  .title = "The modes' frequencies",
                  .description = "The more a mode stretches the springs, the faster it swings.",
                  .hint = "Click a mode.",
                  .x = {.label = "mode j", .integer = true},
                  .y = {.label = "ω (rad/s)"},
                  .layers = {{"", inOrder(frequencies)}},
                  .tapAction = "mode"};
    if (!plucked()) {
      figure.layers.push_back(
          {"", Points{{mode() + 1.0}, {frequencies[mode()]}, {}, 8, Shape::Ring}, {Ink::Pink}});
    }
    if (system_->wallSprings.isZero()) {
      addFormula(figure, frequenciesOf(subject_->known.laplacian));
    } else if (isPlain("path")) {
      addFormula(figure, frequenciesOf(chainFormula(subject_->size(), Ends::Walls)));
    }
    return figure;
  }

  Figure shapeFigure() const {
    return {
        .id = "shape",
        .title = "The displacements now",
        .description = "In a single mode they all rise and fall together, in fixed proportions.",
        .x = nodeAxis(*subject_),
        .y = {"displacement (m)", Interval{-1.15, 1.15}},
        .layers = {{"simulated", barsByNode(motion_->displacements()), {.opacity = 0.6F}},
                   {"theory", barsByNode(motion_->exactDisplacements()), kTheory}}};
  }

  SharedSubject subject_;
  Settings settings_;
  // Only the preparation changes it, so copies can share it.
  std::shared_ptr<SpringSystem> system_;
  std::optional<Motion> motion_;
};

}  // namespace

std::unique_ptr<Lab> startSprings(const SharedSubject& subject, const Inputs& inputs) {
  return std::make_unique<Springs>(subject, inputs.settings);
}

}  // namespace converge::spectra

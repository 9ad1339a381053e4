#include <algorithm>
#include <numeric>
#include <utility>

#include "lab/wording.h"
#include "labs/linear-algebra/graph-spectra/presentation.h"
#include "labs/linear-algebra/graph-spectra/topics.h"
#include "labs/shared/still_lab.h"
#include "numerics/graphs/spectrum.h"

namespace converge::spectra {
namespace {

class Eigenvalues : public StillLab<Eigenvalues> {
 public:
  Eigenvalues(const SharedSubject& subject, const Settings& settings)
      : subject_(subject),
        settings_(settings),
        adjacency_(
            std::make_shared<Spectrum>(adjacencyMatrix(subject->graph), Spectrum::Order::Falling)),
        laplacian_(
            std::make_shared<Spectrum>(laplacianMatrix(subject->graph), Spectrum::Order::Rising)) {}

  double prepare() override { return (adjacency_->advance() + laplacian_->advance()) / 2; }

  void update(const Settings& settings) override { settings_ = settings; }

  Report report() const override {
    auto report = reportOn(*subject_, settings_, {ofLaplacian() ? "components" : "max_degree"});
    noteMode(report, *subject_, settings_);
    report.sentence = sentence();
    const auto metrics = spectrumMetrics();
    report.metrics.insert(report.metrics.begin(), metrics.begin(), metrics.end());
    if (chosen().multiplicity(eigenvalue()) > 1) {
      report.notices.push_back(
          {"repeated-eigenvalue",
           "This eigenvalue is repeated, so any mixture of its modes is an eigenvector too."});
    }
    return report;
  }

  std::vector<Figure> figures() const override {
    return {graphFigure(), spectrumFigure(), vectorFigure()};
  }

  std::vector<ResultTable> tables(std::size_t) const override {
    ResultTable spectrum{"spectrum",
                         "Eigenvalues",
                         {{"mode", "Mode", countTo(std::ssize(adjacency_->values()))},
                          {"adjacency", "Of A, falling", adjacency_->values()},
                          {"laplacian", "Of L, rising", laplacian_->values()}}};
    return {std::move(spectrum),
            {"mode",
             "The chosen eigenvector",
             {{"node", "Node", subject_->names}, {"entry", "Entry", entriesOf(eigenvector())}}}};
  }

  Values act(const Action& action) const override {
    return action.name == "mode" ? modeAt(action, *subject_)
                                 : subject_->changesFor(action, settings_);
  }

 private:
  bool ofLaplacian() const { return settings_.text("spectrum_of") == "laplacian"; }
  const Spectrum& chosen() const { return ofLaplacian() ? *laplacian_ : *adjacency_; }
  Index place() const { return chosenMode(*subject_, settings_); }
  double eigenvalue() const { return chosen().values()[place()]; }
  Vector eigenvector() const { return chosen().vectors().col(place()); }

  std::vector<Metric> spectrumMetrics() const {
    return {{"eigenvalue", "Eigenvalue λ" + subscript(place() + 1), eigenvalue(),
             "That of the chosen mode."},
            {"multiplicity", "Multiplicity", 1.0 * chosen().multiplicity(eigenvalue()),
             "How many eigenvalues equal it, to within rounding."},
            {.key = "top_eigenvalue",
             .label = "Top of A",
             .value = adjacency_->values().front(),
             .help = "Between the mean degree and the greatest.",
             .quiet = ofLaplacian()},
            {.key = "bottom_eigenvalue",
             .label = "Bottom of A",
             .value = adjacency_->values().back(),
             .help = "Minus the top, if the graph is bipartite.",
             .quiet = ofLaplacian()},
            {.key = "connectivity",
             .label = "Connectivity λ₂",
             .value = subject_->size() > 1 ? laplacian_->values()[1] : NAN,
             .help = "The second eigenvalue of L, if there are two nodes. It is small where a "
                     "graph is easily cut.",
             .quiet = !ofLaplacian()},
            {.key = "zero_eigenvalues",
             .label = "Zeros of L",
             .value = 1.0 * laplacian_->multiplicity(0),
             .help = "One for each component.",
             .quiet = !ofLaplacian()}};
  }

  std::string sentence() const {
    if (ofLaplacian()) {
      return "The Laplacian has " + formatCount(laplacian_->multiplicity(0), "zero eigenvalue") +
             ", and the graph has " + formatCount(subject_->anatomy.components, "component") + ".";
    }
    return "The eigenvalues of A run from " + formatNumber(adjacency_->values().front(), 4) +
           " to " + formatNumber(adjacency_->values().back(), 4) +
           (subject_->anatomy.bipartite()
                ? ". They are symmetric about 0, since the graph is bipartite."
                : ". They are not symmetric about 0, since the graph has an odd cycle.");
  }

  Figure graphFigure() const {
    const auto places = subject_->placesIn(settings_);
    auto figure = graphFrame(
        "Eigenvector " + std::to_string(place() + 1) + (ofLaplacian() ? " of L" : " of A"),
        ofLaplacian() ? "Each node has an entry. Its differences from those of its neighbours add "
                        "up to λ times it."
                      : "Each node has an entry. Those of its neighbours add up to λ times it.");
    figure.layers = valueLayers(*subject_, places, eigenvector(), "positive", "negative");
    figure.layers.push_back({"", editableNetwork(*subject_, places), kNodes});
    return figure;
  }

  Figure spectrumFigure() const {
    const auto& values = chosen().values();
    const double most = subject_->degrees.front();
    Figure figure{
        .id = "spectrum",
        .title = ofLaplacian() ? "Spectrum of the Laplacian" : "Spectrum of the adjacency matrix",
        .description =
            ofLaplacian()
                ? "None is negative, and none is above twice the greatest degree."
                : "They add up to 0, and none is further from 0 than the greatest degree.",
        .hint = "Click an eigenvalue.",
        .x = {.label = "mode j", .integer = true},
        .y = {.label = "eigenvalue λ"},
        .layers = {{"", inOrder(values)},
                   {"", Points{{place() + 1.0}, {eigenvalue()}, {}, 8, Shape::Ring}, {Ink::Pink}}},
        .tapAction = "mode"};
    const auto& known = ofLaplacian() ? subject_->known.laplacian : subject_->known.adjacency;
    addFormula(figure, known);
    if (!known.empty()) return figure;
    figure.layers.push_back({"bounds", Rule{ofLaplacian() ? 0 : -most}, kTheory});
    figure.layers.push_back({"bounds", Rule{ofLaplacian() ? 2 * most : most}, kTheory});
    return figure;
  }

  // For nodes too many to name along an axis.
  Figure sortedVectorFigure() const {
    const Vector entries = eigenvector();
    Nodes order(subject_->size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](Node node) { return entries[node]; });
    Points positive, negative;
    for (std::size_t rank = 0; rank < order.size(); ++rank) {
      const double entry = entries[order[rank]];
      Points& points = entry < 0 ? negative : positive;
      append(points, Place(rank + 1.0, entry));
      points.names.push_back(subject_->names[order[rank]]);
    }
    return {.id = "vector",
            .title = "The eigenvector's entries, sorted",
            .description = "A jump between two entries suggests where to cut the graph.",
            .x = {.label = "place, lowest first", .integer = true},
            .y = {.label = "entry"},
            .layers = {{"", std::move(positive)}, {"", std::move(negative), {Ink::Orange}}}};
  }

  Figure vectorFigure() const {
    if (!isRoomy(*subject_)) return sortedVectorFigure();
    return {.id = "vector",
            .title = "The eigenvector's entries",
            .description = "It is scaled to length 1, and its first sizeable entry is positive.",
            .x = nodeAxis(*subject_),
            .y = {.label = "entry"},
            .layers = {{"", barsByNode(eigenvector().cwiseMax(0))},
                       {"", barsByNode(eigenvector().cwiseMin(0)), {Ink::Orange}}}};
  }

  SharedSubject subject_;
  Settings settings_;
  // Only the preparation changes them, so copies can share them.
  std::shared_ptr<Spectrum> adjacency_, laplacian_;
};

}  // namespace

std::unique_ptr<Lab> startEigenvalues(const SharedSubject& subject, const Inputs& inputs) {
  return std::make_unique<Eigenvalues>(subject, inputs.settings);
}

}  // namespace converge::spectra

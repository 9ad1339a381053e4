#include <algorithm>
#include <utility>

#include "lab/wording.h"
#include "labs/linear-algebra/graph-spectra/presentation.h"
#include "labs/linear-algebra/graph-spectra/topics.h"
#include "labs/shared/still_lab.h"

namespace converge::spectra {
namespace {

constexpr std::size_t kMostIncidenceCells = 2'000'000;

class Matrices : public StillLab<Matrices> {
 public:
  Matrices(SharedSubject subject, Settings settings)
      : subject_(std::move(subject)), settings_(std::move(settings)) {}

  void update(const Settings& settings) override { settings_ = settings; }

  Report report() const override {
    auto report =
        reportOn(*subject_, settings_,
                 {"nodes", "edges", "components", "triangles", "min_degree", "max_degree"});
    const Anatomy& anatomy = subject_->anatomy;
    const auto degree = subject_->degrees.front();
    report.sentence =
        "The graph " +
        (anatomy.components == 1 ? "is connected"
                                 : "has " + formatCount(anatomy.components, "component")) +
        (degree == subject_->degrees.back() ? ", and every degree is " + std::to_string(degree)
                                            : "") +
        (anatomy.bipartite() ? ". It is bipartite: every edge joins two sides."
                             : ". It is not bipartite, since it has a cycle of " +
                                   formatCount(anatomy.oddCycle.size(), "edge") + ".");
    return report;
  }

  std::vector<Figure> figures() const override {
    return {graphFigure(), chosenMatrixFigure(), degreeFigure()};
  }

  std::vector<ResultTable> tables(std::size_t maxRows) const override {
    const std::size_t edges = subject_->graph.linkCount();
    const std::size_t most = std::min(edges, kMostIncidenceCells / subject_->size());
    auto incidenceTable = incidence(std::min(most, maxRows)).table();
    incidenceTable.title = incidenceTitle(most);
    incidenceTable.totalRows = most;
    return {nodeTable(), square("adjacency").table(maxRows), square("laplacian").table(maxRows),
            std::move(incidenceTable), edgeTable(maxRows)};
  }

  Values act(const Action& action) const override {
    return subject_->changesFor(action, settings_);
  }

 private:
  NamedMatrix square(const std::string& key) const {
    const Graph& graph = subject_->graph;
    const Names& names = subject_->names;
    if (key == "adjacency")
      return {key, "Adjacency matrix A", adjacencyMatrix(graph), names, names};
    if (key == "degree") return {key, "Degree matrix D", degreeMatrix(graph), names, names};
    return {key, "Laplacian L = BᵀB = D − A", laplacianMatrix(graph), names, names};
  }

  Edges firstEdges(std::size_t most) const {
    auto edges = edgesOf(subject_->graph);
    edges.resize(std::min(most, edges.size()));
    return edges;
  }

  std::string incidenceTitle(std::size_t rows) const {
    return "Incidence matrix B" + (rows < subject_->graph.linkCount()
                                       ? ", for the first " + formatCount(rows, "edge")
                                       : "");
  }

  NamedMatrix incidence(std::size_t mostRows) const {
    const auto edges = firstEdges(mostRows);
    const Names& names = subject_->names;
    NamedMatrix matrix{
        "incidence", incidenceTitle(edges.size()), incidenceMatrix(names.size(), edges), {}, names};
    for (const auto [tail, head] : edges)
      matrix.rowNames.push_back(names[tail] + " → " + names[head]);
    return matrix;
  }

  ResultTable nodeTable() const {
    const Anatomy& anatomy = subject_->anatomy;
    Numbers degrees, components, triangles, sides;
    for (Node node = 0; node < subject_->size(); ++node) {
      degrees.push_back(subject_->graph.out.degree(node));
      components.push_back(anatomy.component[node] + 1);
      triangles.push_back(anatomy.trianglesAt[node]);
      sides.push_back(anatomy.depth[node] % 2 + 1);
    }
    ResultTable table{"nodes",
                      "Nodes",
                      {{"node", "Node", subject_->names},
                       {"degree", "Degree", std::move(degrees)},
                       {"component", "Component", std::move(components)},
                       {"triangles", "Triangles", std::move(triangles)}}};
    if (anatomy.bipartite()) table.columns.push_back({"side", "Side", std::move(sides)});
    return table;
  }

  ResultTable edgeTable(std::size_t maxRows) const {
    Names tails, heads;
    for (const auto [tail, head] : firstEdges(maxRows)) {
      tails.push_back(subject_->names[tail]);
      heads.push_back(subject_->names[head]);
    }
    return {"edges",
            "Edges",
            {{"source", "Tail", std::move(tails)}, {"target", "Head", std::move(heads)}},
            subject_->graph.linkCount()};
  }

  Layer groupLayer(const Places& places, Indices groups, Names groupNames) const {
    Points discs{.radius = isRoomy(*subject_) ? 21.0F : 10.0F,
                 .groups = std::move(groups),
                 .groupNames = std::move(groupNames)};
    for (const Place place : places) append(discs, place);
    return {"", std::move(discs), {.opacity = 0.5F}};
  }

  Layer highlightLayer(const Places& places) const {
    const Anatomy& anatomy = subject_->anatomy;
    const auto& highlight = settings_.text("highlight");
    if (highlight == "components") {
      Names names;
      while (names.size() < std::min(anatomy.components, 5U))
        names.push_back("component " + std::to_string(names.size() + 1));
      return groupLayer(places, anatomy.component, std::move(names));
    }
    if (highlight == "triangles") {
      Polygons triangles;
      for (const auto& corners : anatomy.firstTriangles) {
        for (const Node corner : corners) append(triangles, places[corner]);
        append(triangles, kBreak);
      }
      const auto drawn = anatomy.firstTriangles.size();
      return {(drawn < anatomy.triangles ? "the first " : "") + formatCount(drawn, "triangle"),
              std::move(triangles),
              {.opacity = drawn > 20 ? 0.06F : 0.2F}};
    }
    if (anatomy.bipartite()) {
      Indices sides = anatomy.depth;
      for (auto& side : sides) side %= 2;
      return groupLayer(places, std::move(sides), {"side 1", "side 2"});
    }
    Line cycle;
    for (const Node node : anatomy.oddCycle) append(cycle, places[node]);
    append(cycle, places[anatomy.oddCycle.front()]);
    return {"an odd cycle, which no two sides can share", std::move(cycle), {Ink::Orange, 6, 0.7F}};
  }

  Figure graphFigure() const {
    const auto places = subject_->placesIn(settings_);
    auto figure = graphFrame(
        settings_.flag("complement") ? "The complement" : "The graph",
        "The nodes and their edges. Only what is joined matters, not where it is drawn.");
    figure.layers = {highlightLayer(places), {"", editableNetwork(*subject_, places), kNodes}};
    return figure;
  }

  Figure chosenMatrixFigure() const {
    const auto& key = settings_.text("matrix");
    const char* description =
        key == "adjacency" ? "It has a 1 wherever two nodes are joined."
        : key == "degree"  ? "Its diagonal holds the number of edges at each node."
        : key == "incidence"
            ? "Each edge has a row, with −1 at its tail and 1 at its head. The direction is "
              "arbitrary."
            : "The degrees are on its diagonal, and each edge gives a −1. Every row adds up to 0.";
    const auto matrix = key == "incidence" ? incidence(kMostSubjectNodes) : square(key);
    if (matrix.values.rows() == 0) {
      return {
          .id = "matrix",
          .title = matrix.title,
          .description = description,
          .projection = Projection::Bare,
          .layers = {{"", Text{{0}, {0}, {}, {"Without edges, it has no rows."}}, {Ink::Text}}}};
    }
    auto figure = matrixFigure(matrix, description, [&](Index row, Index column) {
      return formatNumber(matrix.values(row, column));
    });
    figure.id = "matrix";
    return figure;
  }

  Figure degreeFigure() const {
    const Numbers degrees(subject_->degrees.begin(), subject_->degrees.end());
    return {
        .id = "degrees",
        .title = "Degree sequence",
        .description = "The degrees, largest first. Each edge has two ends, so they add up to 2m.",
        .x = {.label = "place in the sequence", .integer = true},
        .y = {.label = "degree", .integer = true},
        .layers = {{"", Bars{countTo(std::ssize(degrees)), degrees}, {.opacity = 0.7F}},
                   {"mean 2m/n", Rule{subject_->meanDegree()}, kTheory}}};
  }

  SharedSubject subject_;
  Settings settings_;
};

}  // namespace

std::unique_ptr<Lab> startMatrices(const SharedSubject& subject, const Inputs& inputs) {
  return std::make_unique<Matrices>(subject, inputs.settings);
}

}  // namespace converge::spectra

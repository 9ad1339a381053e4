#include <utility>

#include "lab/wording.h"
#include "labs/linear-algebra/graph-spectra/presentation.h"
#include "labs/linear-algebra/graph-spectra/topics.h"
#include "labs/shared/catch_up.h"
#include "labs/shared/exact_counts.h"
#include "numerics/graphs/spectrum.h"
#include "numerics/graphs/walk_counts.h"

namespace converge::spectra {
namespace {

// Beyond this, only one row of the power is kept.
constexpr std::uint32_t kMostNodesOfPower = 80;
// With more to add up, a change counts again step by step, so that the controls stay free.
constexpr double kMostSumsAtOnce = 2e6;

struct Tally {
  BigInteger between, closed, all;
};

// What is known of Aᵏ.
struct Power {
  // Empty where a row is not kept.
  std::vector<Counts> rows;
  Counts rowSums;
};

BigInteger sumOf(const Counts& counts) {
  BigInteger sum;
  for (const auto& count : counts) sum += count;
  return sum;
}

class Walks : public CopyableLab<Walks> {
 public:
  Walks(const SharedSubject& subject, const Settings& settings, std::shared_ptr<Spectrum> spectrum)
      : subject_(subject),
        settings_(settings),
        spectrum_(std::move(spectrum)),
        from_(subject->nodeNamedBy(settings, "walk_from", 0)),
        to_(subject->nodeNamedBy(settings, "walk_to", subject->size() - 1)) {
    const auto nodes = subject->size();
    Power identity{std::vector<Counts>(nodes), Counts(nodes, 1)};
    for (Node node = 0; node < nodes; ++node) {
      if (!whole() && node != from_) continue;
      identity.rows[node].resize(nodes);
      identity.rows[node][node] = 1;
    }
    take(std::move(identity));
  }

  double prepare() override { return spectrum_->advance(); }

  void step() override {
    Power next{.rowSums = oneEdgeLonger(subject_->graph, power_->rowSums)};
    for (const auto& row : power_->rows) {
      next.rows.push_back(row.empty() ? row : oneEdgeLonger(subject_->graph, row));
    }
    take(std::move(next));
  }
  void update(const Settings& settings) override {
    if (settings.differs(settings_, Effect::Live)) {
      const Walks fresh(subject_, settings, spectrum_);
      const double sums = 2.0 * subject_->graph.linkCount() * (whole() ? subject_->size() : 1);
      *this = sums * settings.number("length") <= kMostSumsAtOnce ? caughtUp(fresh, *this) : fresh;
    }
    settings_ = settings;
  }
  int progress() const { return static_cast<int>(tallies_.size()) - 1; }
  Status status() const override {
    return progress() < settings_.integer("length") ? Status::Running : Status::Finished;
  }
  double pace() const override { return std::max(1.2, progress() / 3.0); }

  Report report() const override {
    auto report = reportOn(*subject_, settings_, {"triangles"});
    const Names& names = subject_->names;
    report.sentence = "The number of walks of " + formatCount(progress(), "edge") + " from " +
                      names[from_] + " to " + names[to_] + " is " +
                      formatExact(tallies_.back().between) + ".";
    addCounts(report, counts());
    report.metrics.push_back({"growth", "Growth per edge", growthAt(progress()),
                              "Of the number of all walks, over the last two edges. Undefined "
                              "until there are two, or if there is no walk."});
    report.metrics.push_back(
        {"exact_growth", "Top eigenvalue of A", topEigenvalue(), "The limit of the growth."});
    report.hints.push_back({.key = "walk_from", .chosen = names[from_]});
    report.hints.push_back({.key = "walk_to", .chosen = names[to_]});
    if (!whole()) {
      report.notices.push_back(
          {"one-row", "With more than " + formatCount(kMostNodesOfPower, "node") +
                          ", one row of Aᵏ is kept, and closed walks are not counted."});
    }
    return report;
  }

  std::vector<Figure> figures() const override {
    if (!whole()) return {graphFigure(), growthFigure()};
    return {graphFigure(), powerFigure(), growthFigure()};
  }

  std::vector<ResultTable> tables(std::size_t) const override {
    return {countsTable(counts()), lengthTable(), powerTable()};
  }

  Values act(const Action& action) const override {
    return subject_->changesFor(action, settings_);
  }

 private:
  bool whole() const { return subject_->size() <= kMostNodesOfPower; }
  double topEigenvalue() const { return spectrum_->values().front(); }

  void take(Power power) {
    Tally tally{.between = power.rows[from_][to_], .all = sumOf(power.rowSums)};
    for (Node node = 0; whole() && node < subject_->size(); ++node)
      tally.closed += power.rows[node][node];
    tallies_.push_back(std::move(tally));
    power_ = std::make_shared<const Power>(std::move(power));
  }

  // Two edges at a time, since on a bipartite graph odd and even lengths grow by different factors.
  double growthAt(int length) const {
    return length < 2
               ? NAN
               : std::sqrt(tallies_[length].all.rounded() / tallies_[length - 2].all.rounded());
  }

  ExactCounts counts() const {
    const Tally& now = tallies_.back();
    ExactCounts counts = {{"walks", "Walks between the two", now.between, "One entry of Aᵏ."},
                          {"all_walks", "All walks", now.all, "The sum of the entries of Aᵏ."}};
    if (!whole()) return counts;
    counts.push_back({"closed_walks", "Closed walks", now.closed,
                      "The trace of Aᵏ: walks that end where they start."});
    if (progress() >= 3) {
      counts.push_back({"trace_triangles", "trace(A³)/6", tallies_[3].closed / 6,
                        "A triangle can be walked from three corners, in two directions."});
    }
    return counts;
  }

  ResultTable lengthTable() const {
    Numbers lengths;
    Names between, all, closed;
    for (const auto& tally : tallies_) {
      lengths.push_back(static_cast<double>(lengths.size()));
      between.push_back(tally.between.text());
      all.push_back(tally.all.text());
      closed.push_back(tally.closed.text());
    }
    ResultTable table{"walks",
                      "Walks of each length",
                      {{"length", "Length k", std::move(lengths)},
                       {"walks", "Between the two", std::move(between)},
                       {"all_walks", "All", std::move(all)}}};
    if (whole()) table.columns.push_back({"closed_walks", "Closed", std::move(closed)});
    return table;
  }

  // Aᵏ is symmetric, so its rows serve as columns.
  ResultTable powerTable() const {
    ResultTable table{"power", powerTitle(), {{"row", "Row", subject_->names}}};
    for (Node node = 0; node < subject_->size(); ++node) {
      Names entries;
      for (const auto& count : power_->rows[node]) entries.push_back(count.text());
      if (entries.empty()) continue;
      table.columns.push_back(
          {"c" + std::to_string(node + 1), subject_->names[node], std::move(entries)});
    }
    return table;
  }

  std::string powerTitle() const { return "Aᵏ for k = " + std::to_string(progress()); }

  Vector roundedRow(Node from) const {
    Vector row(subject_->size());
    for (Index node = 0; node < row.size(); ++node) row[node] = power_->rows[from][node].rounded();
    return row;
  }

  Figure graphFigure() const {
    const auto places = subject_->placesIn(settings_);
    const auto start = subject_->names[from_];
    auto figure = graphFrame(
        "Where walks of " + formatCount(progress(), "edge") + " end",
        "The walks that end at a node are those that ended at its neighbours one edge earlier.");
    figure.layers = valueLayers(*subject_, places, roundedRow(from_), "walks from " + start, "");
    auto network = editableNetwork(*subject_, places);
    network.highlighted = {from_, to_};
    Text counts;
    for (Node node = 0; node < subject_->size(); ++node) {
      const auto& count = power_->rows[from_][node];
      network.details[node] += ", walks " + formatExact(count);
      if (!isRoomy(*subject_) || count.log10() >= 9) continue;
      // Below the node, since on a small screen its name stands above.
      append(counts, places[node] + Place(0, -0.22));
      counts.texts.push_back(formatExact(count));
    }
    figure.layers.push_back({"", std::move(network), kNodes});
    figure.layers.push_back({"", std::move(counts), {Ink::Text}});
    return figure;
  }

  Figure powerFigure() const {
    const Names& names = subject_->names;
    NamedMatrix matrix{"power", powerTitle(), Matrix(names.size(), names.size()), names, names};
    for (Node node = 0; node < names.size(); ++node) matrix.values.col(node) = roundedRow(node);
    return matrixFigure(matrix,
                        "The entry in row i and column j counts the walks of k edges from i to j.",
                        [&](Index row, Index column) { return power_->rows[row][column].text(); });
  }

  Figure growthFigure() const {
    Line growth;
    for (int length = 2; length <= progress(); ++length)
      append(growth, Place(length, growthAt(length)));
    return {
        .id = "growth",
        .title = "Growth of the number of walks",
        .description =
            "Each further edge multiplies the walks by a factor that tends to the top eigenvalue.",
        .x = {"length k", Interval{0, std::max(3.0, settings_.number("length")) + 0.3}, false,
              true},
        .y = {.label = "factor per edge"},
        .layers = {{"growth", growth},
                   {"", Points{growth.x, growth.y}},
                   {"top eigenvalue", Rule{topEigenvalue()}, kTheory}}};
  }

  SharedSubject subject_;
  Settings settings_;
  // Only the preparation changes it, so copies can share it.
  std::shared_ptr<Spectrum> spectrum_;
  Node from_, to_;
  std::shared_ptr<const Power> power_;
  std::vector<Tally> tallies_;
};

}  // namespace

std::unique_ptr<Lab> startWalks(const SharedSubject& subject, const Inputs& inputs) {
  return std::make_unique<Walks>(
      subject, inputs.settings,
      std::make_shared<Spectrum>(adjacencyMatrix(subject->graph), Spectrum::Order::Falling));
}

}  // namespace converge::spectra

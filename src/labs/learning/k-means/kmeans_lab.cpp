#include "labs/learning/k-means/kmeans_lab.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "labs/learning/k-means/scene.h"

namespace converge::kmeans {
namespace {

constexpr double kReadingShare = 0.2;

class KMeansLab : public CopyableLab<KMeansLab> {
 public:
  explicit KMeansLab(const Inputs& inputs)
      : settings_(inputs.settings), seed_(inputs.seed), reading_(std::in_place, inputs) {}

  double prepare() override {
    if (!surveying_) {
      const double share = reading_->read();
      if (share == 1) surveying_.emplace(*reading_, settings_, seed_);
      return kReadingShare * share;
    }
    if (const double share = surveying_->advance(); share < 1) {
      return std::lerp(kReadingShare, 1, share);
    }
    View view(*reading_);
    study_ = std::make_shared<const Study>(
        Study{std::move(*reading_), std::move(view), std::move(*surveying_)});
    reading_.reset();
    surveying_.reset();
    begin(settings_);
    setRules();
    return 1;
  }

  void step() override {
    run_->step(kWorkPerSlice);
    const bool updated = run_->lastMove() == KMeans::Move::Updated;
    if (!updated && run_->lastMove() != KMeans::Move::Assigned) return;
    const auto& lloyd = *run_->lloyd();
    Record record{lloyd.inertia(), updated};
    for (const auto& centre : lloyd.centres().colwise()) {
      record.centres.push_back(study_->view.placeOf(centre));
    }
    history_.add(2 * lloyd.updates() - (updated ? 1 : 0), std::move(record));
    if (!updated) compareWithLabels();
  }

  void update(const Settings& settings) override {
    if (settings.numbers("centres") != settings_.numbers("centres")) begin(settings);
    settings_ = settings;
    setRules();
  }

  Status status() const override {
    if (run_->converged()) return Status::Converged;
    const bool spent = run_->lastMove() == KMeans::Move::Assigned &&
                       run_->lloyd()->updates() >= settings_.integer("max_updates");
    return spent ? Status::Finished : Status::Running;
  }

  // The first updates are the ones to follow. Large data takes many steps for each.
  double pace() const override {
    const auto& points = *study_->cloud.points();
    const double k = settings_.number("k");
    const double slices =
        (k + 3) * points.size() * clustering::distanceCost(points) / kWorkPerSlice;
    const double moves =
        run_->lloyd() ? 1.4 + std::pow(run_->lloyd()->updates(), 2) / 25 : std::max(1.4, k / 3);
    return moves * std::max(slices, 1.0);
  }

  Report report() const override { return reportOf(scene()); }
  std::vector<Figure> figures() const override { return figuresOf(scene()); }
  std::vector<ResultTable> tables(std::size_t maxRows) const override {
    return tablesOf(scene(), maxRows);
  }

  // A dragged centre starts the run again from where all the centres now are.
  Values act(const Action& action) const override {
    const auto& cloud = study_->cloud;
    Matrix centres = run_->centres();
    const auto j = static_cast<Index>(action.arguments.at(0));
    if (!run_->lloyd() || j < 0 || j >= centres.cols()) return {};
    centres.col(j) =
        study_->view.movedTo(centres.col(j), {action.arguments.at(1), action.arguments.at(2)});
    // Four digits of each column's spread keep the link short.
    auto numbers = cloud.inDataUnits(centres);
    for (Index at = 0; at < centres.size(); ++at) {
      const auto& column = cloud.momentsOf(at % centres.rows());
      if (column.constant()) continue;
      const double places = std::pow(10, 3 - std::floor(std::log10(column.deviation)));
      numbers[at] = std::round(numbers[at] * places) / places;
    }
    return {{"centres", numbers}};
  }

 private:
  Scene scene() const {
    return {study_->cloud, study_->view, study_->survey, settings_,
            *run_,         history_,     confusion_,     status()};
  }

  void begin(const Settings& settings) {
    const auto& [cloud, view, survey] = *study_;
    const auto& given = settings.numbers("centres");
    run_ = given.empty() ? survey.replay(survey.winner())
                         : KMeans(cloud.points(), cloud.centresFrom(given, settings.integer("k")));
    history_ = History<Record>(kMostRecords);
    confusion_ = emptyConfusion();
  }

  void setRules() {
    const auto& points = *study_->cloud.points();
    const double meanVariance = study_->cloud.totalInertia() / points.size() / points.dimensions();
    run_->rules = {settings_.flag("relocate"), settings_.number("tolerance") * meanVariance};
  }

  std::optional<Confusion> emptyConfusion() const {
    const auto& classes = study_->cloud.classes();
    if (classes.names.empty()) return {};
    Names clusters(settings_.integer("k"));
    for (std::size_t j = 0; j < clusters.size(); ++j) clusters[j] = std::to_string(j + 1);
    return Confusion(classes.names, std::move(clusters));
  }

  void compareWithLabels() {
    const auto& classes = study_->cloud.classes();
    confusion_ = emptyConfusion();
    for (std::size_t i = 0; confusion_ && i < classes.ofRow.size(); ++i) {
      if (classes.ofRow[i] == classes.names.size()) continue;
      confusion_->add(classes.ofRow[i], run_->lloyd()->labels()[i]);
    }
  }

  static constexpr std::size_t kMostRecords = 256;

  Settings settings_;
  std::uint32_t seed_;
  std::optional<Cloud> reading_;
  std::optional<Survey> surveying_;
  std::shared_ptr<const Study> study_;
  std::optional<KMeans> run_;
  History<Record> history_;
  std::optional<Confusion> confusion_;
};

}  // namespace

std::unique_ptr<Lab> start(const Inputs& inputs) { return std::make_unique<KMeansLab>(inputs); }

}  // namespace converge::kmeans

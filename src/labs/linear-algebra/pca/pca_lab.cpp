#include "labs/linear-algebra/pca/pca_lab.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "labs/linear-algebra/pca/figures.h"
#include "labs/linear-algebra/pca/first_look.h"
#include "labs/linear-algebra/pca/report.h"

namespace converge::pca {
namespace {

constexpr double kSecondsToWatch = 11;

class PcaLab : public CopyableLab<PcaLab> {
 public:
  explicit PcaLab(const Inputs& inputs)
      : settings_(inputs.settings), seed_(inputs.seed), preparing_(std::in_place, inputs) {}

  double prepare() override {
    const double share = preparing_->prepare();
    if (share < 1) return share;
    search_.emplace(std::make_shared<const Analysis>(std::move(*preparing_)), seed_);
    preparing_.reset();
    firstLook_.reset();
    search_->configure(settings_);
    return 1;
  }

  std::vector<Figure> sketch() const override {
    if (!FirstLook::isWorthTaking(*preparing_)) return {};
    if (!firstLook_) firstLook_.emplace(*preparing_, seed_);
    return firstLook_->refine(*preparing_);
  }

  void step() override {
    search_->step();
    pose_.reset();
  }

  void update(const Settings& settings) override {
    if (settings.differs(settings_, Effect::Live)) {
      search_->configure(settings);
      pose_.reset();
    }
    settings_ = settings;
  }

  Status status() const override { return search_->status(); }

  double pace() const override { return std::max(search_->expectedSteps() / kSecondsToWatch, 0.8); }

  Report report() const override { return reportOf(*search_, settings_); }

  std::vector<Figure> figures() const override {
    if (!pose_) pose_ = std::make_shared<const Pose>(poseOf(*search_));
    return figuresOf({analysis(), *search_, settings_, *pose_});
  }

  std::vector<ResultTable> tables(std::size_t maxRows) const override {
    return tablesOf(*search_, maxRows);
  }

  // The point is kept in standard deviations, so that it stays in view when the units change.
  Values act(const Action& action) const override {
    Numbers point = action.arguments;
    for (Index j = 0; j < std::ssize(point); ++j) {
      const double deviation = std::sqrt(analysis().variance(j));
      point[j] = j < search_->count()
                     ? std::clamp(point[j] / deviation, -kFarthestPoint, kFarthestPoint)
                     : 0;
    }
    return {{action.name, point}};
  }

 private:
  const Analysis& analysis() const { return search_->analysis(); }

  Settings settings_;
  std::uint32_t seed_;
  std::optional<Analysis> preparing_;
  mutable std::optional<FirstLook> firstLook_;
  std::optional<Search> search_;
  // Worked out only for the steps that are drawn.
  mutable std::shared_ptr<const Pose> pose_;
};

}  // namespace

std::unique_ptr<Lab> start(const Inputs& inputs) { return std::make_unique<PcaLab>(inputs); }

}  // namespace converge::pca

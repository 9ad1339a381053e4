#include <optional>

#include "labs/phase-transitions/percolation/scene.h"

namespace converge::percolation {
namespace {

class PercolationLab : public CopyableLab<PercolationLab> {
 public:
  explicit PercolationLab(const Inputs& inputs) : samples_(inputs.settings.integer("samples")) {
    const auto& settings = inputs.settings;
    scene_.seed = inputs.seed;
    scene_.p = settings.number("p");
    if (settings.text("neighbours") == "corners") {
      scene_.touching = lattice::Touching::SidesAndCorners;
    }
    const int size = settings.integer("size");
    for (const int smaller : {size / 16, size / 4}) {
      if (smaller >= 2) scene_.tallies.push_back({smaller});
    }
    scene_.tallies.push_back({size});
  }

  // One grid of each size, or a slice of a large one.
  void step() override {
    for (; turn_ < scene_.tallies.size(); ++turn_) {
      auto& tally = scene_.tallies[turn_];
      if (!grid_) {
        grid_.emplace(tally.size, scene_.touching, scene_.p, Random(scene_.seed, ++streams_));
      }
      if (!grid_->advance()) return;
      tally.add(grid_->outcome());
      grid_.reset();
    }
    turn_ = 0;
  }

  void update(const Settings& settings) override {
    samples_ = settings.integer("samples");
    if (settings.number("p") == scene_.p) return;
    scene_.p = settings.number("p");
    for (auto& tally : scene_.tallies) tally.census = {};
    grid_.reset();
    turn_ = 0;
    specimen_.reset();
  }

  Status status() const override {
    return scene_.own().census.grids() < samples_ ? Status::Running : Status::Finished;
  }
  double pace() const override {
    const double size = scene_.own().size;
    return 100 * std::max(1.0, size * size / lattice::NewmanZiff::kSlice);
  }
  Report report() const override { return reportOf(scene_); }
  std::vector<Figure> figures() const override {
    if (!specimen_) specimen_ = std::make_shared<const Specimen>(specimenOf(scene_));
    return figuresOf(scene_, *specimen_);
  }
  std::vector<ResultTable> tables(std::size_t /*maxRows*/) const override {
    return tablesOf(scene_);
  }

 private:
  Scene scene_;
  int samples_;
  std::optional<lattice::NewmanZiff> grid_;
  std::size_t turn_ = 0;
  // Stream 0 is the specimen's.
  std::uint32_t streams_ = 0;
  mutable std::shared_ptr<const Specimen> specimen_;
};

}  // namespace

std::unique_ptr<Lab> start(const Inputs& inputs) {
  return std::make_unique<PercolationLab>(inputs);
}

}  // namespace converge::percolation

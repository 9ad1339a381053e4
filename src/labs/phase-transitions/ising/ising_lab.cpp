#include <cmath>

#include "labs/phase-transitions/ising/scene.h"
#include "numerics/lattice/onsager.h"

namespace converge::ising {
namespace {

using lattice::IsingMethod;
using lattice::IsingStart;

lattice::Conditions conditionsOf(const Settings& settings) {
  return {settings.number("temperature"), settings.number("field")};
}

IsingMethod methodOf(const Settings& settings) {
  const auto& id = settings.text("method");
  if (id == "metropolis") return IsingMethod::Metropolis;
  if (id == "wolff") return IsingMethod::Wolff;
  if (id == "random-site") return IsingMethod::RandomSite;
  return id == "simultaneous" ? IsingMethod::Simultaneous : IsingMethod::Automatic;
}

IsingStart startOf(const Settings& settings) {
  const auto& id = settings.text("start");
  if (id == "random") return IsingStart::Random;
  return id == "opposed" ? IsingStart::Opposed : IsingStart::Aligned;
}

class IsingLab : public CopyableLab<IsingLab> {
 public:
  explicit IsingLab(const Inputs& inputs)
      : scene_{
            .run = {{inputs.settings.integer("size"), conditionsOf(inputs.settings),
                     methodOf(inputs.settings), startOf(inputs.settings), Random(inputs.seed, 0)}},
            .scan = Scan(inputs.seed),
            .history = History<Snapshot>()} {
    take(inputs.settings);
    record();
  }

  void step() override {
    scene_.run.sweep();
    if (scene_.scanning) scene_.scan.step();
    ++scene_.step;
    record();
  }

  void update(const Settings& settings) override {
    auto& run = scene_.run;
    if (conditionsOf(settings) != run.chain.conditions() ||
        methodOf(settings) != run.chain.method() || settings.integer("burn_in") != run.burnIn) {
      keepReading();
      run.chain.change(conditionsOf(settings), methodOf(settings));
      run.sweeps = 0;
      run.averages = {};
    }
    take(settings);
  }

  Status status() const override {
    return scene_.run.sweeps < scene_.length ? Status::Running : Status::Finished;
  }
  double pace() const override { return 200; }
  Report report() const override { return reportOf(scene_); }
  std::vector<Figure> figures() const override { return figuresOf(scene_); }
  std::vector<ResultTable> tables(std::size_t /*maxRows*/) const override {
    return tablesOf(scene_);
  }

 private:
  void take(const Settings& settings) {
    auto& run = scene_.run;
    run.burnIn = settings.integer("burn_in");
    scene_.length = settings.integer("sweeps");
    scene_.scanning = settings.flag("scan");
    scene_.torusEnergy =
        scene_.hasField() ? NAN : lattice::torusEnergy(run.chain.spins().size(), run.temperature());
  }

  void record() {
    const auto& chain = scene_.run.chain;
    const double m = chain.magnetization();
    scene_.history.add(scene_.step, {scene_.hidesSign() ? std::abs(m) : m, chain.energy()});
  }

  void keepReading() {
    constexpr std::size_t kMostKept = 100;
    const auto reading = readingOf(scene_.run);
    if (scene_.hasField() || !reading.hasErrors()) return;
    if (scene_.visited.size() == kMostKept) scene_.visited.erase(scene_.visited.begin());
    scene_.visited.push_back(reading);
  }

  Scene scene_;
};

}  // namespace

std::unique_ptr<Lab> start(const Inputs& inputs) { return std::make_unique<IsingLab>(inputs); }

}  // namespace converge::ising

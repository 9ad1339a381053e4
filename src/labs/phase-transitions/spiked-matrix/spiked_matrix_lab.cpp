#include <optional>

#include "lab/lab.h"
#include "labs/phase-transitions/spiked-matrix/recovery.h"

namespace converge::spiked {
namespace {

class SpikedMatrixLab : public CopyableLab<SpikedMatrixLab> {
 public:
  explicit SpikedMatrixLab(const Inputs& inputs)
      : preparing_(std::in_place, inputs.settings.integer("size"), inputs.seed),
        snr_(inputs.settings.number("snr")),
        start_(preparing_->size()) {
    Random random(inputs.seed, 1);
    for (double& entry : start_) entry = random.normal();
  }

  double prepare() override {
    const double share = preparing_->prepare();
    if (share < 1) return share;
    recovery_.emplace(std::make_shared<const Realisation>(std::move(*preparing_)), snr_, start_);
    preparing_.reset();
    return 1;
  }

  void step() override { recovery_->step(); }

  // The noise stays, but another λ is another matrix, and its search starts afresh.
  void update(const Settings& settings) override {
    snr_ = settings.number("snr");
    if (snr_ != recovery_->snr) recovery_ = Recovery(recovery_->realisation, snr_, start_);
  }

  Status status() const override {
    return recovery_->converged() ? Status::Converged : Status::Running;
  }
  double pace() const override { return 1.5 + static_cast<double>(recovery_->lanczos.steps()) / 5; }

  Report report() const override { return reportOf(*recovery_); }
  std::vector<Figure> figures() const override { return figuresOf(*recovery_); }
  std::vector<ResultTable> tables(std::size_t) const override { return tablesOf(*recovery_); }

 private:
  std::optional<Realisation> preparing_;
  double snr_;
  Vector start_;
  std::optional<Recovery> recovery_;
};

std::vector<Parameter> parameters() {
  return {{.key = "snr",
           .label = "Signal-to-noise ratio",
           .symbol = "λ",
           .help = "The strength of the signal in Y = Z + √(λ/N) vvᵀ. The noise Z stays the same "
                   "while you change it.",
           .initial = 4,
           .min = 0,
           .max = kMostSnr,
           .logFrom = 0.1,
           .effect = Effect::Live},
          {.key = "size",
           .label = "Size",
           .symbol = "N",
           .help = "The number of rows and columns. The larger it is, the sharper the transition.",
           .type = ParameterType::Integer,
           .initial = 576,
           .min = 10,
           .max = 3000,
           .logFrom = 10}};
}

std::vector<Preset> presets() {
  return {{"outlier", "An outlier",
           "In each entry the signal is twelve times weaker than the noise. Yet one eigenvalue "
           "stands clear of the semicircle, and its vector shows the face."},
          {"buried",
           "Buried in noise",
           "Below the threshold the search converges just as surely, to a vector that has next to "
           "nothing to do with the signal.",
           {{"snr", 0.5}, {"size", 400}}},
          {"threshold",
           "At the threshold",
           "The outlier is just leaving. The limit says q = 0, but a finite matrix gives almost "
           "anything up to a half: try other seeds.",
           {{"snr", 1}, {"size", 400}}},
          {"small",
           "A small matrix",
           "With 49 rows there is no sharp transition, only a gentle slope.",
           {{"snr", 2}, {"size", 49}}},
          {"large",
           "A large matrix",
           "With 1,681 rows the overlap keeps close to the limit, and the picture is finer.",
           {{"size", 1681}}}};
}

}  // namespace
}  // namespace converge::spiked

namespace converge {

LabDeclaration spikedMatrixLab() {
  return {.id = "spiked-matrix",
          .title = "The spiked matrix",
          .summary =
              "Past a sharp threshold, one eigenvalue leaves the noise and brings a hidden "
              "picture with it.",
          .parameters = spiked::parameters(),
          .presets = spiked::presets(),
          .start = [](const Inputs& inputs) {
            return std::make_unique<spiked::SpikedMatrixLab>(inputs);
          }};
}

}  // namespace converge

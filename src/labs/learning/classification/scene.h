#pragma once

#include <memory>
#include <optional>

#include "lab/history.h"
#include "labs/learning/classification/problem.h"
#include "labs/shared/confusion.h"
#include "numerics/classification/training.h"

namespace converge::classification {

// The automatic method takes this many gradient steps after each change, and then Newton's.
inline constexpr int kGradientSteps = 60;
inline constexpr double kDefaultRate = 0.1;

struct Record {
  double loss, accuracy;
  // NaN without held-out rows.
  double heldOutLoss, heldOutAccuracy;
  double norm;  // ‖w‖ in the data's units
};

// A classifier on its way.
class Scene {
 public:
  Scene(std::shared_ptr<const Problem> problem, Settings settings, std::uint32_t seed);

  void step();
  // Goes on from the present boundary. The problem is another one if points were moved or added.
  void update(std::shared_ptr<const Problem> problem, const Settings& settings);
  Status status() const;

  const std::shared_ptr<const Problem>& sharedProblem() const { return problem_; }
  const Problem& problem() const { return *problem_; }
  const Data& data() const { return problem_->data(); }
  const Settings& settings() const { return settings_; }
  const Training& training() const { return *training_; }
  const Iterate& iterate() const { return training_->iterate(); }
  const Matrix& heldOutScores() const { return heldOutScores_; }
  const History<Record>& history() const { return history_; }
  const Record& now() const { return history_.entries().back().record; }
  // Found by a separate run of Newton's method, where that is quick.
  const Iterate* optimum() const { return optimum_.get(); }

  Loss loss() const { return training_->risk().loss(); }
  // False for a logistic or softmax loss, without a penalty, on classes that can be separated.
  bool hasMinimum() const { return hasMinimum_; }
  bool usesNewton() const;
  // The step at which Newton's method took over from gradient descent, if it has.
  std::optional<double> handover() const;
  bool lossRose() const { return lossRose_; }

  double normOf(const Matrix& weights) const;
  // Of the held-out rows, or of the training rows where none is held out.
  Confusion confusion() const;
  std::string confusionTitle() const;

 private:
  void pose(std::shared_ptr<const Problem> problem, const Settings& settings);
  Matrix startFor(const Problem& problem, const Risk& risk);
  void record();

  std::shared_ptr<const Problem> problem_;
  Settings settings_;
  Random random_;
  std::optional<Training> training_;
  std::shared_ptr<const Iterate> optimum_;
  bool hasMinimum_ = true;
  bool lossRose_ = false;
  Matrix heldOutScores_;
  History<Record> history_;
  std::int64_t step_ = 0;
  // When the loss or the data last changed.
  std::int64_t posedAt_ = 0;
};

// Whether some of these parameters has changed.
bool differIn(const Settings& a, const Settings& b, std::initializer_list<const char*> keys);

// Features that vary, but follow from the others, each in quotes.
Names redundantFeatures(const Scene& scene);

Report reportOf(const Scene& scene);
std::vector<ResultTable> tablesOf(const Scene& scene);
Figure boundaryFigure(const Scene& scene);
std::vector<Figure> figuresOf(const Scene& scene);
std::unique_ptr<Lab> start(const Inputs& inputs);

}  // namespace converge::classification

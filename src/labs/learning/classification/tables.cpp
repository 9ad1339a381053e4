#include <cmath>
#include <utility>

#include "labs/learning/classification/scene.h"

namespace converge::classification {
namespace {

// The covariance of maximum-likelihood weights is the inverse of n times the Hessian.
Numbers standardErrors(const Scene& scene) {
  const Matrix hessian = scene.training().risk().hessian(scene.iterate());
  const Matrix toWeights = scene.problem()
                               .basis()
                               .inDataUnits(Matrix::Identity(hessian.rows(), hessian.cols()))
                               .transpose();
  const Matrix spread = Cholesky(hessian).solve(toWeights);
  Numbers errors;
  for (Index j = 0; j < spread.cols(); ++j) {
    const double variance = toWeights.col(j).dot(spread.col(j)) / scene.iterate().scores.rows();
    errors.push_back(variance > 0 ? std::sqrt(variance) : NAN);
  }
  return errors;
}

ResultTable weightsTable(const Scene& scene) {
  const auto& data = scene.data();
  const Matrix weights = scene.problem().basis().inDataUnits(scene.iterate().weights);
  Names names;
  Names classes;
  for (Index k = 0; k < weights.cols(); ++k) {
    names.emplace_back("intercept");
    names.insert(names.end(), data.features.begin(), data.features.end());
    classes.resize(names.size(), data.classes[k]);
  }
  ResultTable table{"weights",
                    scene.hasMinimum() ? "Weights, in the data's units"
                                       : "Weights so far: there are no best ones",
                    {{"name", "Name", std::move(names)},
                     {"value", "Value", Numbers(weights.data(), weights.data() + weights.size())}}};
  if (weights.cols() > 1) {
    table.columns.insert(table.columns.begin(), {"class", "Class", std::move(classes)});
  } else if (scene.loss() == Loss::Logistic && scene.status() == Status::Converged &&
             scene.settings().number("lambda") == 0 && redundantFeatures(scene).empty()) {
    table.columns.push_back({"error", "Standard error", standardErrors(scene)});
  }
  return table;
}

}  // namespace

std::vector<ResultTable> tablesOf(const Scene& scene) {
  return {weightsTable(scene), scene.confusion().table(scene.confusionTitle())};
}

}  // namespace converge::classification

#include "numerics/classification/losses.h"

#include <algorithm>
#include <cmath>

#include "numerics/optimization/row_losses.h"

namespace converge::classification {
namespace {

using optimization::sigmoid;

// dℓ/dm
double marginSlope(Loss loss, double margin) {
  if (loss == Loss::Square) return 2 * (margin - 1);
  if (loss == Loss::Perceptron) return margin > 0 ? 0 : -1;
  return -sigmoid(-margin);
}

Index rivalOf(const Matrix& scores, Index row, Index label) {
  Index rival = label == 0 ? 1 : 0;
  for (Index k = 0; k < scores.cols(); ++k) {
    if (k != label && scores(row, k) > scores(row, rival)) rival = k;
  }
  return rival;
}

// ℓ = −log p of the row's class. Nothing is subtracted from 1, so tiny losses keep their digits.
double softmaxLoss(const Matrix& scores, Index row, Index label, Matrix& slopes) {
  const Index top = predictedClass(scores, row);
  double rest = 0;
  for (Index k = 0; k < scores.cols(); ++k) {
    slopes(row, k) = std::exp(scores(row, k) - scores(row, top));
    if (k != top) rest += slopes(row, k);
  }
  slopes(row, label) = 0;
  slopes.row(row) /= 1 + rest;
  slopes(row, label) = -slopes.row(row).sum();
  return scores(row, top) - scores(row, label) + std::log1p(rest);
}

double rowLoss(Loss loss, const Matrix& scores, Index row, Index label, Matrix& slopes) {
  const bool single = scores.cols() == 1;
  if (!single && loss == Loss::Logistic) return softmaxLoss(scores, row, label, slopes);
  if (!single && loss == Loss::Perceptron) {
    const double margin = marginOf(scores, row, label);
    slopes(row, label) = marginSlope(loss, margin);
    slopes(row, rivalOf(scores, row, label)) = -slopes(row, label);
    return marginLoss(loss, margin);
  }
  double sum = 0;
  for (Index k = 0; k < scores.cols(); ++k) {
    const double y = label == (single ? 1 : k) ? 1 : -1;
    slopes(row, k) = y * marginSlope(loss, y * scores(row, k));
    sum += marginLoss(loss, y * scores(row, k));
  }
  return sum;
}

}  // namespace

double marginLoss(Loss loss, double margin) {
  if (loss == Loss::Square) return (1 - margin) * (1 - margin);
  const double shortfall = margin > 0 ? 0 : std::abs(margin);
  return loss == Loss::Perceptron ? shortfall : shortfall + std::log1p(std::exp(-std::abs(margin)));
}

double meanLoss(Loss loss, const Matrix& scores, const Labels& labels, Matrix* slopes) {
  Matrix found = Matrix::Zero(scores.rows(), scores.cols());
  double sum = 0;
  for (Index i = 0; i < scores.rows(); ++i) sum += rowLoss(loss, scores, i, labels[i], found);
  if (slopes != nullptr) slopes->swap(found);
  return sum / static_cast<double>(scores.rows());
}

double marginOf(const Matrix& scores, Index row, Index label) {
  if (scores.cols() == 1) return label == 1 ? scores(row, 0) : -scores(row, 0);
  return scores(row, label) - scores(row, rivalOf(scores, row, label));
}

Index predictedClass(const Matrix& scores, Index row) {
  if (scores.cols() == 1) return scores(row, 0) > 0 ? 1 : 0;
  const Index rival = rivalOf(scores, row, 0);
  return scores(row, rival) > scores(row, 0) ? rival : 0;
}

Matrix probabilities(const Matrix& scores) {
  Matrix p(scores.rows(), std::max<Index>(scores.cols(), 2));
  for (Index i = 0; i < p.rows(); ++i) {
    if (scores.cols() == 1) {
      p(i, 0) = sigmoid(-scores(i, 0));
      p(i, 1) = sigmoid(scores(i, 0));
      continue;
    }
    const double top = scores(i, predictedClass(scores, i));
    for (Index k = 0; k < p.cols(); ++k) p(i, k) = std::exp(scores(i, k) - top);
    p.row(i) /= p.row(i).sum();
  }
  return p;
}

}  // namespace converge::classification

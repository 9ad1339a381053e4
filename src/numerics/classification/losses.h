#pragma once

#include <cstdint>
#include <vector>

#include "numerics/linear_algebra/matrix.h"

// Scores have a row for each example. A single column z speaks for class 1 against class 0;
// otherwise each class has its own column.

namespace converge::classification {

// The class of each row, from 0.
using Labels = std::vector<std::uint32_t>;

// With a score for each class, Square fits each against the rest, and Logistic is softmax.
enum class Loss : std::uint8_t { Square, Perceptron, Logistic };

// ℓ(m) for a single score, at the margin m = yz with y = ±1.
double marginLoss(Loss loss, double margin);

// The mean of ℓ over the rows. Where asked for, `slopes` receives each ∂ℓ/∂z.
double meanLoss(Loss loss, const Matrix& scores, const Labels& labels, Matrix* slopes = nullptr);

// How far the score of the row's own class is ahead of the best other one.
double marginOf(const Matrix& scores, Index row, Index label);

// Of classes that tie, the first.
Index predictedClass(const Matrix& scores, Index row);

// A column for each class, also where there is a single score.
Matrix probabilities(const Matrix& scores);

}  // namespace converge::classification

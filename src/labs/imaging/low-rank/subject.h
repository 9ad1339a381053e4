#pragma once

#include <memory>
#include <optional>

#include "lab/lab.h"
#include "labs/shared/matrix_input.h"
#include "numerics/linear_algebra/matrix.h"

namespace converge::lowrank {

// The matrix A that is to be approximated.
struct Subject {
  Index rows() const { return transposed ? tall->cols() : tall->rows(); }
  Index cols() const { return transposed ? tall->rows() : tall->cols(); }
  // A part of `tall` as it stands in A, and in A's units.
  Matrix upright(const Matrix& part) const;

  // A ÷ unit, transposed if A is wider than it is tall. It includes any added noise.
  std::shared_ptr<const Matrix> tall;
  bool transposed = false;
  double unit = 1;
  // The added noise, stored like `tall`, and its standard deviation. Empty and 0 without any.
  Matrix noise;
  double noiseDeviation = 0;

  // The first rows of `tall`, which the figures show.
  Matrix excerpt;
  // Of the entries of A before any noise, in its own units.
  Interval range;
  bool isPicture = false;
  // Set when each row of A is a picture.
  std::optional<ImageShape> stack;

  // Empty unless A is a table's columns.
  Names columnNames;
  Numbers rowNumbers;
  Notices notices;
};

// Makes the subject, a few columns at a time. Throws an InputError for data that cannot be used.
class SubjectReader {
 public:
  explicit SubjectReader(const Inputs& inputs);

  // Returns whether the subject can be taken.
  bool advance();
  Subject release() &&;

 private:
  Matrix matrixOfTable();
  void measure(Index j);
  void chooseUnit();

  Inputs inputs_;
  Subject subject_;
  // Set if the matrix is still to be filled from a table's columns.
  std::optional<MatrixInput> unread_;
  Matrix matrix_;
  Index measured_ = 0;
  Index scaled_ = 0;
};

}  // namespace converge::lowrank

#include "labs/linear-algebra/power-method/problem.h"

#include <utility>

#include "lab/column_names.h"
#include "lab/data_parameters.h"
#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/shared/matrix_input.h"

namespace converge::power {
namespace {

constexpr Index kMostSymmetric = 2000;
constexpr Index kMostGeneral = 500;

Matrix ringOfSprings(Index masses) {
  Matrix stiffness = Matrix::Zero(masses, masses);
  for (Index i = 0; i < masses; ++i) {
    stiffness(i, i) = 2;
    stiffness(i, (i + 1) % masses) = stiffness((i + 1) % masses, i) = -1;
  }
  return stiffness;
}

void checkSquare(Index rows, Index columns, const Notices& notices, bool mayHaveHeader = false) {
  if (rows == columns) return;
  refuseShape("Only a square matrix has eigenvalues", rows, columns, notices,
              mayHaveHeader
                  ? "If the first row of the file numbers the columns, make it the header row."
                  : "For other shapes, see the lab on low-rank approximation.");
}

void checkSize(Index size, Index most) {
  if (size <= most) return;
  throw InputError("A " + formatShape(size, size) + " matrix is too large here. The limit is " +
                   formatCount(kMostSymmetric, "row") + " if it is symmetric, and " +
                   formatCount(kMostGeneral) + " if it is not.");
}

}  // namespace

Problem problemOf(const Inputs& inputs) {
  const auto& settings = inputs.settings;
  Notices notices;
  Names names;
  Matrix matrix;
  if (inputs.data) {
    const MatrixInput input(*inputs.data, settings, notices);
    checkSquare(input.rows(), input.cols(), notices,
                input.rows() == input.cols() + 1 && isUnnamed(inputs.data->columns.back()));
    checkSize(input.rows(), kMostSymmetric);
    matrix = input.read();
    names = namesOf(input.columns());
  } else if (settings.text(kDatasetKey) == "springs") {
    matrix = ringOfSprings(settings.integer("masses"));
  } else {
    matrix = matrixOf(settings.text("matrix"));
    checkSquare(matrix.rows(), matrix.cols(), notices);
  }
  const double unit = normalise(matrix);
  if (!isSymmetric(matrix)) checkSize(matrix.rows(), kMostGeneral);
  const auto shared = std::make_shared<const Matrix>(std::move(matrix));
  return {shared, unit, Eigensystem(shared), std::move(names), std::move(notices)};
}

}  // namespace converge::power

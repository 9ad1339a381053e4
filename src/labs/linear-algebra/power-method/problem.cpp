#include "labs/linear-algebra/power-method/problem.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "lab/column_names.h"
#include "lab/data_parameters.h"
#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/shared/matrix_input.h"
#include "numerics/linear_algebra/balance.h"
#include "numerics/random/generator.h"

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

// The QR algorithm errs by about so much in every entry of the balanced matrix, zeros included.
Matrix withRoundingAdded(Matrix square) {
  balance(square);
  const double rounding = 4e-16 * square.lpNorm<Eigen::Infinity>();
  Random random(1, 0);
  for (double& entry : square.reshaped()) entry += random.uniform(-rounding, rounding);
  return square;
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

double Problem::advance() {
  const double parts = second ? 2 : 1;
  if (exact.modes().empty()) {
    const double share = exact.advance() / parts;
    if (second || share < 1) return share;
  }
  if (const double share = second ? second->advance() : 1; share < 1) return (1 + share) / 2;

  const double allowed = 1e-7 * std::abs(exact.modes().front().value) + exact.resolution();
  for (const auto& mode : exact.modes()) {
    const auto agrees = [&](const auto& other) {
      return std::abs(other.value - mode.value) <= allowed;
    };
    spoiled.push_back(second && !mode.defective && std::ranges::none_of(second->modes(), agrees));
  }
  second.reset();
  if (const auto count = std::ranges::count(spoiled, true); count > 0) {
    notices.push_back({"eigenvalues-withheld",
                       "The direct method gives no value for " + formatCount(count, "eigenvalue") +
                           ": rounding alone moves them by more than 10⁻⁷ of the largest.",
                       true});
  }
  return 1;
}

std::complex<double> Problem::quoted(const Eigensystem::Mode& mode) const {
  return spoiled[&mode - exact.modes().data()] ? std::complex<double>(NAN, NAN) : mode.value * unit;
}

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
  std::optional<Eigensystem> second;
  if (!isSymmetric(matrix)) {
    checkSize(matrix.rows(), kMostGeneral);
    second.emplace(std::make_shared<const Matrix>(withRoundingAdded(matrix)));
  }
  const auto shared = std::make_shared<const Matrix>(std::move(matrix));
  return {shared,           unit, Eigensystem(shared), std::move(names), std::move(notices),
          std::move(second)};
}

}  // namespace converge::power

#include "labs/sampling/markov-chain/model.h"

#include <algorithm>
#include <cmath>

#include "lab/column_names.h"
#include "lab/data_parameters.h"
#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/shared/matrix_input.h"
#include "numerics/markov/transition_matrices.h"

namespace converge::markov {
namespace {

// Sums this close to 1 are exact, or else come from entries rounded to two places or so.
constexpr double kExactSum = 1e-9;
constexpr double kRoundedSum = 0.0201;
// Of ΔE/T. Beyond it, products of Boltzmann factors would round to 0.
constexpr double kMostExponent = 300;

std::vector<Move> movesOf(const Settings& settings) {
  const auto& kind = settings.text(kDatasetKey);
  if (kind == "king") {
    std::vector<Move> moves;
    for (int i = 0; i < 9; ++i) {
      if (i != 4) moves.push_back({i % 3 - 1, i / 3 - 1, 1.0 / 8});
    }
    return moves;
  }
  const double across = kind == "asymmetric" ? settings.number("sideways") : 0.25;
  return {{-1, 0, across}, {1, 0, across}, {0, -1, 0.5 - across}, {0, 1, 0.5 - across}};
}

Model boardModel(const Settings& settings) {
  const int side = settings.integer("side");
  const int squares = side * side;
  return {.transitions = boardWalk(side, movesOf(settings)),
          .target = Vector::Constant(squares, 1.0 / squares),
          .side = side};
}

Model metropolisModel(const Settings& settings) {
  const auto& given = settings.numbers("energies");
  const auto count = std::ssize(given);
  if (count < 2 || count > kMostStates) {
    throw InputError("Give from 2 to " + formatCount(kMostStates) +
                     " energies, one for each state.");
  }
  const Vector energies = Eigen::Map<const Vector>(given.data(), count);
  const double temperature = settings.number("temperature");
  const double span = energies.maxCoeff() - energies.minCoeff();
  if (span > kMostExponent * temperature) {
    throw InputError("The energies span " + formatNumber(span) + ", which is over " +
                     formatNumber(kMostExponent) +
                     " times the temperature. Such small chances cannot be held: raise it.");
  }
  const Matrix proposals =
      settings.text("proposal") == "any" ? uniformProposals(count) : neighbourProposals(count);
  return {.transitions = metropolis(proposals, energies, temperature),
          .target = boltzmann(energies, temperature),
          .energies = energies};
}

void checkShape(Index rows, Index columns, const Notices& notices) {
  if (rows == columns && rows >= 2 && rows <= kMostStates) return;
  refuseShape(
      "A transition matrix is square, here with from 2 to " + formatCount(kMostStates, "state"),
      rows, columns, notices);
}

bool numbersStates(const Vector& line) {
  const auto last = line[0] + static_cast<double>(line.size() - 1);
  return (line[0] == 0 || line[0] == 1) && line == Vector::LinSpaced(line.size(), line[0], last);
}

// A spare row or column that counts 0, 1, 2 … or 1, 2, 3 … can only name the states.
Matrix withoutStateNumbers(const Matrix& matrix, Notices& notices) {
  const bool top = matrix.rows() == matrix.cols() + 1 && numbersStates(matrix.row(0).transpose());
  const bool left = matrix.cols() == matrix.rows() + 1 && numbersStates(matrix.col(0));
  if (!top && !left) return matrix;
  notices.push_back({"state-numbers", std::string("The first ") + (top ? "row" : "column") +
                                          " was taken for the numbers of the states."});
  const Index states = std::min(matrix.rows(), matrix.cols());
  return matrix.bottomRightCorner(states, states);
}

Matrix givenMatrix(const Inputs& inputs, Names& names, Notices& notices) {
  if (inputs.data) {
    const MatrixInput input(*inputs.data, inputs.settings, notices);
    // A large table is refused before it is read.
    if (std::max(input.rows(), input.cols()) > kMostStates + 1) {
      checkShape(input.rows(), input.cols(), notices);
    }
    Matrix loaded = withoutStateNumbers(input.read(), notices);
    checkShape(loaded.rows(), loaded.cols(), notices);
    if (!input.columns().empty() && !isUnnamed(*input.columns().back())) {
      names = namesOf({input.columns().end() - loaded.cols(), input.columns().end()});
    }
    return loaded;
  }
  Matrix typed = matrixOf(inputs.settings.text("matrix"));
  checkShape(typed.rows(), typed.cols(), notices);
  return typed;
}

// How far the sum of the worst column lies from 1.
double worstSum(const Matrix& matrix, Index& column) {
  Vector misses(matrix.cols());
  for (Index j = 0; j < matrix.cols(); ++j) misses[j] = std::abs(matrix.col(j).sum() - 1);
  return misses.maxCoeff(&column);
}

void undoPercentages(Matrix& matrix, Notices& notices) {
  const Matrix shares = matrix / 100;
  Index worst = 0;
  if (std::min(worstSum(shares, worst), worstSum(shares.transpose(), worst)) > kRoundedSum) return;
  matrix = shares;
  notices.push_back({"percentages", "The entries sum to 100, so they were read as percentages."});
}

// Turns the matrix, if that is what makes its columns sum to 1.
void orient(Matrix& matrix, Notices& notices) {
  const Matrix turned = matrix.transpose();
  Index column = 0;
  Index row = 0;
  const double byColumns = worstSum(matrix, column);
  const double byRows = worstSum(turned, row);
  if (std::min(byColumns, byRows) > kRoundedSum) {
    throw InputError(
        "Each column must sum to 1, as column b holds the chances of going from b. "
        "But column " +
        formatCount(column + 1) + " sums to " + formatNumber(matrix.col(column).sum(), 6) +
        ". Nor is it written by rows: row " + formatCount(row + 1) + " sums to " +
        formatNumber(turned.col(row).sum(), 6) +
        ". For counts or weights, choose to rescale the columns or the rows.");
  }
  if (byRows + kExactSum < byColumns) {
    matrix = turned;
    notices.push_back({"transposed",
                       "The rows of this matrix sum to 1 and its columns do not, so it was read "
                       "with row a holding the chances of going from a. T is its transpose."});
  } else if (byRows <= kRoundedSum && matrix != turned) {
    notices.push_back({"doubly-stochastic",
                       "Both the rows and the columns sum to 1. Column b was read as the chances "
                       "of going from b; the other reading runs the same chain backwards."});
  }
  if (std::min(byColumns, byRows) > kExactSum) {
    notices.push_back({"rescaled", "The chances miss a sum of 1 by up to " +
                                       formatNumber(std::min(byColumns, byRows), 2) +
                                       ". That was taken for rounding, and they were rescaled."});
  }
}

Model givenModel(const Inputs& inputs) {
  Model model;
  Matrix matrix = givenMatrix(inputs, model.names, model.notices);
  Index row = 0;
  Index column = 0;
  if (matrix.minCoeff(&row, &column) < 0) {
    throw InputError("A chance cannot be negative, but the one in row " + formatCount(row + 1) +
                     ", column " + formatCount(column + 1) + " is.");
  }
  const auto& rescale = inputs.settings.text("rescale");
  if (rescale == "none") {
    undoPercentages(matrix, model.notices);
    orient(matrix, model.notices);
  }
  if (rescale == "rows") matrix = Matrix(matrix.transpose());
  normalise(matrix);
  for (Index from = 0; from < matrix.cols(); ++from) {
    const double sum = matrix.col(from).sum();
    if (sum == 0) {
      throw InputError("State " + formatCount(from + 1) +
                       " leads nowhere. To stay there for good, give it a 1 on the diagonal.");
    }
    matrix.col(from) /= sum;
  }
  model.transitions = std::move(matrix);
  return model;
}

}  // namespace

Model modelOf(const Inputs& inputs) {
  const auto& settings = inputs.settings;
  Model model = settings.isShown("side")       ? boardModel(settings)
                : settings.isShown("energies") ? metropolisModel(settings)
                                               : givenModel(inputs);
  model.redraws = settings.isShown("rejected") && settings.text("rejected") == "redraw";
  if (model.redraws) model.transitions = withoutStaying(model.transitions);
  model.start = std::min<Index>(settings.integer("start"), model.states()) - 1;
  if (settings.integer("start") > model.states()) {
    model.notices.push_back({"start-moved", "There are only " +
                                                formatCount(model.states(), "state") +
                                                ", so the run starts in the last."});
  }
  return model;
}

}  // namespace converge::markov

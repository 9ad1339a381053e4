#include "labs/linear-algebra/matrix/problem.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/shared/matrix_input.h"

namespace converge::matrices {
namespace {

constexpr double kSmallestEntry = 1e-150;
constexpr Index kLongestSide = 200;
constexpr Index kMostEntries = 5000;

void checkEntries(const Matrix& values, const std::string& name) {
  for (const double entry : values.reshaped()) {
    const double size = std::abs(entry);
    if (size == 0 || (size >= kSmallestEntry && size <= kLargestEntry)) continue;
    throw InputError("The entry " + formatNumber(entry) + " of " + name +
                     " is too extreme: sizes from 10⁻¹⁵⁰ to 10¹⁵⁰ can be used, and 0.");
  }
}

void checkShape(Index rows, Index columns) {
  if (std::max(rows, columns) <= kLongestSide && rows * columns <= kMostEntries) return;
  throw InputError("A " + formatShape(rows, columns) +
                   " matrix is too large here. The limits are " + formatCount(kLongestSide) +
                   " rows or columns and " + formatCount(kMostEntries) +
                   " entries. The labs on regression and low-rank approximation take more.");
}

const Column* rightHandSide(const Table& table, const Settings& settings) {
  if (table.nodeCount) return nullptr;
  if (const auto& name = settings.text("b_column"); !name.empty()) {
    return &numericColumn(table, name);
  }
  const auto* named = table.find("b");
  const auto& view = settings.text("view");
  const bool isWanted = view == "solve" || view == "projection";
  const bool isLast = named == &table.columns.back() && table.columns.size() > 1;
  const bool leftToLab = settings.names("columns").empty() && settings.numbers("b").empty();
  return isWanted && isLast && leftToLab && !named->isText() ? named : nullptr;
}

Problem loadedProblem(const Table& table, Settings settings) {
  Notices notices;
  const auto* b = rightHandSide(table, settings);
  if (b != nullptr) {
    // It is read as a last column, so that it loses the same rows as A.
    auto names = namesOf(featureColumns(table, settings.names("columns"), {b}, notices));
    std::erase(names, b->name);
    if (names.empty()) throw InputError("Besides b, the data has no column of numbers for A.");
    names.push_back(b->name);
    settings = settings.withExactly({{"columns", names}});
    notices.push_back({"b-from-column", "The column " + quoted(b->name) + " is b, and not in A."});
  }
  const MatrixInput input(table, settings, notices);
  const Index width = input.cols() - (b != nullptr ? 1 : 0);
  checkShape(input.rows(), width);
  const Matrix values = input.read();
  Problem problem{.map = checkedMap(values.leftCols(width)),
                  .typed = false,
                  .columnNames = namesOf(input.columns()),
                  .notices = std::move(notices)};
  if (b == nullptr) return problem;
  problem.loadedB = values.col(width);
  problem.loadedBName = b->name;
  problem.columnNames.pop_back();
  checkEntries(problem.loadedB, "b");
  return problem;
}

void noteRounding(Problem& problem) {
  const auto& elimination = problem.map.elimination();
  const Index rank = elimination.rank();
  const bool isFull = rank == std::min(problem.rows(), problem.cols());
  if (!isFull && elimination.hasRounded() && roundingOf(problem.a()) > kWideRounding) {
    problem.notices.push_back(
        {"rank-within-rounding", "The rank is " + formatCount(rank) +
                                     " to within rounding: entries that are not whole numbers are "
                                     "taken to be right to 15 digits."});
  }
  if (elimination.pivotDoubt() > 1e-6) {
    problem.notices.push_back(
        {"digits-lost",
         "The matrix is so close to one of lower rank that rounding in the 15th digit of its "
         "entries can change the results by " +
             formatPercent(elimination.pivotDoubt(), 1) + ".",
         true});
  }
}

}  // namespace

LinearMap checkedMap(Matrix a) {
  checkEntries(a, "the matrix");
  LinearMap map(std::move(a));
  if (map.elimination().isInRange()) return map;
  throw InputError(
      "This matrix stretches one direction over 10¹⁴⁰ times as much as another, which is too "
      "wide a range to compute with. Change the units of its rows or columns.");
}

Vector typedVector(const Settings& settings, const std::string& key) {
  const auto& entries = settings.numbers(key);
  if (std::ssize(entries) > kLongestSide) {
    throw InputError(key + " may have at most " + formatCount(kLongestSide) + " entries.");
  }
  Vector vector = Eigen::Map<const Vector>(entries.data(), std::ssize(entries));
  checkEntries(vector, key);
  return vector;
}

Problem problemOf(const Inputs& inputs) {
  auto problem = inputs.data ? loadedProblem(*inputs.data, inputs.settings)
                             : Problem{checkedMap(matrixOf(inputs.settings.text("matrix")))};
  noteRounding(problem);
  return problem;
}

}  // namespace converge::matrices

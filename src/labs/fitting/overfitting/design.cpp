#include "labs/fitting/overfitting/design.h"

#include <algorithm>
#include <cmath>

#include "lab/column_names.h"
#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/shared/holdout.h"
#include "numerics/linear_algebra/graded_svd.h"
#include "numerics/statistics/moments.h"

namespace converge::overfitting {
namespace {

constexpr std::size_t kFewestRows = 5;
constexpr std::size_t kRowsPerBlock = 512;
// Rows × features², which the time is proportional to.
constexpr double kMostWork = 1e9;
// Squared errors must stay within the range of a double.
constexpr double kWidestY = 1e70;

Rows picked(const Rows& rows, const Indices& places) {
  Rows some;
  for (const auto place : places) some.push_back(rows[place]);
  return some;
}

void checkSpread(const Column& y, const Moments& found) {
  if (found.constant()) {
    throw InputError(quoted(y.name) +
                     " is the same in every training row: there is nothing to fit.");
  }
  if (found.deviation <= kWidestY && found.deviation >= 1 / kWidestY) return;
  throw InputError(quoted(y.name) + " varies by about " + formatNumber(found.deviation) +
                   ". Give it in a unit that puts that between 10⁻⁷⁰ and 10⁷⁰.");
}

}  // namespace

Design::Design(const Inputs& inputs, int wantedDegree) : table(inputs.data) {
  if (!table) {
    simulation = simulate(inputs.settings, inputs.seed);
    table = simulation->table;
  }
  columns = fitColumns(*table, inputs.settings, notices);
  if (!std::ranges::equal(columns.all(), table->columns, {}, {},
                          [](const Column& column) { return &column; })) {
    simulation.reset();
  }
  if (hasNamedErrors(*table, *columns.y)) {
    notices.push_back({"error-bars-unused", "Error bars are not used: all rows count alike here."});
  }
  const auto usable = usableRows(*table, columns.all(), inputs.settings, notices);
  split(usable, inputs.seed);
  chooseDegree(wantedDegree, usable.size());
  powers.emplace(xOf(rows[Training]), degree);
  const auto y = moments(columns.y->gather(rows[Training]));
  checkSpread(*columns.y, y);
  meanY = y.mean;
}

void Design::split(const Rows& usable, std::uint32_t seed) {
  if (usable.size() < kFewestRows) {
    throw InputError("Splitting the data in three needs at least " + formatCount(kFewestRows) +
                     " complete rows, and there are " + formatCount(usable.size()) + ".");
  }
  const auto first = splitRows(Indices(usable.size()), 0.4, seed);
  const auto heldOut = picked(usable, first.heldOut);
  const auto second = splitRows(Indices(heldOut.size()), 0.5, ~seed);
  rows = {picked(usable, first.training), picked(heldOut, second.heldOut),
          picked(heldOut, second.training)};
}

void Design::chooseDegree(int wanted, std::size_t rowCount) {
  const auto most =
      std::min(kMostFeatures,
               static_cast<std::size_t>(std::sqrt(kMostWork / static_cast<double>(rowCount))));
  const auto limit = "With " + formatCount(rowCount, "row") + ", this lab takes up to " +
                     formatCount(most, "feature");
  if (columns.x.size() > most) throw InputError(limit + ". Choose fewer columns as x.");
  degree = std::min(wanted, static_cast<int>(most / columns.x.size()));
  if (degree == wanted) return;
  notices.push_back(
      {"degree-limited", limit + ", so the degree is " + std::to_string(degree) + ".", true});
}

Matrix Design::xOf(std::span<const std::uint32_t> some) const {
  Matrix x(some.size(), width());
  for (Index j = 0; j < width(); ++j) columns.x[j]->gather(some, x.col(j).data());
  return x;
}

double Design::prepare() {
  double taken = 0;
  double all = 0;
  for (const auto part : kParts) {
    const auto waiting = std::span(rows[part]).subspan(taken_[part]);
    const auto some = waiting.first(std::min(waiting.size(), kRowsPerBlock));
    taken += static_cast<double>(taken_[part] += some.size());
    all += static_cast<double>(rows[part].size());
    if (some.empty()) continue;
    Matrix block = powers->of(xOf(some));
    block.conservativeResize(Eigen::NoChange, size() + 1);
    for (Index i = 0; i < block.rows(); ++i) block(i, size()) = columns.y->number(some[i]) - meanY;
    if (std::ssize(rows[part]) <= block.cols()) {
      condensed_[part] = block;
      continue;
    }
    if (condensed_[part].size() == 0) condensed_[part].setZero(block.cols(), block.cols());
    absorbRows(condensed_[part], std::move(block));
  }
  return taken / all;
}

Vector Design::noise(Index count) const {
  return powers->rounding().head(count) * std::sqrt(static_cast<double>(rows[Training].size()));
}

least_squares::Ridge Design::ridgeOf(const Matrix& features) const {
  return {features, noise(features.cols()), std::ssize(rows[Training]) - 1};
}

double Design::error(Part part, const Vector& weights) const {
  Vector residuals = condensed_[part].col(size());
  for (Index j = 0; j < weights.size(); ++j) residuals -= weights[j] * condensed_[part].col(j);
  return residuals.squaredNorm() / static_cast<double>(rows[part].size());
}

}  // namespace converge::overfitting

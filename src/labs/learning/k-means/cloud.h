#pragma once

#include <memory>

#include "lab/columns.h"
#include "lab/lab.h"
#include "numerics/clustering/point_set.h"
#include "numerics/statistics/moments.h"

namespace converge::kmeans {

// The rows that are clustered, as points, with their labels.
class Cloud {
 public:
  // Throws an InputError for data that cannot be used.
  explicit Cloud(const Inputs& inputs);

  // Reads a few more columns, and returns the share that is read. The rest is for afterwards.
  double read();

  const Table& table() const { return *table_; }
  const ColumnList& columns() const { return columns_; }
  const Rows& rows() const { return rows_; }
  // Null if there is none.
  const Column* label() const { return label_; }
  // Empty without a label that is of use.
  const Classes& classes() const { return classes_; }
  const Notices& notices() const { return notices_; }
  bool standardised() const { return standardised_; }

  std::shared_ptr<const clustering::PointSet> points() const { return points_; }
  Index dimensions() const { return points_->dimensions(); }
  // Σ‖x − x̄‖², the inertia of a single cluster.
  double totalInertia() const { return totalInertia_; }
  // Of a column, in the data's units.
  const Moments& momentsOf(Index column) const { return moments_[column]; }

  // Centres as a parameter holds them: one after another, in the data's units.
  Numbers inDataUnits(const Matrix& centres) const;
  // Throws an InputError unless there are k of them.
  Matrix centresFrom(const Numbers& numbers, Index k) const;

 private:
  void readColumn();
  void noteColumns();
  double offset(Index column) const { return standardised_ ? moments_[column].mean : 0; }
  double scale(Index column) const;

  SharedTable table_;
  Notices notices_;
  const Column* label_;
  ColumnList columns_;
  Rows rows_;
  Classes classes_;
  bool standardised_;
  std::shared_ptr<clustering::PointSet> points_;
  std::vector<Moments> moments_;
  double totalInertia_ = 0;
};

}  // namespace converge::kmeans

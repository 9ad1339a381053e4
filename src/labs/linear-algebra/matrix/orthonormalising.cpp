#include "labs/linear-algebra/matrix/orthonormalising.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "lab/wording.h"
#include "labs/linear-algebra/matrix/sketch.h"
#include "labs/shared/vector_marks.h"

namespace converge::matrices {

Orthonormalising::Orthonormalising(std::shared_ptr<const Problem> problem)
    : problem_(std::move(problem)),
      kept_(problem_->rows(), 0),
      r_(Matrix::Zero(problem_->map.rank(), problem_->cols())) {}

void Orthonormalising::step() {
  if (!inHand_) {
    trail_ = problem_->a().col(++column_);
    process_.take(widened(trail_));
    isDependent_ = kept_.cols() == r_.rows() || Elimination(kept_).spans(trail_);
    inHand_ = true;
    sentence_ = "Take up the column: v = a" + subscript(column_ + 1) + ".";
  } else if (process_.hasProjectionLeft()) {
    process_.subtractProjection();
    const auto q = "q" + subscript(static_cast<int>(process_.parts().size()));
    const Index row = std::ssize(process_.parts()) - 1;
    const double part = process_.parts().back().high;
    const Vector terms = rounded(process_.basis()[row]).cwiseProduct(trail_.col(row)).cwiseAbs();
    r_(row, column_) = std::abs(part) > 1e-15 * terms.sum() ? part : 0;
    trail_ = together({trail_, remainder()});
    sentence_ = "Subtract " + formatNumber(r_(row, column_), 4) + " " + q +
                " from v, which makes it perpendicular to " + q + ".";
  } else {
    endColumn();
  }
}

void Orthonormalising::endColumn() {
  const auto name = "a" + subscript(column_ + 1);
  if (remainder().isZero(0)) {
    dropped_.push_back(name);
    sentence_ = "Nothing is left of " + name + ", so it adds no direction and is dropped.";
  } else {
    process_.normalise();
    r_(kept_.cols(), column_) = process_.parts().back().high;
    kept_ = together({kept_, problem_->a().col(column_)});
    sentence_ = "Divide v by its length, " + formatNumber(process_.parts().back().high, 4) +
                ", to get q" + subscript(kept_.cols()) + ".";
  }
  inHand_ = false;
  if (!done()) return;
  sentence_ = "The " + formatCount(problem_->cols(), "column") + " gave " +
              formatCount(kept_.cols(), "orthonormal vector") + " with the same span, and A = QR.";
}

Vector Orthonormalising::remainder() const {
  if (isDependent_ && !process_.hasProjectionLeft()) return Vector::Zero(problem_->rows());
  return rounded(process_.remainder());
}

Matrix Orthonormalising::basis() const {
  return withoutNoise(rounded(process_.basis(), problem_->rows()), 1e-15);
}

Matrix Orthonormalising::coordinates() const { return r_.topRows(kept_.cols()); }

void Orthonormalising::draw(Scene& scene) const {
  const Matrix q = basis();
  const Index size = problem_->rows();
  Sketch sketch({.id = "process",
                 .title = "Gram–Schmidt, step by step",
                 .description = "The columns, the orthonormal vectors so far, and what is left of "
                                "the present column as its projections are taken away."},
                "y", together({problem_->a(), Vector::Ones(size)}));
  if (q.cols() > 0 && q.cols() < size) {
    sketch.flat("span so far", q, {.ink = Ink::Muted, .width = 1});
  } else {
    // A layer keeps its place in the list, so that the arrow v can glide.
    sketch.add("", Line{}, {});
  }
  if (inHand_) {
    sketch.add("", pathThrough(trail_), {.ink = Ink::Red, .width = 1.25});
    sketch.arrow(remainder(), "v", {.ink = Ink::Red, .width = 4, .glide = true});
  } else {
    sketch.add("", Line{}, {});
    sketch.add("", Line{}, {});
  }
  for (Index j = 0; j < problem_->cols(); ++j) {
    auto column = columnOf(*problem_, j);
    column.ink = Ink::Slate;
    if (size == 3) {
      sketch.arrow(column.tip(), column.label, {.ink = Ink::Slate, .width = 1.5});
    } else {
      sketch.movable(column);
    }
  }
  for (Index j = 0; j < q.cols(); ++j) {
    sketch.arrow(q.col(j), "q" + subscript(j + 1), {.ink = seriesInk(j), .width = 3.5});
  }
  std::move(sketch).addTo(scene);
}

Scene Orthonormalising::scene() const {
  auto scene = sceneAbout(*problem_);
  const Matrix q = basis();
  const Index found = q.cols();
  scene.report.sentence = sentence_;
  scene.measure("vectors", "Orthonormal vectors", found, "Found so far. They end at the rank.");
  if (inHand_) {
    scene.measure("remainder", "Length |v|", lengthOf(remainder()),
                  "Of what is left of the present column.");
  }
  if (!dropped_.empty()) {
    scene.note("dependent-columns",
               "In the span of the columns before, and so dropped: " + formatList(dropped_) + ".");
  }

  // The figures have room for all that is to come.
  const Index rank = r_.rows();
  Matrix filling = Matrix::Zero(q.rows(), rank);
  filling.leftCols(found) = q;
  const auto names = subscripted("a", problem_->cols());
  const auto ofQ = [](const Matrix& values) {
    return NamedMatrix{"q", "The vectors Q", values, {}, subscripted("q", values.cols())};
  };
  const auto ofR = [&](const Matrix& values) {
    return NamedMatrix{"r", "The coordinates R", values, subscripted("q", values.rows()), names};
  };
  if (problem_->rows() <= 3) {
    draw(scene);
  } else {
    Matrix working = problem_->a();
    if (inHand_) working.col(column_) = remainder();
    working.leftCols(column_ + (inHand_ ? 0 : 1)).setZero();
    scene.figures.push_back(NamedMatrix{"process", "What is left of A", working, {}, names}.figure(
        "The part of each column that Q and R do not yet account for."));
  }
  if (rank > 0) {
    scene.figures.push_back(ofQ(filling).figure("The orthonormal vectors found so far."));
    scene.figures.push_back(ofR(r_).figure("How much of each q there is in each column of A."));
  }
  scene.list(ofQ(q));
  scene.list(ofR(coordinates()));
  return scene;
}

}  // namespace converge::matrices

#pragma once

#include <array>
#include <memory>
#include <optional>

#include "labs/learning/classification/data.h"
#include "numerics/classification/risk.h"
#include "numerics/classification/separability.h"

namespace converge::classification {

// The rows of one set that are drawn, and their two coordinates.
struct Drawn {
  std::vector<Index> rows;
  Matrix places;
};

// The plane of the first two features or, where there are more, the principal plane.
struct Plane {
  Drawn training, heldOut;
  std::array<Axis, 2> axes;
  // The middle of the frame, of its right edge and of its top, in the coordinates of the basis.
  Matrix landmarks;
};

// All that depends on the data alone.
class Problem {
 public:
  explicit Problem(Data data);

  // A few milliseconds of the work. Returns the share that is done.
  double prepare();

  const Data& data() const { return data_; }
  const Basis& basis() const { return basis_; }
  const std::shared_ptr<Examples>& training() const { return training_; }
  const Examples& heldOut() const { return heldOut_; }
  Overlap overlap() const { return separability_->verdict(); }
  const Plane& plane() const { return plane_; }
  Index classes() const { return std::ssize(data_.classes); }

 private:
  void convertRows();
  void layOutPlane();
  void usePrincipalPlane();

  Data data_;
  Basis basis_;
  double basisShare_ = 0;
  std::shared_ptr<Examples> training_;
  Examples heldOut_;
  Index converted_ = 0;
  std::optional<Separability> separability_;
  double separabilityShare_ = 0;
  Plane plane_;
};

}  // namespace converge::classification

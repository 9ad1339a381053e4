#pragma once

#include <memory>

#include "lab/lab.h"

namespace converge {

// A lab in which nothing iterates: the picture follows the settings at once.
template <class Derived>
class StillLab : public Lab {
 public:
  std::unique_ptr<Lab> clone() const override {
    return std::make_unique<Derived>(static_cast<const Derived&>(*this));
  }
  void step() override {}
  Status status() const override { return Status::Finished; }
  double pace() const override { return 1; }
  std::vector<ResultTable> tables(std::size_t) const override { return {}; }

 private:
  StillLab() = default;
  friend Derived;
};

}  // namespace converge

#pragma once

#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>

#include "lab/history.h"
#include "lab/lab.h"
#include "labs/optimization/backprop/check.h"
#include "labs/optimization/backprop/layout.h"

namespace converge::backprop {

enum class Ending : std::uint8_t { None, Minimum, NoMinimum, Diverged };

// One sweep a node at a time, then the check, then, if asked for, a whole sweep and a move in each
// step.
class Lesson : public CopyableLab<Lesson> {
 public:
  explicit Lesson(const Inputs& inputs);

  void step() override;
  void update(const Settings& settings) override { settings_ = settings; }
  Status status() const override;
  double pace() const override;
  Report report() const override;
  std::vector<Figure> figures() const override;
  std::vector<ResultTable> tables(std::size_t maxRows) const override;

  const Settings& settings() const { return settings_; }
  const ComputationGraph& graph() const { return *graph_; }
  const GraphLayout& layout() const { return *layout_; }
  const Numbers& start() const { return start_; }
  // At the starting point, and at the point that training has reached.
  const Sweep& first() const { return first_; }
  const Sweep& latest() const { return trained_ ? *trained_ : first_; }
  // Null until the check has been made.
  const CheckCurve* check() const { return check_.get(); }
  Numbers differences() const;
  // By each variable; NaN where it is not yet known, or not a finite number.
  Numbers gradientOf(const Sweep& sweep) const;
  std::int64_t updates() const { return updates_; }
  Ending ending() const { return ending_; }
  const History<double>& values() const { return values_; }

 private:
  void train();
  Ending judge() const;
  bool fallsNearby() const;
  double scaleOf(std::size_t variable) const;
  double slopeOf(const Sweep& sweep) const;

  Settings settings_;
  std::shared_ptr<const ComputationGraph> graph_;
  std::shared_ptr<const GraphLayout> layout_;
  Numbers start_, point_;
  std::vector<bool> fixed_;
  Sweep first_;
  std::optional<Sweep> trained_;
  std::shared_ptr<const CheckCurve> check_;
  History<double> values_;
  std::int64_t updates_ = 0;
  Ending ending_ = Ending::None;
};

inline double finiteOrUndefined(double value) { return std::isfinite(value) ? value : NAN; }

void write(Text& text, double x, double y, std::string words);
Figure graphFigure(const Lesson& lesson);

}  // namespace converge::backprop

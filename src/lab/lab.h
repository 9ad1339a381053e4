#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "data/table.h"
#include "lab/figure.h"
#include "lab/report.h"
#include "lab/settings.h"

namespace converge {

// Something that a student did in a figure.
struct Action {
  std::string name;
  Numbers arguments;
};

// One run of a lab. The same inputs and the same calls give the same numbers, and the const
// members change nothing that a later step or report depends on.
class Lab {
 public:
  virtual ~Lab() = default;
  // Large, unchanging parts are best held through shared_ptr<const …>.
  virtual std::unique_ptr<Lab> clone() const = 0;

  // Does a few milliseconds of the work that comes before step 0, and returns the share that is
  // done. Until it returns 1, only `sketch` is called. May throw an InputError.
  virtual double prepare() { return 1; }
  // Rough figures to look at during a long preparation. Each call may give better ones.
  virtual std::vector<Figure> sketch() const { return {}; }
  // These two are called only while the status is Running.
  // Where a step is long, the first does a few milliseconds of it ahead of time, with no effect
  // that can be seen, and returns whether the rest is short. The step must not count on it.
  virtual bool anticipate() { return true; }
  virtual void step() = 0;
  // Live or view parameters have changed. A run that had stopped may go on.
  virtual void update(const Settings& settings) = 0;

  virtual Status status() const = 0;
  // Steps a second at which the run is best watched: 5 to 15 seconds to converge.
  virtual double pace() const = 0;
  // These two are called for every picture, so they take a few milliseconds at most.
  virtual Report report() const = 0;
  virtual std::vector<Figure> figures() const = 0;
  // Rows past maxRows may be left out, if `totalRows` says so.
  virtual std::vector<ResultTable> tables(std::size_t maxRows) const = 0;

  // What an action means, as parameter changes: links, undo and replay then need nothing more.
  virtual Values act(const Action& action) const { return {{action.name, action.arguments}}; }
};

// Supplies clone() to a lab that can be copied.
template <class Derived>
class CopyableLab : public Lab {
 public:
  std::unique_ptr<Lab> clone() const override {
    return std::make_unique<Derived>(static_cast<const Derived&>(*this));
  }

 private:
  CopyableLab() = default;
  friend Derived;
};

struct Inputs {
  Settings settings;
  // Null unless the shown `dataset` is bundled or the student's own.
  SharedTable data;
  std::uint32_t seed = 1;
};

struct Preset {
  std::string id;
  std::string title;
  // What to notice, in a sentence or two.
  std::string description;
  Values values;
  // Steps a second, where the scene wants another pace than the lab's.
  double pace = 0;
};

struct LabDeclaration {
  std::string id;
  std::string title;
  // One sentence for the gallery.
  std::string summary;
  std::vector<Parameter> parameters;
  // The first has no values: it names the scene that the defaults give.
  std::vector<Preset> presets;
  // Applied when data arrives while `dataset` is not shown, to bring it into use.
  Values forOwnData;
  // The parameter that ends a run after so many steps; asking for more steps raises it.
  std::string lengthKey;
  // Must be cheap. Throws an InputError if the settings and data cannot be used.
  std::function<std::unique_ptr<Lab>(const Inputs&)> start;
  // Raised when a release changes what the same settings, data and seed give. Links record it.
  int revision = 1;
};

}  // namespace converge

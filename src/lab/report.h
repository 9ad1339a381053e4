#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "lab/parameter.h"

namespace converge {

enum class Status { Running, Converged, Diverged, Finished };

// NaN stands for undefined, here and in tables: "undefined" on the page, null in JSON.
struct Metric {
  std::string key;
  std::string label;
  double value = 0;
  std::string help;
  // Shown on the page as "value ± error". Give the error its own metric if programs need it.
  std::optional<double> error;
  bool percent = false;
  // Left off the page, but given to programs.
  bool quiet = false;
};

struct Notice {
  std::string code;  // kebab-case, stable for programs
  std::string message;
  // The result should not be trusted as it stands.
  bool warning = false;
};

using Notices = std::vector<Notice>;

struct ResultColumn {
  std::string key;
  std::string label;
  std::variant<Numbers, Names> values;
};

struct ResultTable {
  std::string key;
  std::string title;
  std::vector<ResultColumn> columns;
  // Set when the columns hold only the first rows.
  std::optional<std::size_t> totalRows;
};

struct SliderMark {
  double value = 0;
  std::string label;
};

// What only the running lab knows about one of its controls.
struct ControlHint {
  std::string key;
  // The columns or the point that the lab chose where the parameter is empty.
  std::optional<Value> chosen;
  // A tighter end for the slider, such as the number of columns.
  std::optional<double> max;
  std::vector<SliderMark> marks;
  // The parameter has no effect at present, for a reason that `shownWhen` cannot express.
  bool idle = false;
};

// A button that sets parameters, shown below the control of `after`.
struct Suggestion {
  std::string id;
  std::string label;
  std::string help;
  std::string after;
  Values changes;
};

struct Report {
  // One sentence on the present state, in a student's words.
  std::string sentence;
  std::vector<Metric> metrics;
  Notices notices;
  std::vector<ControlHint> hints;
  std::vector<Suggestion> suggestions;
};

}  // namespace converge

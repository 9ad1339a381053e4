#include "labs/fitting/curve-fit/scene.h"

#include <algorithm>
#include <cstdio>
#include <numeric>
#include <utility>

#include "formula/names.h"
#include "formula/parser.h"
#include "formula/row_formula.h"
#include "formula/variables.h"
#include "lab/column_names.h"
#include "lab/data_parameters.h"
#include "lab/formulas.h"
#include "lab/input_error.h"
#include "lab/typed_model.h"
#include "lab/wording.h"
#include "labs/fitting/curve-fit/simulated.h"
#include "numerics/random/generator.h"
#include "numerics/sampling/line_posterior.h"
#include "numerics/statistics/moments.h"

namespace converge::curve_fit {
namespace {

constexpr std::size_t kSampleSize = 600;

using Assignments = std::vector<Assignment>;

// The variables of a model, sorted into parameters and columns.
struct Binding {
  Names parameters;
  Names inputs;
  // For each input; null for an x that stands for the chosen column.
  ColumnList columns;
};

const Column* columnCalled(const Table& table, const std::string& name, const Settings& settings) {
  try {
    const auto* column = formula::findColumn(table, {.op = formula::Op::Name, .text = name});
    return column ? &numericColumn(table, column->name) : nullptr;
  } catch (const formula::FormulaError& error) {
    refuseFormula("model", settings.text("model"), error);
  }
}

// The sigma of a Gaussian is a parameter, even beside error bars of that name.
bool hasAnotherRole(const Column& column, const Settings& settings) {
  if (settings.text("data_kind") == "histogram" || column.name == settings.text("x")) return false;
  return namesErrorsOf(column, "") || column.name == settings.text("y") ||
         column.name == settings.text("sigma");
}

Binding bindingOf(const formula::Definition& model, const Table& table, const Assignments& assigned,
                  const Settings& settings) {
  const bool ready = readyModel(settings.text("model")) != nullptr;
  Binding binding;
  const auto addInput = [&](const std::string& name, const Column* column) {
    const bool first = column == nullptr || column->name == settings.text("x");
    binding.inputs.insert(first ? binding.inputs.begin() : binding.inputs.end(), name);
    binding.columns.insert(first ? binding.columns.begin() : binding.columns.end(), column);
  };
  const auto isAssigned = [&](const std::string& name) {
    return std::ranges::any_of(assigned, [&](auto& one) { return isSameName(one.name, name); });
  };
  for (const auto& name : formula::variablesOf(withParametersListed(model))) {
    const auto* column = ready || isAssigned(name) ? nullptr : columnCalled(table, name, settings);
    if (column != nullptr && hasAnotherRole(*column, settings)) column = nullptr;
    if (name == argumentOf(model) && !isAssigned(name)) {
      addInput(name, settings.text("x").empty() ? column : nullptr);
    } else if (column != nullptr) {
      addInput(name, column);
    } else {
      binding.parameters.push_back(name);
    }
  }
  if (binding.inputs.empty() && !isAssigned("t") && std::erase(binding.parameters, "t") > 0) {
    addInput("t", nullptr);
  }
  if (binding.inputs.empty()) {
    Names columns;
    for (const auto& column : table.columns) columns.push_back(quoted(column.name));
    throw InputError("The model uses no column. Write it in x, or in the names of the data: " +
                     formatList(columns, 12) + ".");
  }
  if (binding.parameters.empty()) {
    throw InputError(
        "Every name in the model is a column, so nothing is left to fit. A name that is given a "
        "start counts as a parameter.");
  }
  // Only the first input can be left to the choice of x.
  const auto open = std::ranges::find(binding.columns, nullptr);
  if (open != binding.columns.end() && open != binding.columns.begin()) {
    throw InputError("The model uses both x and the column that is chosen as x. Use one of them.");
  }
  return binding;
}

void noteBinding(const Binding& binding, const formula::Formula& body, FitData& data) {
  Names columns;
  for (const auto& name : data.inputNames) columns.push_back(quoted(name));
  data.notices.push_back({"model-names", "The model reads " + formatList(columns, kMostVariables) +
                                             " from the data, and has the parameters " +
                                             formatList(binding.parameters, kMostVariables) + "."});
  for (std::size_t k = 0; k < body.nodes.size(); ++k) {
    const auto isItsPower = [&](const formula::Node& node) {
      return node.op == formula::Op::Power && node.operands[0] == k;
    };
    if (body.nodes[k].text != "e" || !formula::constantOf(body.nodes[k])) continue;
    if (std::ranges::any_of(body.nodes, isItsPower)) continue;
    data.notices.push_back({"euler-number",
                            "In the model, e is Euler's number 2.718…, and is not fitted. For a "
                            "parameter or a column of that name, write \"e\" in quotes.",
                            true});
    break;
  }
}

Index parameterIn(const char* key, const Model& model, const std::string& name) {
  if (const auto found = model.find(name)) return *found;
  throw InputError(std::string(key) + " names " + quoted(name) +
                   ", but the model's parameters are " +
                   formatList(model.parameters(), kMostVariables) +
                   (name == "e" ? ". In the model, e is Euler's number." : "."));
}

Vector valuesOf(const char* key, const Model& model, const Assignments& assignments) {
  Vector values = Vector::Constant(std::ssize(model.parameters()), NAN);
  for (const auto& [name, value] : assignments) values[parameterIn(key, model, name)] = value;
  return values;
}

void holdFixed(const Assignments& fixed, Scene& scene) {
  auto& [free, linear] = scene.freedom;
  free.resize(scene.given.size());
  std::iota(free.begin(), free.end(), 0);
  for (const auto& [name, value] : fixed) {
    const Index k = parameterIn("fixed", *scene.model, name);
    if (!std::isnan(value)) scene.given[k] = value;
    if (std::isnan(scene.given[k])) {
      throw InputError("Say at which value " + name + " is fixed, in the form name=0.");
    }
    std::erase(free, k);
  }
  linear = scene.model->linearAmong(free);
}

// Far from zero, as dates are, exp(−x/τ) would leave the range of the arithmetic.
double moveOrigin(FitData& data) {
  auto& x = data.observations.inputs.front();
  const auto [low, high] = std::ranges::minmax(x);
  if (low == high || std::abs(low) <= 30 * (high - low)) return 0;
  for (auto* values : {&x, &data.excluded.x}) {
    for (double& value : *values) value -= low;
  }
  data.xTitle += ", from " + formatNumber(low, 12);
  data.notices.push_back(
      {"origin-moved", quoted(data.inputNames[0]) + " lies far from zero, so x is counted from " +
                           formatNumber(low, 12) + ". The amplitude and any phase refer to that."});
  return low;
}

// At random, because every n-th point could miss an oscillation altogether.
fitting::Observations sampleOf(const fitting::Observations& all) {
  std::vector<std::size_t> rows;
  Random random(0, 0);
  for (std::size_t row = 0; row < all.y.size(); ++row) {
    if (random.below(all.y.size() - row) < kSampleSize - rows.size()) rows.push_back(row);
  }
  return all.only(rows);
}

std::optional<LogLine> logLineOf(const Model& model, const fitting::Observations& seen) {
  if (!model.isPowerOfX() || seen.counts) return {};
  Numbers x, y, errors;
  for (std::size_t i = 0; i < seen.y.size(); ++i) {
    if (seen.inputs[0][i] <= 0 || seen.y[i] <= 0) continue;
    x.push_back(std::log(seen.inputs[0][i]));
    y.push_back(std::log(seen.y[i]));
    if (!seen.errors.empty()) errors.push_back(seen.errors[i] / seen.y[i]);
  }
  if (x.size() < 3 || moments(x).constant()) return {};
  const auto line = sampling::linePosterior(x, y, errors);
  return LogLine{line.slope, line.slopeError, line.centre, line.height};
}

Vector truthOf(const Simulation& simulation, const Scene& scene) {
  Vector truth = valuesOf("truth", *scene.model, parseAssignments("truth", simulation.truth));
  if (simulation.y != nullptr) return scene.data.binWidth == 0 ? truth : Vector();
  Indexes all(truth.size());
  std::iota(all.begin(), all.end(), 0);
  for (const Index k : scene.model->linearAmong(all)) truth[k] *= scene.data.binWidth;
  return truth;
}

}  // namespace

std::string plainNumber(double value, int digits) {
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%.*g", digits, value);
  // Once more, so that 80 to one digit is not written 8e+01.
  std::snprintf(text.data(), text.size(), "%.15g", std::strtod(text.data(), nullptr));
  return text.data();
}

Indexes Scene::byInterest() const {
  Indexes order;
  for (const Index k : freedom.free) {
    if (std::ranges::count(freedom.linear, k) == 0) order.push_back(k);
  }
  for (const Index k : freedom.linear) order.push_back(k);
  return order;
}

std::string Scene::costName() const {
  return data.observations.counts ? "deviance" : data.knownNoise() ? "χ²" : "sum of squares";
}

std::string Scene::startText(const Vector& at, int digits) const {
  const auto& body = model->function().formula();
  std::string text;
  for (Index k = 0; k < at.size(); ++k) {
    // As it is written in the model, with any quotes.
    const auto node = std::ranges::find(body.nodes, names()[k], &formula::Node::text);
    const auto name =
        node->quoting == formula::Quoting::None ? node->text : body.textAt(node->place);
    text += (text.empty() ? "" : ", ") + name + "=" + plainNumber(at[k], isFree(k) ? digits : 15);
  }
  return text;
}

std::shared_ptr<const Scene> makeScene(const Inputs& inputs) {
  auto settings = inputs.settings;
  const auto text = settings.text("model");
  const auto simulation =
      std::ranges::find(kSimulations, settings.text(kDatasetKey), &Simulation::id);
  const Table simulated = inputs.data ? Table{} : simulate(*simulation, inputs.seed);
  const Table& table = inputs.data ? *inputs.data : simulated;
  auto definition = std::move(formula::parseDefinitions(text).front());
  if (definition.name && settings.text("y").empty()) {
    const auto* measured = columnCalled(table, definition.name->text, settings);
    if (measured != nullptr) settings = settings.withExactly({{"y", measured->name}});
  }
  const auto start = parseAssignments("start", settings.text("start"));
  const auto fixed = parseAssignments("fixed", settings.text("fixed"));
  auto assigned = start;
  assigned.insert(assigned.end(), fixed.begin(), fixed.end());
  const auto binding = bindingOf(definition, table, assigned, settings);

  auto data = fitData(table, binding.columns, settings);
  const auto* ready = readyModel(text);
  if (ready == nullptr) noteBinding(binding, definition.body, data);
  const double origin = ready != nullptr && ready->needsOrigin ? moveOrigin(data) : 0;
  const auto model =
      std::make_shared<Model>(std::move(definition.body), binding.parameters, binding.inputs);
  auto scene = std::make_shared<Scene>(Scene{.model = model,
                                             .data = data,
                                             .problem = {model, data.observations},
                                             .sample = {model, sampleOf(data.observations)},
                                             .given = valuesOf("start", *model, start),
                                             .logLine = logLineOf(*model, data.observations),
                                             .origin = origin});
  holdFixed(fixed, *scene);
  if (!inputs.data && ready == &simulation->model && origin == 0) {
    scene->truth = truthOf(*simulation, *scene);
  }
  return scene;
}

}  // namespace converge::curve_fit

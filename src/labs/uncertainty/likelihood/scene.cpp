#include "labs/uncertainty/likelihood/scene.h"

#include <algorithm>
#include <numbers>

#include "lab/column_names.h"
#include "lab/columns.h"
#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/shared/column_kinds.h"
#include "labs/shared/error_columns.h"
#include "numerics/fitting/families.h"

namespace converge::likelihood {
namespace {

Interval supportOf(const Settings& settings) {
  if (settings.text("model") == "exponential") return {0, INFINITY};
  const auto& range = settings.numbers("range");
  const bool whole = range.empty() && settings.text("model") == "typed";
  if (whole || !settings.isShown("range")) return {-INFINITY, INFINITY};
  if (range.size() == 1) return {range[0], INFINITY};
  if (range.size() == 2 && range[0] < range[1]) return {range[0], range[1]};
  throw InputError(
      "The range is two rising numbers, such as 1, 20, or one if it has no upper end.");
}

const Column& valueColumn(const Table& table, const Settings& settings, Notices& notices) {
  if (!settings.text("x").empty()) return numericColumn(table, settings.text("x"));
  Notices unused;
  auto open = measuredColumns(table, unused);
  std::erase(open, table.find(settings.text("sigma")));
  std::erase_if(open, [&](const Column* column) { return holdsErrors(table, *column); });
  if (open.empty()) throw InputError("Choose a column of numbers for the values.");
  const auto withErrors =
      std::ranges::find_if(open, [&](auto* column) { return hasNamedErrors(table, *column); });
  const auto& chosen = withErrors == open.end() ? *open.front() : **withErrors;
  const auto couldBeMeant = [&](const Column* column) {
    return column != &chosen && column->name != settings.text("sigma") &&
           !holdsErrors(table, *column);
  };
  if (std::ranges::any_of(featureColumns(table, {}, {}, unused), couldBeMeant)) {
    notices.push_back({"columns-guessed", "The values are taken from " + quoted(chosen.name) +
                                              ". Choose another column if that is not meant."});
  }
  return chosen;
}

const Column* errorColumn(const Table& table, const Settings& settings, const Column& values) {
  if (!settings.text("sigma").empty()) return &numericColumn(table, settings.text("sigma"));
  Notices unused;
  if (const auto* named = errorsOfY(table, values, {}, settings, unused)) return named;
  // Otherwise they may be the second of a file's two nameless columns.
  if (table.columns.size() != 2 || settings.text("model") != "weighted") return nullptr;
  const auto& second = table.columns[1];
  return &second != &values && isUnnamed(second) && !second.isText() ? &second : nullptr;
}

void checkValues(const Scene& scene) {
  const std::size_t most = scene.model == "typed" ? 20'000 : 100'000;
  if (scene.rows.empty() || scene.rows.size() > most) {
    throw InputError("This model takes from 1 to " + formatCount(most) +
                     " values, and the data has " + formatCount(scene.rows.size()) + ".");
  }
  for (std::size_t i = 0; i < scene.rows.size(); ++i) {
    if (scene.values[i] >= scene.support.low && scene.values[i] <= scene.support.high) continue;
    throw InputError("The model gives values from " + formatNumber(scene.support.low, 6) + " to " +
                     formatNumber(scene.support.high, 6) + ", but the data has " +
                     formatNumber(scene.values[i], 6) + " in " + describeRows({scene.rows[i]}) +
                     ". Change the model or its range, or filter the rows.");
  }
}

void readValues(const Table& table, const Settings& settings, Scene& scene) {
  const auto& values = valueColumn(table, settings, scene.notices);
  const auto* errors = errorColumn(table, settings, values);
  std::shared_ptr<const Column> converted;
  ColumnList used{&values};
  if (scene.model == "weighted") {
    if (errors == nullptr) throw InputError("A weighted average needs a column of error bars.");
    converted = convertErrors(errors, values, scene.notices);
    used.push_back(errors);
    scene.hints.push_back({.key = "sigma", .chosen = errors->name});
  } else if (errors != nullptr) {
    scene.notices.push_back({"errors-unused",
                             "This model does not use the error bars in " + quoted(errors->name) +
                                 ". The weighted average does.",
                             true});
  }
  scene.rows = usableRows(table, used, settings, scene.notices);
  scene.values = values.gather(scene.rows);
  if (used.size() > 1) {
    checkErrorBars(*errors, scene.rows);
    scene.errors = errors->gather(scene.rows);
  }
  noteUnusedCounts(table, used, scene.notices);
  scene.title = values.title();
  scene.hints.push_back({.key = "x", .chosen = values.name});
  checkValues(scene);
}

void useReadyFamily(const Settings& settings, Scene& scene) {
  if (scene.model == "gaussian") {
    scene.family = std::make_shared<fitting::GaussianFamily>();
    scene.names = {"mu", "sigma"};
    scene.sourceAt = [](const Theta& at) -> Source {
      return [at](Random& random, double) { return at[0] + at[1] * random.normal(); };
    };
  } else if (scene.model == "weighted") {
    scene.family = std::make_shared<fitting::WeightedFamily>();
    scene.names = {"mu"};
    const double scatter = scene.isSimulated() ? settings.number("scatter") : 1;
    scene.sourceAt = [scatter](const Theta& at) -> Source {
      return
          [=](Random& random, double error) { return at[0] + scatter * error * random.normal(); };
    };
  } else if (scene.model == "lighthouse") {
    scene.family = std::make_shared<fitting::LighthouseFamily>();
    scene.names = {"alpha", "beta"};
    scene.effort = 10;
    scene.sourceAt = [](const Theta& at) -> Source {
      return [at](Random& random, double) {
        return at[0] + at[1] * std::tan(std::numbers::pi * random.uniform(-0.5, 0.5));
      };
    };
  } else {
    const auto decay =
        std::make_shared<fitting::DecayFamily>(scene.support.low, scene.support.high);
    scene.family = decay;
    scene.names = {"lambda"};
    scene.sourceAt = [decay](const Theta& at) -> Source {
      return [=](Random& random, double) { return decay->quantile(at[0], random.uniform()); };
    };
  }
  for (int k = 0; k < scene.family->dimension(); ++k) {
    scene.hint[k] = settings.number("true_" + scene.names[k]);
  }
}

void simulateValues(const Inputs& inputs, Scene& scene) {
  Random random(inputs.seed, 0);
  const auto source = scene.sourceAt(scene.hint);
  for (int i = inputs.settings.integer("n"); i > 0; --i) {
    const double error = scene.model == "weighted" ? std::exp2(random.uniform(-1.2, 1.2)) : 0;
    if (error > 0) scene.errors.push_back(error);
    scene.values.push_back(source(random, error));
  }
}

}  // namespace

std::shared_ptr<const Scene> makeScene(const Inputs& inputs) {
  const auto& settings = inputs.settings;
  auto scene = std::make_shared<Scene>(
      Scene{.model = settings.text("model"), .support = supportOf(settings)});
  if (inputs.data) readValues(*inputs.data, settings, *scene);
  if (scene->model == "typed") {
    useTypedDensity(settings, *scene);
  } else {
    useReadyFamily(settings, *scene);
  }
  if (scene->isSimulated()) simulateValues(inputs, *scene);
  scene->best = scene->family->estimate(scene->sample(), scene->hint);
  if (scene->model == "typed" && scene->best) reviewTypedEstimate(*scene);
  if (inputs.data && settings.isShown("range")) {
    scene->notices.push_back({"range", "It is taken that values could be seen from " +
                                           formatNumber(scene->support.low, 6) + " to " +
                                           formatNumber(scene->support.high, 6) +
                                           ". The estimate depends on that range."});
  }
  return scene;
}

}  // namespace converge::likelihood

#include "labs/learning/neural-network/results.h"

#include <algorithm>

#include "lab/wording.h"
#include "labs/learning/neural-network/drawing.h"
#include "labs/learning/neural-network/weights.h"

namespace converge::neural_network {
namespace {

ResultTable weightsTable(const Scene& scene, std::size_t maxRows) {
  Numbers layers, units, inputs, values;
  Names names;
  for (int layer = 1; layer <= scene.network().depth(); ++layer) {
    for (int unit = 0; unit < scene.network().width(layer) && values.size() < maxRows; ++unit) {
      const Numbers own = unitInOwnUnits(scene.problem, scene.network(), layer, unit);
      for (int input = 0; input < std::ssize(own) && values.size() < maxRows; ++input) {
        layers.push_back(layer);
        units.push_back(unit + 1);
        inputs.push_back(input);
        values.push_back(own[input]);
        names.push_back(weightName(scene.problem, {layer, unit + 1, input}));
      }
    }
  }
  return {"weights",
          "Weights, in the data's own units",
          {{"layer", "Layer", std::move(layers)},
           {"unit", "Unit", std::move(units)},
           {"input", "Input (0 is the bias)", std::move(inputs)},
           {"name", "Meaning", std::move(names)},
           {"value", "Value", std::move(values)}},
          neural::parameterCount(scene.problem.widths)};
}

ResultTable predictionsTable(const Scene& scene, std::size_t maxRows) {
  const auto& problem = scene.problem;
  Numbers rows, numbers, predictedNumbers;
  Names parts, classes, predictedClasses;
  std::size_t total = 0;
  for (const Part part : {kHeldOut, kValidation, kTraining}) {
    const auto predictions = scene.training.assessment().predictions(part);
    total += predictions.size();
    for (std::size_t i = 0; i < predictions.size() && rows.size() < maxRows; ++i) {
      const auto example = problem.examples.parts[part][i];
      rows.push_back(problem.rows[example] + 1);
      parts.emplace_back(partName(part));
      if (problem.classifies()) {
        classes.push_back(problem.classes[problem.examples.targets[example]]);
        predictedClasses.push_back(problem.classes[predictions[i]]);
      } else {
        numbers.push_back(problem.label->number(problem.rows[example]));
        predictedNumbers.push_back(problem.targetScaling.undo(predictions[i]));
      }
    }
  }
  using Cells = decltype(ResultColumn::values);
  const auto cells = [&](Names& words, Numbers& values) {
    return problem.classifies() ? Cells(std::move(words)) : Cells(std::move(values));
  };
  return {"predictions",
          "Predictions",
          {{"row", "Row", std::move(rows)},
           {"part", "Part", std::move(parts)},
           {"actual", "True", cells(classes, numbers)},
           {"predicted", "Predicted", cells(predictedClasses, predictedNumbers)}},
          total};
}

ResultTable drawingTable(const Problem& problem, const Reading& reading) {
  ResultTable table{"drawing", "Your drawing"};
  if (problem.classifies()) {
    table.columns = {{"class", "Class", problem.classes},
                     {"probability", "Probability", reading.outputs}};
  } else {
    table.columns = {{"predicted", "Predicted", reading.outputs}};
  }
  return table;
}

}  // namespace

const char* partName(Part part) { return std::array{"training", "validation", "held-out"}[part]; }

std::string unitName(const Problem& problem, int layer, int unit) {
  if (layer == 0) return problem.features[unit]->name;
  if (layer + 1 < std::ssize(problem.widths)) {
    return "unit " + formatCount(unit + 1) + " of layer " + formatCount(layer);
  }
  return problem.classifies() ? problem.classes[unit] : problem.label->name;
}

Confusion confusionOf(const Scene& scene) {
  const auto& problem = scene.problem;
  const auto& examples = problem.examples.parts[problem.judged()];
  const auto predictions = scene.training.assessment().predictions(problem.judged());
  Confusion confusion(problem.classes, problem.classes);
  for (std::size_t i = 0; i < predictions.size(); ++i) {
    confusion.add(problem.examples.targets[examples[i]], predictions[i]);
  }
  return confusion;
}

std::string confusionTitle(const Scene& scene) {
  return "Confusion on " + std::string(partName(scene.problem.judged())) + " rows";
}

std::vector<ResultTable> tablesOf(const Scene& scene, std::size_t maxRows) {
  std::vector<ResultTable> tables;
  if (scene.blownUp()) return tables;
  if (const auto reading = readDrawing(scene)) {
    tables.push_back(drawingTable(scene.problem, *reading));
  }
  if (scene.problem.classifies()) tables.push_back(confusionOf(scene).table(confusionTitle(scene)));
  tables.push_back(predictionsTable(scene, maxRows));
  tables.push_back(weightsTable(scene, maxRows));
  return tables;
}

}  // namespace converge::neural_network

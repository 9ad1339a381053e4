#include "lab/data_parameters.h"

#include <utility>

namespace converge {

Parameter datasetParameter(std::vector<Option> options, std::vector<Condition> shownWhen) {
  const auto first = options.front().id;
  options.push_back({.id = kOwnData, .label = "Your data"});
  return {.key = kDatasetKey,
          .label = "Data",
          .help = "A built-in data set, or a file of your own.",
          .type = ParameterType::Choice,
          .initial = first,
          .options = std::move(options),
          .shownWhen = std::move(shownWhen)};
}

Parameter excludeParameter() {
  return {.key = kExcludeKey,
          .label = "Rows left out",
          .help = "Row numbers, counted from 1 below the header.",
          .type = ParameterType::Numbers,
          .initial = Numbers{},
          .min = 1,
          .max = 1e9,
          .placement = Placement::Hidden,
          .tiedToData = true};
}

}  // namespace converge

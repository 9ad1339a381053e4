#include "labs/shared/law_choice.h"

#include <utility>

#include "lab/columns.h"
#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/shared/column_kinds.h"
#include "numerics/statistics/moments.h"

namespace converge::probability {
namespace {

constexpr double kLargest = 1e6;

enum class Kind { Place, Size, Count, Chance };

struct LawNumber {
  const char* key;
  const char* label;
  const char* symbol;
  const char* help;
  Kind kind;
  double initial;
  std::vector<Value> laws;
};

std::vector<LawNumber> lawNumbers() {
  using enum Kind;
  return {
      {"trials", "Trials", "N", "How many independent trials are made.", Count, 20, {"binomial"}},
      {"p", "Chance of success", "p", "In one trial.", Chance, 0.3, {"bernoulli", "binomial"}},
      {"lambda", "Mean count", "λ", "It is the variance too.", Size, 4, {"poisson"}},
      {"from", "From", "", "The least value.", Place, 0, {"uniform"}},
      {"to", "To", "", "The greatest value.", Place, 1, {"uniform"}},
      {"rate", "Rate", "λ", "The mean is 1/λ.", Size, 1, {"exponential"}},
      {"mu", "Centre", "μ", "Where the peak is.", Place, 0, {"normal", "laplace", "cauchy"}},
      {"sigma", "Deviation", "σ", "The square root of the variance.", Size, 1, {"normal"}},
      {"scale",
       "Scale",
       "",
       "Laplace's σ is √2 times this. For Cauchy it is the half width at half height.",
       Size,
       1,
       {"laplace", "cauchy"}},
      {"df",
       "Degrees of freedom",
       "ν",
       "How many squared normals are added up; for F, in the numerator.",
       Count,
       5,
       {"chi-squared", "t", "f"}},
      {"df_2",
       "Denominator's degrees",
       "ν₂",
       "How many squared normals are added up in the denominator.",
       Count,
       10,
       {"f"}}};
}

Parameter parameterOf(const LawNumber& number, std::vector<Condition> shownWhen) {
  shownWhen.push_back({kLawKey, number.laws});
  Parameter parameter{.key = number.key,
                      .label = number.label,
                      .symbol = number.symbol,
                      .help = number.help,
                      .initial = number.initial,
                      .max = number.kind == Kind::Chance ? 1 : kLargest,
                      .shownWhen = std::move(shownWhen)};
  if (number.kind == Kind::Place) parameter.min = -kLargest;
  if (number.kind == Kind::Size) parameter.min = parameter.logFrom = 1 / kLargest;
  if (number.kind == Kind::Count) {
    parameter.type = ParameterType::Integer;
    parameter.min = parameter.logFrom = 1;
  }
  return parameter;
}

const Column& chosenColumn(const Table& table, const std::string& name, Notices& notices) {
  if (!name.empty()) return numericColumn(table, name);
  Notices skipped;
  const auto open = measuredColumns(table, skipped);
  if (open.empty()) throw InputError("Choose a column of numbers for the values.");
  if (table.columns.size() > 1) {
    notices.push_back({"columns-guessed", "The values are those of " + quoted(open[0]->name) +
                                              ". Choose another column if that is not meant."});
  }
  return *open[0];
}

}  // namespace

void addLawParameters(std::vector<Parameter>& parameters, const LawChoice& choice) {
  std::vector<Option> options{{"bernoulli", "Bernoulli"},
                              {"binomial", "Binomial"},
                              {"poisson", "Poisson"},
                              {"uniform", "Uniform"},
                              {"exponential", "Exponential"},
                              {"normal", "Normal"},
                              {"laplace", "Laplace"},
                              {"cauchy", "Cauchy"},
                              {"chi-squared", "χ²"},
                              {"t", "Student's t"},
                              {"f", "F"}};
  for (auto& option : options) option.implies = choice.implies;
  options.insert(options.end(), choice.moreOptions.begin(), choice.moreOptions.end());
  parameters.push_back({.key = kLawKey,
                        .label = "Law",
                        .help = "The distribution of one value.",
                        .type = ParameterType::Choice,
                        .initial = choice.initial,
                        .options = std::move(options),
                        .shownWhen = choice.shownWhen});
  for (const auto& number : lawNumbers())
    parameters.push_back(parameterOf(number, choice.shownWhen));
}

SharedLaw chosenLaw(const Settings& settings) {
  const auto& law = settings.text(kLawKey);
  const auto of = [&](const char* key) { return settings.number(key); };
  if (law == "bernoulli") return binomialLaw(1, of("p"));
  if (law == "binomial") return binomialLaw(of("trials"), of("p"));
  if (law == "poisson") return poissonLaw(of("lambda"));
  if (law == "exponential") return exponentialLaw(of("rate"));
  if (law == "normal") return normalLaw(of("mu"), of("sigma"));
  if (law == "laplace") return laplaceLaw(of("mu"), of("scale"));
  if (law == "cauchy") return cauchyLaw(of("mu"), of("scale"));
  if (law == "chi-squared") return chiSquaredLaw(of("df"));
  if (law == "t") return studentLaw(of("df"));
  if (law == "f") return fisherLaw(of("df"), of("df_2"));
  if (of("to") - of("from") < 1 / kLargest) {
    throw InputError("A uniform law needs “To” above “From”, by 10⁻⁶ at least.");
  }
  return uniformLaw(of("from"), of("to"));
}

Parameter valuesParameter(std::vector<Condition> shownWhen) {
  return {.key = "x",
          .label = "Values",
          .help = "The column of measurements.",
          .type = ParameterType::Column,
          .initial = "",
          .shownWhen = std::move(shownWhen),
          .role = Role::X};
}

ColumnValues chosenValues(const Inputs& inputs, std::size_t least, std::size_t most) {
  ColumnValues chosen;
  auto& notices = chosen.remarks.notices;
  const auto& column = chosenColumn(*inputs.data, inputs.settings.text("x"), notices);
  chosen.rows = usableRows(*inputs.data, {&column}, inputs.settings, notices);
  if (chosen.rows.size() < least || chosen.rows.size() > most) {
    throw InputError("This takes from " + formatCount(least) + " to " + formatCount(most) +
                     " values, and " + quoted(column.name) + " has " +
                     formatCount(chosen.rows.size()) + ".");
  }
  noteUnusedCounts(*inputs.data, {&column}, notices);
  chosen.values = column.gather(chosen.rows);
  const auto summary = moments(chosen.values);
  if (summary.constant()) {
    throw InputError("Every value of " + quoted(column.name) + " is " +
                     formatNumber(summary.min, 6) + ", so it has no spread to study.");
  }
  if (!(summary.deviation > 1e-70 && summary.deviation < 1e70)) {
    throw InputError("The spread of " + quoted(column.name) +
                     " must lie between 10⁻⁷⁰ and 10⁷⁰. Give it in another unit.");
  }
  chosen.title = column.title();
  chosen.remarks.hints.push_back({.key = "x", .chosen = column.name});
  return chosen;
}

}  // namespace converge::probability

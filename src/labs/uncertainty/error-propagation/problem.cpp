#include "labs/uncertainty/error-propagation/problem.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <numbers>
#include <set>

#include "formula/names.h"
#include "formula/parser.h"
#include "lab/columns.h"
#include "lab/data_formulas.h"
#include "lab/data_parameters.h"
#include "lab/formulas.h"
#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/shared/error_columns.h"
#include "labs/uncertainty/error-propagation/typed_inputs.h"

namespace converge::propagation {
namespace {

// Runs work on a parameter's text, and says where in the text a refusal lies.
auto within(const char* key, const std::string& text, auto work, const char* advice = "") {
  try {
    return work();
  } catch (const formula::FormulaError& error) {
    refuseFormula(key, text, {error.what() + std::string(advice), error.place});
  }
}

Table simulatedPendulums(std::uint32_t seed) {
  constexpr double kLengthError = 0.002;
  constexpr double kPeriodError = 0.005;
  constexpr int kCount = 12;
  Random random(seed, 2);
  Numbers lengths;
  Numbers periods;
  for (int i = 1; i <= kCount; ++i) {
    const double length = 0.1 * i;
    lengths.push_back(length + kLengthError * random.normal());
    periods.push_back(2 * std::numbers::pi * std::sqrt(length / 9.81) +
                      kPeriodError * random.normal());
  }
  return {.columns = {{.name = "L", .cells = lengths},
                      {.name = "dL", .cells = Numbers(kCount, kLengthError)},
                      {.name = "T", .cells = periods},
                      {.name = "dT", .cells = Numbers(kCount, kPeriodError)}}};
}

std::string inQuotes(const std::string& name) {
  const auto fits = [](unsigned char letter) { return std::isalnum(letter) || letter == '_'; };
  const bool plain = std::ranges::all_of(name, fits) && std::isalpha(name.front());
  return plain && name != "pi" && !formula::needsBrackets(name) ? name : "`" + name + "`";
}

// "dV", or "(dV*0.001)" for errors in mV of a value in V.
std::string errorFormula(const Column& errors, const Column& values, Notices& notices) {
  const auto change = unitChange(errors, values, notices);
  if (!change) return inQuotes(errors.name);
  std::array<char, 32> factor{};
  std::snprintf(factor.data(), factor.size(), "%g", change->factor);
  const auto size = change->relative ? "*abs(" + inQuotes(values.name) + ")" : "";
  return "(" + inQuotes(errors.name) + "*" + factor.data() + size + ")";
}

// "L ± dL; T ± dT", for the columns in use whose errors the student has said nothing about.
std::string impliedErrors(const Table& table, const Definitions& definitions, Notices& notices) {
  ColumnList used;
  std::set<const Column*> measured;
  for (const auto& [name, arguments, body] : definitions) {
    for (const auto& node : body.nodes) {
      if (node.op == formula::Op::PlusMinus) {
        measured.insert(findColumn(table, body.operand(node, 0)));
      }
      const Column* column = findColumn(table, node);
      if (column != nullptr && !column->isText()) used.push_back(column);
    }
  }
  std::string text;
  for (const Column* column : used) {
    const auto errors = namedErrorsOf(table, *column);
    if (errors.size() != 1 || std::ranges::count(used, errors[0]) > 0) continue;
    if (!measured.insert(column).second) continue;
    text += (text.empty() ? "" : "; ") + inQuotes(column->name) + " ± " +
            errorFormula(*errors[0], *column, notices);
  }
  return text;
}

void refuseUnknownNames(const formula::Formula& body, const Table& table) {
  for (const auto& node : body.nodes) {
    if (node.op != formula::Op::Name || constantOf(node) || findColumn(table, node)) continue;
    throw InputError(quoted(node.text) + " has no value. Add it to the inputs, as in " + node.text +
                     " = 1.5 +- 0.1.");
  }
}

void noteUseOfNames(Problem& problem, const Definitions& typed, const formula::Readings& readings) {
  Names exact;
  for (const auto& node : problem.formula.formula.nodes) {
    if (node.op != formula::Op::Name || !readings.exactColumns().contains(node.text)) continue;
    if (std::ranges::count(exact, quoted(node.text)) == 0) exact.push_back(quoted(node.text));
  }
  if (!exact.empty()) {
    problem.notices.push_back(
        {"exact-inputs",
         "Taken as exact: " + formatList(exact) + ". Errors go in the inputs, as in " +
             (problem.rows.empty() ? "x = 1.5 +- 0.1." : "x +- 0.1, or x +- dx for a column dx."),
         problem.formula.readings.empty()});
  }
  Names unused;
  for (const auto& [name, arguments, body] : typed) {
    if (!name || body.root().op != formula::Op::PlusMinus) continue;
    if (std::ranges::count(problem.formula.readings, name->text, &formula::Reading::name) == 0) {
      unused.push_back(quoted(name->text));
    }
  }
  if (unused.empty()) return;
  problem.notices.push_back({"unused-inputs", "Not in the formula: " + formatList(unused) + "."});
}

// "1.5 ± 0.1*10^-3" and "30 ± 1*pi/180" are often meant with brackets round both numbers.
void noteFactorsOfErrors(const Definitions& typed, Notices& notices) {
  for (const auto& [name, arguments, body] : typed) {
    if (!name || body.root().op != formula::Op::PlusMinus) continue;
    const auto hasFactor = [&](std::size_t operand) {
      const auto text = body.textAt(body.operand(body.root(), operand).place);
      return text.find("10^") != text.npos || text.find("180") != text.npos;
    };
    const auto error = body.operand(body.root(), 1).op;
    if (error != formula::Op::Multiply && error != formula::Op::Divide) continue;
    if (hasFactor(0) || !hasFactor(1)) continue;
    notices.push_back({"factor-of-error",
                       "In " + quoted(name->text) +
                           ", the factor applies to the error alone. If it is meant for the value "
                           "too, use brackets, as in (1.5 +- 0.1)*10^-3 or (30 +- 1)*pi/180.",
                       true});
  }
}

// Beyond a full turn, an angle that is not a product such as ω·t was most likely meant in degrees.
void noteDegrees(const formula::Formula& body, const formula::RowFormula& evaluated,
                 Problem& problem) {
  using formula::Op;
  constexpr std::size_t kMostRowsSearched = 100;
  // How many measured factors each node has.
  std::vector<int> factors;
  for (const auto& node : body.nodes) {
    const auto of = [&](std::size_t i) { return i < node.arity ? factors[node.operands[i]] : 0; };
    const bool multiplies = node.op == Op::Multiply || node.op == Op::Divide;
    const bool measured = node.op == Op::Name && !constantOf(node);
    factors.push_back(measured ? 1 : multiplies ? of(0) + of(1) : std::max(of(0), of(1)));
    if ((node.op != Op::Sin && node.op != Op::Cos && node.op != Op::Tan) || of(0) > 1) continue;
    for (std::size_t row = 0; row < std::min(problem.table.rows(), kMostRowsSearched); ++row) {
      const double angle = evaluated.nodeValues(row)[node.operands[0]];
      if (!(std::abs(angle) > 2 * std::numbers::pi + 0.1)) continue;
      problem.notices.push_back({"angle-in-radians",
                                 "The angle " + quoted(body.textAt(body.operand(node, 0).place)) +
                                     " is " + formatNumber(angle) +
                                     ", and is read in radians. If it is in degrees, this result "
                                     "is wrong: multiply it by pi/180.",
                                 true});
      return;
    }
  }
}

void correlate(Problem& problem, const std::string& text) {
  const auto& readings = problem.formula.readings;
  auto matrix = within(
      "correlations", text, [&] { return correlationsOf(text, readings); },
      " Write, for instance, corr(a, b) = 0.5.");
  problem.correlated = std::ranges::count(matrix, 0) + readings.size() < matrix.size();
  problem.errors = CorrelatedErrors::withCorrelations(readings.size(), std::move(matrix));
  if (problem.errors) return;
  throw InputError(
      "These correlations contradict each other: if a goes closely with b, and b with c, then a "
      "must go with c too. Pairs that are not given count as 0.");
}

std::string resultName(const formula::Definition& result, const Table& table) {
  if (result.name) return result.name->text;
  if (result.body.root().op == formula::Op::Name) return result.body.root().text;
  return table.find("f") == nullptr ? "f" : "result";
}

std::string joined(const Names& parts) {
  std::string text;
  for (const auto& part : parts) text += (text.empty() || part.empty() ? "" : "; ") + part;
  return text;
}

// The three texts that say how the result is computed, in the order in which they apply.
struct Recipe {
  explicit Recipe(const Inputs& given)
      : computedText(given.data ? given.settings.text(kComputedKey) : ""),
        inputText(withPlusMinus(given.settings.text("inputs"))),
        formulaText(given.settings.text("formula")),
        computed(columnDefinitions(computedText)),
        inputs(within("inputs", inputText, [&] { return inputDefinitions(inputText); })),
        result(formula::parseDefinitions(formulaText).front()) {}

  std::string computedText, inputText, formulaText;
  Definitions computed, inputs;
  formula::Definition result;
};

// Computed columns are worked out again, to trace their errors back to the readings.
// Returns the errors that were found by their names.
std::string addData(Problem& problem, const Inputs& given, const Recipe& recipe,
                    formula::Readings& readings) {
  const Table data = given.data ? *given.data : simulatedPendulums(given.seed);
  problem.rows = usableRows(data, {}, given.settings, problem.notices);
  if (problem.rows.empty()) throw InputError("Every row of the data is left out.");
  problem.table = withoutComputedColumns(data, recipe.computed);
  Definitions all = recipe.computed;
  all.insert(all.end(), recipe.inputs.begin(), recipe.inputs.end());
  all.push_back(recipe.result);
  try {
    auto implied = impliedErrors(problem.table, all, problem.notices);
    addComputedColumns(problem.table, columnDefinitions(implied), readings);
    addComputedColumns(problem.table, recipe.computed, readings);
    if (!implied.empty()) {
      problem.notices.push_back({"errors-found", "Errors from the data: " + implied + "."});
    }
    return implied;
  } catch (const formula::FormulaError& error) {
    throw InputError(error.what());
  }
}

void addResult(Problem& problem, const Recipe& recipe, formula::Readings& readings) {
  Table& table = problem.table;
  const bool hasData = !problem.rows.empty();
  within("inputs", recipe.inputText, [&] {
    for (const auto& input : recipe.inputs) {
      if (!hasData) refuseUnknownNames(input.body, table);
      addComputedColumns(table, {input}, readings);
    }
  });
  const auto link = [&] {
    if (!hasData) refuseUnknownNames(recipe.result.body, table);
    const formula::RowFormula checked(recipe.result.body, table);
    noteDegrees(recipe.result.body, checked, problem);
    problem.formula = readings.link(recipe.result, table);
  };
  within("formula", recipe.formulaText, link,
         hasData ? " Type a formula in the data's columns. Inputs can name them and give their "
                   "errors, as in L=column1+-column2."
                 : "");
  problem.name = resultName(recipe.result, table);
  if (const auto remark = remarkOnLog(recipe.result.body); !remark.empty()) {
    problem.notices.push_back({"natural-log", "In the formula, " + remark});
  }
}

}  // namespace

Problem::Problem(const Inputs& inputs) {
  const Recipe recipe(inputs);
  formula::Readings readings;
  std::string implied;
  if (inputs.settings.text(kDatasetKey) == kTypedValues) {
    table.columns.push_back({.cells = Numbers(1)});
  } else {
    implied = addData(*this, inputs, recipe, readings);
  }
  addResult(*this, recipe, readings);
  noteUseOfNames(*this, recipe.inputs, readings);
  noteFactorsOfErrors(recipe.inputs, notices);
  correlate(*this, inputs.settings.text("correlations"));

  if (inputs.data && inputs.data->find(errorName(name)) && recipe.result.body.nodes.size() == 1) {
    notices.push_back({"is-a-column", quoted(name) + " and " + quoted(errorName(name)) +
                                          " are columns of your data, for any lab to use."});
  }
  // Computed columns know no correlations between readings.
  if (!inputs.data || correlated || table.find(name) != nullptr || formula.readings.empty()) return;
  const auto& body = recipe.result.body;
  const auto definition = inQuotes(name) + " = " + body.textAt(body.root().place);
  asColumn = {{kComputedKey, joined({implied, recipe.computedText, recipe.inputText, definition})},
              {"inputs", ""},
              {"formula", inQuotes(name)}};
}

}  // namespace converge::propagation

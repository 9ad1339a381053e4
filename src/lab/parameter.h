#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace converge {

using Numbers = std::vector<double>;
using Names = std::vector<std::string>;

// A parameter's value. Its constructors let declarations write 3, 0.5, true or "metropolis".
struct Value {
  std::variant<double, bool, std::string, Numbers, Names> held;

  Value(double number = 0) : held(number) {}
  Value(int number) : held(static_cast<double>(number)) {}
  Value(bool flag) : held(flag) {}
  Value(const char* text) : held(std::string(text)) {}
  Value(std::string text) : held(std::move(text)) {}
  Value(Numbers numbers) : held(std::move(numbers)) {}
  Value(Names names) : held(std::move(names)) {}

  bool operator==(const Value&) const = default;
};

using Values = std::map<std::string, Value, std::less<>>;

enum class ParameterType {
  Real,     // a number from min to max
  Integer,  // a whole number from min to max
  Boolean,
  Choice,   // the id of one option
  Choices,  // Names: the ids of any options
  Point,    // Numbers, each from min to max; empty leaves the place to the lab
  Numbers,  // Numbers, each from min to max
  Text,
  Texts,    // Names
  Column,   // a column's name; empty leaves the choice to the lab
  Columns,  // Names of columns; empty leaves the choice to the lab
  Formula,  // a text in the expression language; see FormulaKind
  Matrix,   // a text, "2,1;1,3", with from min to max rows and columns; see typed_matrix.h
};

enum class FormulaKind {
  Function,   // of any variables: `typedFunction` makes it callable
  Model,      // with free parameters; see typed_model.h
  Condition,  // on the rows of the data
  Columns,    // definitions of new columns
};

enum class Effect {
  Live,     // the run goes on with the new value
  Restart,  // the run starts again
  View,     // only the figures change
};

enum class Placement { First, More, Hidden };

// What a column is to a lab. The data panel carries a student's roles from lab to lab.
enum class Role { None, Features, X, Y, ErrorBar, Label, Source, Target, Weight };

struct Option {
  std::string id;
  std::string label;
  // Set with this option, unless given in the same change: a start and a rate for an objective.
  Values implies;
};

// Holds while the parameter `key` is shown and has one of the values.
struct Condition {
  std::string key;
  std::vector<Value> anyOf;
};

struct Parameter {
  std::string key;
  std::string label;
  std::string symbol;
  std::string help;
  std::string unit;
  ParameterType type = ParameterType::Real;
  Value initial;
  double min = 0;
  double max = 0;
  // A logarithmic slider starts at logFrom, with a stop for min before it where min is lower.
  double logFrom = 0;
  std::vector<Option> options;
  Effect effect = Effect::Restart;
  Placement placement = Placement::First;
  // All must hold for the parameter to be shown. Each names an earlier parameter.
  std::vector<Condition> shownWhen;
  Role role = Role::None;
  // Goes back to its initial value when the data changes, as columns do without saying so.
  bool tiedToData = false;
  FormulaKind formulaKind = FormulaKind::Function;
  // What a value brings with it, as an option does, when it changes or comes to be shown.
  std::function<Values(const Value&)> implies;

  const Option* option(std::string_view id) const;
  // Throws an InputError that names the broken constraint.
  void check(const Value& value) const;
};

}  // namespace converge

#include "formula/readings.h"

#include <algorithm>
#include <utility>

#include "formula/names.h"
#include "formula/row_formula.h"

namespace converge::formula {
namespace {

enum class Use : std::uint8_t { AsText, WithoutErrors, WithErrors };

Use useOfOperands(const Formula& body, const Node& node, Use own, const Table& table) {
  const auto holdsText = [&](std::size_t which) {
    const Column* column = findColumn(table, body.operand(node, which));
    return column != nullptr && column->isText();
  };
  if ((node.op == Op::Equal || node.op == Op::NotEqual) && (holdsText(0) || holdsText(1))) {
    return Use::AsText;
  }
  return node.op == Op::PlusMinus || node.op == Op::Missing ? Use::WithoutErrors : own;
}

std::vector<Use> usesOf(const Formula& body, const Table& table) {
  std::vector<Use> uses(body.nodes.size(), Use::WithErrors);
  for (auto k = uses.size(); k-- > 0;) {
    const Node& node = body.nodes[k];
    const Use use = useOfOperands(body, node, uses[k], table);
    for (std::size_t i = 0; i < node.arity; ++i) uses[node.operands[i]] = use;
  }
  return uses;
}

// A later column must not take over the name.
void fixMeaning(Node& name, const Column* column) {
  if (column != nullptr) {
    name.text = column->name;
    name.quoting = Quoting::Backticks;
  } else if (const auto constant = constantOf(name)) {
    name.op = Op::Number;
    name.number = *constant;
  }
}

// Whether each node is the root or goes into it.
std::vector<bool> partsOf(const Formula& formula, std::uint32_t root) {
  std::vector<bool> isPart(root + 1);
  isPart[root] = true;
  for (auto k = isPart.size(); k-- > 0;) {
    const Node& node = formula.nodes[k];
    for (std::size_t i = 0; isPart[k] && i < node.arity; ++i) isPart[node.operands[i]] = true;
  }
  return isPart;
}

bool isPlainNumber(const Formula& formula, std::uint32_t root) {
  const auto isPart = partsOf(formula, root);
  for (std::size_t k = 0; k < isPart.size(); ++k) {
    const Op op = formula.nodes[k].op;
    if (isPart[k] && (op == Op::Name || op == Op::PlusMinus)) return false;
  }
  return true;
}

}  // namespace

LinkedFormula Readings::link(const Definition& definition, const Table& table) {
  const Formula& body = definition.body;
  if (!all_.source.ends_with(body.source)) all_.source += body.source;
  const auto offset = all_.source.size() - body.source.size();
  const auto uses = usesOf(body, table);
  // The node of all_ that stands for each of the body's.
  std::vector<std::uint32_t> moved;
  for (std::size_t k = 0; k < uses.size(); ++k) {
    const Node& typed = body.nodes[k];
    const Column* column = uses[k] == Use::AsText ? nullptr : findColumn(table, typed);
    Node& node = all_.nodes.emplace_back(typed);
    node.place = {typed.place.begin + offset, typed.place.end + offset};
    for (std::size_t i = 0; i < node.arity; ++i) node.operands[i] = moved[node.operands[i]];
    if (uses[k] != Use::AsText) fixMeaning(node, column);

    auto index = static_cast<std::uint32_t>(all_.nodes.size() - 1);
    if (uses[k] == Use::WithErrors && column != nullptr) index = use(*column, index);
    if (uses[k] == Use::WithErrors && typed.op == Op::PlusMinus) {
      index = measure(definition, typed, index, table);
    }
    moved.push_back(index);
  }
  auto linked = formulaFor(moved.back());
  if (definition.name && !linked.readings.empty()) links_[definition.name->text] = {moved.back()};
  return linked;
}

std::uint32_t Readings::use(const Column& column, std::uint32_t name) {
  if (const auto link = links_.find(column.name); link != links_.end()) return link->second.node;
  if (!column.isText()) exact_.insert(column.name);
  return name;
}

std::uint32_t Readings::measure(const Definition& definition, const Node& typed, std::uint32_t node,
                                const Table& table) {
  const Formula& body = definition.body;
  const Node& value = body.operand(typed, 0);
  const Column* column = findColumn(table, value);
  if (isPlainNumber(all_, all_.nodes[node].operands[0])) {
    const bool named =
        definition.name && std::ranges::count(body.nodes, Op::PlusMinus, &Node::op) == 1;
    readings_.push_back({named ? definition.name->text : body.textAt(typed.place), node, true});
    return node;
  }
  // The error of 2x could not be traced back to x.
  if (value.op != Op::Name) {
    throw FormulaError("“±” follows one column or one number. Write 2*(x ± dx), not 2*x ± 2*dx.",
                       value.place);
  }
  // Evaluating the formula says what is wrong with the name.
  if (column == nullptr) return node;

  const auto error = body.textAt(body.operand(typed, 1).place) + typed.text;
  if (const auto link = links_.find(column->name); link != links_.end()) {
    if (link->second.error == error) return link->second.node;
    throw FormulaError(cite(column->name) + " has its errors already. Write the name alone.",
                       typed.place);
  }
  if (exact_.contains(column->name)) {
    throw FormulaError(cite(column->name) + " is used before it is given this error. Put “" +
                           body.textAt(typed.place) + ";” first.",
                       typed.place);
  }
  links_[column->name] = {node, error};
  const bool renamed = definition.name && &typed == &body.root();
  readings_.push_back({renamed ? definition.name->text : column->name, node});
  return node;
}

LinkedFormula Readings::formulaFor(std::uint32_t root) const {
  const auto isPart = partsOf(all_, root);
  LinkedFormula linked{{all_.source}};
  std::vector<std::uint32_t> moved(isPart.size());
  for (std::size_t k = 0; k < isPart.size(); ++k) {
    if (!isPart[k]) continue;
    moved[k] = linked.formula.nodes.size();
    Node& node = linked.formula.nodes.emplace_back(all_.nodes[k]);
    for (std::size_t i = 0; i < node.arity; ++i) node.operands[i] = moved[node.operands[i]];
  }
  for (Reading reading : readings_) {
    if (reading.node > root || !isPart[reading.node]) continue;
    reading.node = moved[reading.node];
    linked.readings.push_back(std::move(reading));
  }
  return linked;
}

}  // namespace converge::formula

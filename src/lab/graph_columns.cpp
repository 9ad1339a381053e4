#include "lab/graph_columns.h"

#include <algorithm>
#include <cctype>
#include <cmath>

#include "lab/input_error.h"
#include "lab/wording.h"

namespace converge {
namespace {

using Words = std::initializer_list<std::string_view>;

constexpr Words kSourceWords = {"source", "src", "from", "origin", "sender", "citing"};
constexpr Words kTargetWords = {"target", "dst", "to", "destination", "dest", "recipient", "cited"};

// "FromNodeId" and "from_node_id" both give from, node, id.
Names wordsOf(const std::string& name) {
  Names words(1);
  bool afterLowerCase = false;
  for (const unsigned char letter : name) {
    if (!std::isalpha(letter) || (afterLowerCase && std::isupper(letter))) words.emplace_back();
    if (std::isalpha(letter)) words.back() += static_cast<char>(std::tolower(letter));
    afterLowerCase = std::islower(letter) != 0;
  }
  std::erase(words, "");
  return words;
}

// Of the columns with one of the words in their name, the one with the fewest other words.
const Column* columnCalled(const Table& table, Words wanted, const Column* taken) {
  const Column* best = nullptr;
  std::size_t fewest = SIZE_MAX;
  for (const auto& column : table.columns) {
    const auto words = wordsOf(column.name);
    const bool called = std::ranges::find_first_of(words, wanted) != words.end();
    if (!called || &column == taken || words.size() >= fewest) continue;
    best = &column;
    fewest = words.size();
  }
  return best;
}

// A reader calls the columns of a file without a header "column 1", "column 2" …
bool isUnnamed(const Column& column) { return wordsOf(column.name) == Names{"column"}; }

// The middle of "A -> B".
bool holdsArrows(const Column& column) {
  const auto* texts = std::get_if<TextCells>(&column.cells);
  return texts != nullptr && std::ranges::all_of(texts->levels, [](const std::string& text) {
           return text == "→" || text.find_first_not_of("-=>") == std::string::npos;
         });
}

// The row numbers that pandas and R save before the data.
bool startsWithIndex(const Table& table) {
  if (table.columns.size() < 3) return false;
  const Column& first = table.columns[0];
  const auto words = wordsOf(first.name);
  const bool calledSo = words == Names{"id"} || words == Names{"index"} ||
                        words == Names{"unnamed"} || words == Names{"rownames"} ||
                        (isUnnamed(first) && !isUnnamed(table.columns[1]));
  if (!calledSo || first.isText()) return false;
  for (std::size_t row = 1; row < first.size(); ++row) {
    if (!(first.number(row) > first.number(row - 1))) return false;
  }
  return true;
}

const Column* firstFreeColumn(const Table& table, const GraphColumns& taken) {
  for (std::size_t i = startsWithIndex(table) ? 1 : 0; i < table.columns.size(); ++i) {
    const Column* column = &table.columns[i];
    if (holdsArrows(*column)) continue;
    if (column != taken.source && column != taken.target && column != taken.weight) return column;
  }
  refuseAsGraph("it has too few columns");
}

template <class Test>
bool everyCell(const ColumnList& columns, Test test, std::size_t firstRow = 0) {
  return std::ranges::all_of(columns, [&](const Column* column) {
    for (std::size_t row = firstRow; row < column->size(); ++row) {
      if (!test(column->isMissing(row) ? 0 : column->number(row))) return false;
    }
    return true;
  });
}

// Two or three rows may well be as many links, so a small matrix must look more like one.
bool looksLikeMatrix(const MatrixColumns& matrix) {
  const auto everyEntry = [&](auto test) {
    return everyCell(matrix.entries, test, matrix.firstRow);
  };
  const std::size_t size = matrix.entries.size();
  if (size >= 4 && !everyEntry([](double entry) { return entry != 0; })) return true;
  if (everyEntry([](double entry) { return entry >= 0 && entry <= 1; })) return true;
  for (std::size_t i = 0; i < size; ++i) {
    if (std::abs(matrix.entries[i]->number(matrix.firstRow + i)) > 0) return false;
  }
  return size >= 3;
}

bool firstRowCounts(const Table& table) {
  const double first = table.columns[0].number(0);
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    if (table.columns[i].number(0) != first + static_cast<double>(i)) return false;
  }
  return table.columns.size() >= 3 && (first == 0 || first == 1);
}

std::optional<MatrixColumns> matrixColumns(const Table& table) {
  if (table.rows() < 2 || table.image) return std::nullopt;
  MatrixColumns matrix;
  if (table.rows() == table.columns.size() + 1 && firstRowCounts(table)) matrix.firstRow = 1;
  const std::size_t size = table.rows() - matrix.firstRow;
  const bool labelled = table.columns.size() == size + 1;
  if (!labelled && table.columns.size() != size) return std::nullopt;
  if (labelled) matrix.labels = &table.columns.front();
  bool namesAgree = labelled;
  for (std::size_t i = 0; i < size; ++i) {
    const Column& column = table.columns[labelled ? i + 1 : i];
    if (column.isText()) return std::nullopt;
    matrix.entries.push_back(&column);
    namesAgree = namesAgree && matrix.labels->text(i) == column.name;
  }
  if (namesAgree) return matrix;
  if (!looksLikeMatrix(matrix)) return std::nullopt;
  if (!labelled) return matrix;
  if (startsWithIndex(table)) return MatrixColumns{.entries = std::move(matrix.entries)};
  if (!matrix.labels->isText()) return std::nullopt;
  throw InputError(
      "This looks like an adjacency matrix, but its rows and columns do not have the same names "
      "in the same order. If it is a list of links, choose its source and target columns.");
}

void describeMatrix(const MatrixColumns& matrix, Notices& notices) {
  const auto size = formatCount(matrix.entries.size());
  notices.push_back(
      {"adjacency-matrix",
       "Read as a " + size + " × " + size +
           " adjacency matrix: an entry in row i and column j is a link from j to i. If the rows "
           "are links instead, choose the source and target columns."});
  const auto isBinary = [](double entry) { return entry == 0 || entry == 1; };
  if (!matrix.weighted && !everyCell(matrix.entries, isBinary, matrix.firstRow)) {
    notices.push_back({"weights-ignored",
                       "Every entry above 0 counts as one link. To use the entries as weights, "
                       "turn on “Matrix holds weights”."});
  }
}

void describeLinks(const Table& table, const GraphColumns& columns, Notices& notices) {
  if (columns.guessed) {
    notices.push_back({"link-columns", "Links are read from " + quoted(columns.source->name) +
                                           " to " + quoted(columns.target->name) + "."});
  }
  const Column* unused =
      columnCalled(table, {"weight", "weights", "count", "value"}, columns.weight);
  if (columns.weight != nullptr || unused == nullptr || unused->isText() ||
      unused == columns.source || unused == columns.target ||
      everyCell({unused}, [](double weight) { return weight == 1; })) {
    return;
  }
  notices.push_back({"weights-ignored", "All links count alike. To weigh them, choose " +
                                            quoted(unused->name) + " as the weight column."});
}

const Column* chosenColumn(const Table& table, const std::string& name) {
  return name.empty() ? nullptr : &namedColumn(table, name);
}

Parameter columnParameter(const char* key, const char* label, const char* help, Role role) {
  return {.key = key,
          .label = label,
          .help = help,
          .type = ParameterType::Column,
          .initial = "",
          .placement = Placement::More,
          .role = role};
}

}  // namespace

std::vector<Parameter> graphParameters(const std::vector<Condition>& shownWhen) {
  std::vector<Parameter> parameters = {
      columnParameter(kSourceKey, "Links from", "The column that names where each link starts.",
                      Role::Source),
      columnParameter(kTargetKey, "Links to", "The column that names where each link ends.",
                      Role::Target),
      columnParameter(kWeightKey, "Link weights",
                      "A column of weights, which add up where a link is repeated. Without one, "
                      "all links count alike and repeats count once.",
                      Role::Weight),
      {.key = kMatrixWeightsKey,
       .label = "Matrix holds weights",
       .help = "Takes the entries of an adjacency matrix as the weights of its links.",
       .type = ParameterType::Boolean,
       .initial = false,
       .placement = Placement::More,
       .tiedToData = true}};
  for (auto& parameter : parameters) parameter.shownWhen = shownWhen;
  parameters.insert(parameters.begin(),
                    {.key = kDirectedKey,
                     .label = "Directed links",
                     .help = "When this is off, every link can be followed both ways.",
                     .type = ParameterType::Boolean,
                     .initial = true,
                     .tiedToData = true});
  return parameters;
}

std::string MatrixColumns::nodeName(std::uint32_t row) const {
  if (firstRow == 1) return entries[row - 1]->text(0);
  return isUnnamed(*entries.back()) ? std::to_string(row) : entries[row]->name;
}

std::vector<ControlHint> GraphColumns::hints() const {
  if (matrix) return {{.key = kWeightKey, .idle = true}};
  return {{.key = kSourceKey, .chosen = source->name},
          {.key = kTargetKey, .chosen = target->name},
          {.key = kMatrixWeightsKey, .idle = true}};
}

GraphColumns graphColumns(const Table& table, const Settings& settings, Notices& notices) {
  GraphColumns columns{.source = chosenColumn(table, settings.text(kSourceKey)),
                       .target = chosenColumn(table, settings.text(kTargetKey))};
  const bool chosen = columns.source != nullptr || columns.target != nullptr;
  // A lab that has no use for weights leaves out their two parameters.
  const bool takesWeights = settings.has(kWeightKey);
  if (takesWeights && !settings.text(kWeightKey).empty()) {
    columns.weight = &numericColumn(table, settings.text(kWeightKey));
  }
  if (columns.source == nullptr) columns.source = columnCalled(table, kSourceWords, columns.target);
  if (columns.target == nullptr) columns.target = columnCalled(table, kTargetWords, columns.source);
  columns.guessed = !chosen && (columns.source == nullptr || columns.target == nullptr);

  if (!chosen && columns.weight == nullptr) {
    // The nodes of a matrix may themselves be called "source" and "target".
    auto matrix = matrixColumns(table);
    if (matrix && (columns.guessed || matrix->labels != nullptr)) {
      matrix->weighted = takesWeights && settings.flag(kMatrixWeightsKey);
      describeMatrix(*matrix, notices);
      return {.matrix = std::move(matrix)};
    }
  }
  if (columns.source == nullptr) columns.source = firstFreeColumn(table, columns);
  if (columns.target == nullptr) columns.target = firstFreeColumn(table, columns);
  if (columns.source == columns.target) {
    throw InputError("The links cannot both start and end in the column " +
                     quoted(columns.source->name) + ".");
  }
  // Source, target, weight and time are the most that a bare list of numbered links has.
  if (columns.guessed && table.columns.size() > 4 && !columns.source->isText()) {
    refuseAsGraph("it has " + formatCount(table.columns.size(), "column") +
                  ", and their names do not say where links start and end");
  }
  describeLinks(table, columns, notices);
  return columns;
}

void refuseAsGraph(const std::string& reason) {
  throw InputError("This table does not look like a graph: " + reason +
                   ". A graph is a square adjacency matrix, or has a link in each row, with its "
                   "ends in two columns. Call them “source” and “target”, or choose them.");
}

}  // namespace converge

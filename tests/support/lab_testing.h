#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <limits>
#include <stdexcept>
#include <string>

#include "lab/input_error.h"
#include "lab/run.h"

namespace converge {

inline Column numberColumn(std::string name, Numbers values) {
  return {.name = std::move(name), .cells = std::move(values)};
}

// An empty text is a missing cell.
inline Column textColumn(std::string name, const Names& texts) {
  TextCells cells;
  for (const auto& text : texts) {
    const auto level = std::ranges::find(cells.levels, text);
    cells.codes.push_back(text.empty() ? -1 : level - cells.levels.begin());
    if (level == cells.levels.end() && !text.empty()) cells.levels.push_back(text);
  }
  return {.name = std::move(name), .cells = std::move(cells)};
}

inline SharedTable tableOf(std::vector<Column> columns) {
  return std::make_shared<const Table>(Table{.name = "test", .columns = std::move(columns)});
}

// A prepared run at step 0. With data, the lab works on it as on a student's file.
inline Run startRun(const LabDeclaration& lab, const Values& changes = {},
                    const SharedTable& data = nullptr, std::uint32_t seed = 1) {
  const Settings defaults(lab.parameters);
  Run run(lab, {(data ? withOwnData(lab, defaults) : defaults).with(changes), data, seed});
  run.advance(0);
  return run;
}

inline Run finishRun(const LabDeclaration& lab, const Values& changes = {},
                     const SharedTable& data = nullptr, std::uint32_t seed = 1) {
  auto run = startRun(lab, changes, data, seed);
  run.advance(std::numeric_limits<std::int64_t>::max());
  return run;
}

inline double metric(const Run& run, const std::string& key) {
  for (const auto& found : run.lab().report().metrics) {
    if (found.key == key) return found.value;
  }
  throw std::logic_error("No metric " + key);
}

template <class Cells = Numbers>
Cells tableColumn(const Run& run, const std::string& table, const std::string& column) {
  for (const auto& found : run.lab().tables(std::numeric_limits<std::size_t>::max())) {
    for (const auto& cells : found.columns) {
      if (found.key == table && cells.key == column) return std::get<Cells>(cells.values);
    }
  }
  throw std::logic_error("No column " + column + " in " + table);
}

inline Names noticeCodes(const Notices& notices) {
  Names codes;
  for (const auto& notice : notices) codes.push_back(notice.code);
  return codes;
}

inline Names noticeCodes(const Run& run) { return noticeCodes(run.lab().report().notices); }

inline auto refusesWith(const std::string& fragment) {
  return ::testing::ThrowsMessage<InputError>(::testing::HasSubstr(fragment));
}

}  // namespace converge

#include "labs/shared/unused_texts.h"

#include "lab/wording.h"

namespace converge {

void noteUnusedTexts(const Table& table, const Column* used, Notices& notices) {
  Names names;
  for (const auto& column : table.columns) {
    if (column.isText() && &column != used) names.push_back(quoted(column.name));
  }
  if (names.empty()) return;
  notices.push_back({"text-skipped", "Not used, as text: " + formatList(names) + "."});
}

}  // namespace converge

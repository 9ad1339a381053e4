#include "labs/catalogue.h"

#include <algorithm>

#include "lab/data_formulas.h"
#include "lab/input_error.h"
#include "lab/wording.h"

namespace converge {

// The labs that this module is linked with, ending in null. catalogue.cmake writes the list.
extern LabDeclaration (*const kLinkedLabs[])();

const std::vector<LabDeclaration>& catalogue() {
  static const std::vector<LabDeclaration> labs = [] {
    std::vector<LabDeclaration> declared;
    for (const auto* declare = kLinkedLabs; *declare != nullptr; ++declare) {
      declared.push_back(withDataFormulas((*declare)()));
    }
    return declared;
  }();
  return labs;
}

const LabDeclaration& findLab(std::string_view id) {
  const auto found = std::ranges::find(catalogue(), id, &LabDeclaration::id);
  if (found != catalogue().end()) return *found;
  Names ids;
  for (const auto& lab : catalogue()) ids.push_back(lab.id);
  throw InputError("There is no lab " + quoted(std::string(id)) + ". The labs are " +
                   formatList(ids, ids.size()) + ".");
}

}  // namespace converge

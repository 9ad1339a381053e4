#include "labs/catalogue.h"

#include <algorithm>

#include "lab/data_formulas.h"
#include "lab/input_error.h"
#include "lab/wording.h"

namespace converge {

#define LAB(declare) LabDeclaration declare();
#include "labs/catalogue.inc"
#undef LAB

const std::vector<LabDeclaration>& catalogue() {
  static const std::vector<LabDeclaration> labs = {
#define LAB(declare) withDataFormulas(declare()),
#include "labs/catalogue.inc"
#undef LAB
  };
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

#include "labs/probability/random-numbers/typed_law.h"

#include <array>
#include <cmath>

#include "lab/formulas.h"
#include "lab/input_error.h"
#include "lab/wording.h"
#include "numerics/probability/tabulated_law.h"

namespace converge::probability {
namespace {

void checkDensityAt(const formula::Function& function, double x, double value) {
  if (value >= 0 && std::isfinite(value)) return;
  const auto where = "At " + function.variables()[0] + " = " + formatNumber(x, 4) + ", ";
  const auto fault = function.fault(std::array{x});
  throw InputError(
      where +
      (fault ? fault->part + " " + fault->reason : "the density is " + formatNumber(value)) +
      ". A density is finite and not negative: change it or its range.");
}

}  // namespace

std::shared_ptr<const Law> typedLaw(const Settings& settings) {
  auto function = typedFunction(settings.text("density"));
  if (function.variables().size() != 1) {
    throw InputError("The density takes one variable, and this has " +
                     formatList(function.variables()) + ". Put numbers for the others.");
  }
  const auto& range = settings.numbers("range");
  if (range.size() != 2 || !(range[1] - range[0] > 1e-9 * std::abs(range[0]) + 1e-50)) {
    throw InputError("The range is two rising numbers, such as −6, 6.");
  }
  const auto shape = [function](double x) { return function.value(std::array{x}); };
  const auto checked = [&](double x) {
    const double value = shape(x);
    checkDensityAt(function, x, value);
    return value;
  };
  const TabulatedLaw coarse(checked, range[0], range[1], 12'289);
  auto law = std::make_shared<TabulatedLaw>(shape, range[0], range[1], 32'768);
  if (coarse.area() == 0 && law->area() == 0)
    throw InputError("The density is zero wherever it was tried. Change it or its range.");
  if (!(std::abs(coarse.area() / law->area() - 1) < 2e-4) || law->largestShare() > 0.005) {
    throw InputError(
        "The density has a pole, or a peak too narrow for its range, so it cannot be sampled "
        "faithfully. Narrow the range.");
  }
  return law;
}

}  // namespace converge::probability

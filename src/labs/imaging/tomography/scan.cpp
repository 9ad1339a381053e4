#include "labs/imaging/tomography/scan.h"

#include <algorithm>
#include <numbers>

#include "lab/data_parameters.h"
#include "labs/imaging/tomography/phantoms.h"
#include "labs/shared/picture_input.h"
#include "numerics/random/generator.h"

namespace converge::tomography {

Scan::Scan(const Inputs& inputs) {
  const Settings& settings = inputs.settings;
  const Index size = settings.integer("size");
  const Matrix picture = inputs.data ? greyPicture(*inputs.data, settings, size, notices)
                                     : phantom(settings.text(kDatasetKey), size);
  grid = {picture.rows(), picture.cols()};
  truth = picture.reshaped();
  const auto [darkest, brightest] = std::ranges::minmax(truth);
  if (const double largest = std::max(-darkest, brightest); largest > 0) unit = largest;
  truth /= unit;
  greys = darkest < brightest ? Interval{darkest / unit, brightest / unit}
                              : Interval{truth[0] - 1, truth[0] + 1};

  const int count = settings.integer("angles");
  const double arc = settings.number("arc") * std::numbers::pi / 180;
  for (int i = 0; i < count; ++i) angles.push_back(arc * i / count);
  x = imaging::rayMatrix(grid, angles);
  identity = imaging::identityPenalty(grid);
  roughness = imaging::roughnessPenalty(grid);

  Random random(inputs.seed, 0);
  noise.setZero(x.rows());
  for (Index ray = 0; ray < x.rows(); ++ray) {
    if (!imaging::SparseMatrix::InnerIterator(x, ray)) continue;
    noise[ray] = random.normal();
    ++rays;
  }
  exactReadings = x * truth;
  noise *= rayRms(exactReadings);
}

imaging::PenalisedSystem Scan::system(const Settings& settings) const {
  return {&x, settings.text("prior") == "smooth" ? &roughness : &identity,
          exactReadings + settings.number("noise") * noise, settings.number("lambda")};
}

}  // namespace converge::tomography

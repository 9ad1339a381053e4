#include "labs/linear-algebra/pca/simulated.h"

#include <array>
#include <cmath>
#include <numbers>
#include <utility>

#include "lab/data_parameters.h"
#include "lab/input_error.h"
#include "labs/shared/matrix_display.h"
#include "numerics/linear_algebra/eigen_iteration.h"
#include "numerics/random/generator.h"

namespace converge::pca {
namespace {

// The streams below this one start the components.
constexpr std::uint32_t kDataStream = 1'000'000;

Source sourceFrom(std::string name, std::vector<Column> columns) {
  return {std::make_shared<const Table>(Table{std::move(name), std::move(columns)})};
}

Column columnOf(std::string name, const Vector& values) {
  return {.name = std::move(name), .cells = entriesOf(values)};
}

// A tilted cloud whose sample variances are exactly 1 and the ratio.
Source cloud(double varianceRatio, Random& random) {
  constexpr Index kRows = 400;
  Matrix basis = Matrix::Ones(kRows, 3);
  for (double& entry : basis.reshaped().tail(2 * kRows)) entry = random.normal();
  for (Index j = 0; j < 3; ++j) orthonormalise(basis, j);
  const Vector along = std::sqrt(kRows - 1.0) * basis.col(1);
  const Vector across = std::sqrt((kRows - 1.0) * varianceRatio) * basis.col(2);
  const double cosine = std::cos(std::numbers::pi / 6);
  const double sine = std::sin(std::numbers::pi / 6);
  return sourceFrom("Simulated cloud", {columnOf("x", cosine * along - sine * across),
                                        columnOf("y", sine * along + cosine * across)});
}

// A spiral of three arms in a plane that lies askew in six dimensions.
Source spiral(Random& random) {
  constexpr Index kRows = 60'000;
  constexpr Index kColumns = 6;
  Matrix frame(kColumns, 0);
  resizeIterate(frame, 2, kDataStream);
  Matrix values(kRows, kColumns);
  TextCells arms{.levels = {"arm 1", "arm 2", "arm 3"}};
  for (auto row : values.rowwise()) {
    const auto arm = random.below(3);
    const double radius = 4 * std::sqrt(random.uniform());
    const double angle = 2 * std::numbers::pi * arm / 3 + 1.1 * radius;
    for (Index j = 0; j < kColumns; ++j) {
      row[j] = radius * (1.2 * std::cos(angle) * frame(j, 0) + std::sin(angle) * frame(j, 1)) +
               0.25 * random.normal();
    }
    arms.codes.push_back(static_cast<std::int32_t>(arm));
  }
  std::vector<Column> columns{{.name = "arm", .cells = std::move(arms)}};
  for (Index j = 0; j < kColumns; ++j) {
    columns.push_back(columnOf("x" + std::to_string(j + 1), values.col(j)));
  }
  return sourceFrom("Simulated spiral", std::move(columns));
}

constexpr std::array kRegions = {"west",       "centre",     "north-west", "north-east",
                                 "south-west", "south-east", "island"};

// An oval country with a bay in the east and an island in the bay. −1 at sea.
int regionAt(double east, double north) {
  if (std::hypot(east - 1.15, north) < 0.24) return 6;
  if (std::hypot(east / 1.6, north) > 1 || std::hypot((east - 1.1) / 1.7, north) < 0.55) return -1;
  if (east < -0.95) return 0;
  if (east < 0.3 && std::abs(north) < 0.35) return 1;
  return (north > 0 ? 2 : 4) + (east > 0 ? 1 : 0);
}

// The number of copies, 0, 1 or 2, of a variant that grows commoner in one direction.
Column marker(int index, const Source& people, Random& random) {
  // The first two rise most steeply, due east and due north. Since a component's largest loading
  // is positive, the map then comes out the right way round and not mirrored.
  const bool compass = index < 2;
  const double bearing = std::numbers::pi * (compass ? index / 2.0 : random.uniform(0, 2));
  const double steepness = compass ? 3 : 0.9;
  const double eastward = steepness * std::cos(bearing);
  const double northward = steepness * std::sin(bearing);
  const double level = random.uniform(-0.5, 0.5);
  std::vector<std::uint8_t> copies(people.east.size());
  for (std::size_t i = 0; i < copies.size(); ++i) {
    const double logOdds = level + eastward * people.east[i] + northward * people.north[i];
    const double frequency = 1 / (1 + std::exp(-logOdds));
    for (int parent = 0; parent < 2; ++parent) copies[i] += random.uniform() < frequency ? 1 : 0;
  }
  return {.name = "marker " + std::to_string(index + 1), .cells = std::move(copies)};
}

Source genotypes(Random& random) {
  constexpr std::size_t kPeople = 500;
  constexpr int kMarkers = 1500;
  Source people;
  TextCells regions{.levels = Names(kRegions.begin(), kRegions.end())};
  while (people.east.size() < kPeople) {
    const double east = random.uniform(-1.6, 1.6);
    const double north = random.uniform(-1, 1);
    const int region = regionAt(east, north);
    if (region < 0) continue;
    people.east.push_back(east);
    people.north.push_back(north);
    regions.codes.push_back(region);
  }
  std::vector<Column> columns{{.name = "region", .cells = std::move(regions)}};
  for (int index = 0; index < kMarkers; ++index) columns.push_back(marker(index, people, random));
  people.table = sourceFrom("Simulated genotypes", std::move(columns)).table;
  return people;
}

}  // namespace

Source sourceOf(const Inputs& inputs) {
  const auto& dataset = inputs.settings.text(kDatasetKey);
  Random random(inputs.seed, kDataStream);
  if (dataset == "cloud") return cloud(inputs.settings.number("variance_ratio"), random);
  if (dataset == "genotypes") return genotypes(random);
  if (dataset == "many-points") return spiral(random);
  if (!inputs.data) throw InputError("PCA needs data. Load a file, or choose a built-in data set.");
  return {inputs.data};
}

}  // namespace converge::pca

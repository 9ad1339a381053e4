#include "labs/imaging/low-rank/subject.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "lab/column_names.h"
#include "lab/data_parameters.h"
#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/imaging/low-rank/pictures.h"
#include "labs/shared/matrix_input.h"
#include "labs/shared/picture_input.h"
#include "labs/shared/picture_sheet.h"
#include "numerics/random/generator.h"

namespace converge::lowrank {
namespace {

constexpr Index kMostShortSide = 1024;
// A picture with more pixels than this is reduced to the side below.
constexpr double kMostPixels = 1024 * 768;
constexpr Index kReducedSide = 800;
constexpr Index kLeastPictureSide = 8;
// Bytes that all lie below this are flags, counts or ratings. As a picture they would be black.
constexpr double kLeastBrightest = 32;
constexpr Index kMostShownLines = 200;
constexpr Index kMostStackCells = 2'000'000;
constexpr double kLargestEntry = 1e130;

// As PNG and JPEG files are read: unnamed columns of bytes, in the proportions of a picture.
bool isGreyPicture(const Table& table, const MatrixInput& input) {
  const auto [least, most] = std::minmax({input.rows(), input.cols()});
  return !table.image && least >= kLeastPictureSide && most / least < 10 &&
         input.columns().size() == table.columns.size() &&
         std::ranges::all_of(
             input.columns(),
             [](const Column* column) {
               return std::holds_alternative<std::vector<std::uint8_t>>(column->cells) &&
                      isUnnamed(*column);
             });
}

Matrix readTable(const Table& table, const Settings& settings, Subject& subject) {
  const MatrixInput input(table, settings, subject.notices);
  subject.isPicture = isGreyPicture(table, input);
  if (subject.isPicture && static_cast<double>(input.rows()) * input.cols() > kMostPixels) {
    subject.notices.clear();
    return greyPicture(table, settings, kReducedSide, subject.notices);
  }
  if (std::min(input.rows(), input.cols()) > kMostShortSide) {
    throw InputError("A " + formatShape(input.rows(), input.cols()) +
                     " matrix is too large here: its shorter side may be up to " +
                     formatCount(kMostShortSide) + ".");
  }
  subject.stack = pictureShape(table, input.columns());
  subject.columnNames = namesOf(input.columns());
  for (Index i = 0; i < input.rows(); ++i) subject.rowNumbers.push_back(input.rowNumber(i));
  return input.read();
}

Matrix readMatrix(const Inputs& inputs, Subject& subject) {
  const auto& settings = inputs.settings;
  if (inputs.data) return readTable(*inputs.data, settings, subject);
  const auto& dataset = settings.text(kDatasetKey);
  if (dataset == "typed") return matrixOf(settings.text("matrix"));
  subject.isPicture = true;
  if (dataset == "tartan") return tartan(settings.number("angle"));
  return dataset == "snow" ? snow() : stillLife();
}

void addNoise(Matrix& matrix, double share, std::uint32_t seed, Subject& subject) {
  const double spread = std::sqrt((matrix.array() - matrix.mean()).square().mean());
  subject.noiseDeviation = share * spread;
  if (subject.noiseDeviation == 0) return;
  Random random(seed, 0);
  subject.noise.resize(matrix.rows(), matrix.cols());
  for (Index at = 0; at < matrix.size(); ++at) {
    matrix(at) += subject.noise(at) = subject.noiseDeviation * random.normal();
  }
}

}  // namespace

Matrix Subject::upright(const Matrix& part) const {
  return transposed ? Matrix(unit * part.transpose()) : Matrix(unit * part);
}

Subject subjectOf(const Inputs& inputs) {
  Subject subject;
  Matrix matrix = readMatrix(inputs, subject);
  while (std::ssize(subject.rowNumbers) < matrix.rows()) {
    subject.rowNumbers.push_back(subject.rowNumbers.size() + 1.0);
  }
  subject.range = {matrix.minCoeff(), matrix.maxCoeff()};
  subject.isPicture = subject.isPicture && subject.range.high >= kLeastBrightest;
  subject.unit = normalise(matrix);
  if (subject.unit > kLargestEntry || subject.unit < 1 / kLargestEntry) {
    throw InputError("Entries of the size of " + formatNumber(subject.unit, 1) +
                     " are too extreme to square. Change their unit.");
  }
  subject.transposed = matrix.cols() > matrix.rows();
  if (subject.transposed) matrix = Matrix(matrix.transpose());
  if (const double share = inputs.settings.number("noise"); share > 0) {
    addNoise(matrix, share, inputs.seed, subject);
  }

  if (subject.transposed && matrix.size() > kMostStackCells) subject.stack.reset();
  const bool whole = subject.isPicture || (subject.stack && subject.transposed);
  const Index shown = whole ? matrix.rows() : std::max(kMostShownLines, matrix.cols());
  subject.excerpt = matrix.topRows(std::min(matrix.rows(), shown));
  subject.tall = std::make_shared<const Matrix>(std::move(matrix));
  return subject;
}

}  // namespace converge::lowrank

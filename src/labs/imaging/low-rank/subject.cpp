#include "labs/imaging/low-rank/subject.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "lab/column_names.h"
#include "lab/data_parameters.h"
#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/imaging/low-rank/pictures.h"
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
constexpr Index kCellsPerSlice = 2'000'000;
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

Matrix builtInMatrix(const Settings& settings, Subject& subject) {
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

SubjectReader::SubjectReader(const Inputs& inputs) : inputs_(inputs) {
  matrix_ = inputs.data ? matrixOfTable() : builtInMatrix(inputs.settings, subject_);
  subject_.range = {INFINITY, -INFINITY};
}

Matrix SubjectReader::matrixOfTable() {
  const Table& table = *inputs_.data;
  const Settings& settings = inputs_.settings;
  const MatrixInput input(table, settings, subject_.notices);
  subject_.isPicture = isGreyPicture(table, input);
  if (subject_.isPicture && static_cast<double>(input.rows()) * input.cols() > kMostPixels) {
    subject_.notices.clear();
    return greyPicture(table, settings, kReducedSide, subject_.notices);
  }
  if (std::min(input.rows(), input.cols()) > kMostShortSide) {
    throw InputError("A " + formatShape(input.rows(), input.cols()) +
                     " matrix is too large here: its shorter side may be up to " +
                     formatCount(kMostShortSide) + ".");
  }
  subject_.stack = pictureShape(table, input.columns());
  subject_.columnNames = namesOf(input.columns());
  for (Index i = 0; i < input.rows(); ++i) subject_.rowNumbers.push_back(input.rowNumber(i));
  if (input.columns().empty()) return input.read();
  unread_ = input;
  return {input.rows(), input.cols()};
}

void SubjectReader::measure(Index j) {
  if (unread_) unread_->readColumn(j, matrix_);
  subject_.range = {std::min(subject_.range.low, matrix_.col(j).minCoeff()),
                    std::max(subject_.range.high, matrix_.col(j).maxCoeff())};
}

void SubjectReader::chooseUnit() {
  subject_.unit = unitFor(std::max(-subject_.range.low, subject_.range.high));
  if (subject_.unit <= kLargestEntry && subject_.unit >= 1 / kLargestEntry) return;
  throw InputError("Entries of the size of " + formatNumber(subject_.unit, 1) +
                   " are too extreme to square. Change their unit.");
}

bool SubjectReader::advance() {
  for (Index cells = 0; cells < kCellsPerSlice; cells += matrix_.rows()) {
    if (scaled_ == matrix_.cols()) return true;
    if (measured_ < matrix_.cols()) {
      measure(measured_++);
      if (measured_ == matrix_.cols()) chooseUnit();
    } else {
      matrix_.col(scaled_++) *= 1 / subject_.unit;
    }
  }
  return false;
}

Subject SubjectReader::release() && {
  Subject subject = std::move(subject_);
  Matrix matrix = std::move(matrix_);
  while (std::ssize(subject.rowNumbers) < matrix.rows()) {
    subject.rowNumbers.push_back(subject.rowNumbers.size() + 1.0);
  }
  subject.isPicture = subject.isPicture && subject.range.high >= kLeastBrightest;
  subject.transposed = matrix.cols() > matrix.rows();
  if (subject.transposed) matrix = Matrix(matrix.transpose());
  if (const double share = inputs_.settings.number("noise"); share > 0) {
    addNoise(matrix, share, inputs_.seed, subject);
  }

  if (subject.transposed && matrix.size() > kMostStackCells) subject.stack.reset();
  const bool whole = subject.isPicture || (subject.stack && subject.transposed);
  const Index shown = whole ? matrix.rows() : std::max(kMostShownLines, matrix.cols());
  subject.excerpt = matrix.topRows(std::min(matrix.rows(), shown));
  subject.tall = std::make_shared<const Matrix>(std::move(matrix));
  return subject;
}

}  // namespace converge::lowrank

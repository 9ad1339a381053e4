#include "labs/phase-transitions/spiked-matrix/realisation.h"

#include <algorithm>
#include <cmath>

#include "numerics/random_matrices/tridiagonal_spectrum.h"

namespace converge::spiked {
namespace {

using namespace random_matrices;

constexpr Index kEntriesPerSlice = 500'000;
constexpr double kDrawingShare = 0.1;

// A face, on the square from −1 to 1.
bool isInked(double x, double y) {
  const double radius = std::hypot(x, y);
  const bool eye = std::hypot(std::abs(x) - 0.34, y - 0.3) < 0.18;
  const bool mouth = y < -0.15 && radius > 0.42 && radius < 0.66;
  return radius < 0.95 && !eye && !mouth;
}

Vector faceOf(Index size, ImageShape shape) {
  Vector face(size);
  for (int i = 0; i < size; ++i) {
    const auto [row, column] = std::div(i, shape.width);
    const double x = (2 * column + 1.0) / shape.width - 1;
    const double y = 1 - (2 * row + 1.0) / shape.height;
    face[i] = isInked(x, y) ? 1 : -1;
  }
  return face.normalized();
}

}  // namespace

Realisation::Realisation(Index size, std::uint32_t seed)
    : noise_(size), random_(seed, 0), signal_(faceOf(size, shape())), reduction_(signal_) {}

double Realisation::prepare() {
  if (noise_.drawnRows() < size()) {
    const Index last = std::min(noise_.drawnRows() + kEntriesPerSlice / size(), size());
    while (noise_.drawnRows() < last) noise_.drawRow(random_);
    return kDrawingShare * last / size();
  }
  const Index wanted = hasOwnSpectrum() ? size() : edgeRows(size());
  if (reduction_.steps() == wanted) {
    finish();
    return 1;
  }
  reduction_.step(noise_.times(reduction_.next()));
  return std::lerp(kDrawingShare, 0.99, static_cast<double>(reduction_.steps()) / wanted);
}

void Realisation::finish() {
  reduced_ = reduction_.reduced();
  reduction_ = Lanczos(signal_);
  drawReducedNoise(reduced_, size(), size(), random_);

  const Index rows = edgeRows(size());
  others_.resize(kOtherMatrices);
  for (auto& other : others_) drawReducedNoise(other, rows, size(), random_);

  const Tridiagonal edge{reduced_.diagonal.head(rows), reduced_.beside.head(rows - 1)};
  for (double snr = 0; snr < 1.2 * kMostSnr;) {
    const auto matrix = withSpike(edge, snr);
    const auto top = topPair(matrix);
    curves_.snr.push_back(snr);
    curves_.overlap.push_back(std::abs(top.vector[0]));
    curves_.top.push_back(top.value);
    curves_.second.push_back(eigenvalueAt(matrix, 1));
    snr = std::round(100 * snr + 4 * std::max(1.0, snr)) / 100;
  }
}

ImageShape Realisation::shape() const {
  const auto width = static_cast<int>(std::ceil(std::sqrt(size())));
  return {static_cast<int>(size() - 1) / width + 1, width};
}

Vector Realisation::times(const Vector& x, double snr) const {
  return noise_.times(x) + std::sqrt(snr) * signal_.dot(x) * signal_;
}

Realisation::Scatter Realisation::scatter(double snr) const {
  Scatter found;
  for (const auto& other : others_) {
    const auto top = topPair(withSpike(other, snr));
    found.overlap.add(std::abs(top.vector[0]));
    found.top.add(top.value);
  }
  return found;
}

}  // namespace converge::spiked

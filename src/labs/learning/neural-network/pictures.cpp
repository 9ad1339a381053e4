#include "labs/learning/neural-network/pictures.h"

#include <algorithm>

#include "lab/wording.h"
#include "labs/learning/neural-network/diagram.h"
#include "labs/shared/picture_sheet.h"

namespace converge::neural_network {
namespace {

constexpr int kMostOnSheet = 18;

// W⁽¹⁾ W⁽²⁾ … up to a layer, for its first units: a row for each pixel. From right to left is
// cheap.
std::vector<float> weightsOnPixels(const neural::Network& network, int layer, int units) {
  std::vector<float> product(static_cast<std::size_t>(network.width(layer)) * units);
  for (int unit = 0; unit < units; ++unit) product[unit * units + unit] = 1;
  for (; layer >= 1; --layer) {
    std::vector<float> next(static_cast<std::size_t>(network.width(layer - 1)) * units);
    kernels::addProduct(next.data(), network.weights(layer),
                        {product.data(), network.width(layer), units});
    product = std::move(next);
  }
  return product;
}

Image signedPicture(ImageShape shape, const kernels::FloatView& weights, int unit) {
  Image image{.width = shape.width, .height = shape.height};
  float size = 1e-30F;
  for (int pixel = 0; pixel < weights.rows; ++pixel) {
    image.values.push_back(weights(pixel, unit));
    size = std::fmax(size, std::abs(weights(pixel, unit)));
  }
  colourBySign(image, size);
  return image;
}

std::vector<float> inputsOf(const Problem& problem, std::uint32_t example) {
  std::vector<float> pixels(problem.widths[0]);
  problem.examples.read(example, pixels);
  return pixels;
}

}  // namespace

Figure pictureDiagram(const Scene& scene, const std::optional<Reading>& reading) {
  const auto& problem = scene.problem;
  const ImageShape shape = *problem.image;
  std::vector<float> weights;
  // The diagram asks for the units of a layer in turn.
  return diagramFigure(scene, [&](int layer, int unit) {
    if (layer == 0) {
      return Image{
          shape.width, shape.height,
          reading ? reading->pixels : inputsOf(problem, problem.examples.parts[kTraining][0])};
    }
    const int units = std::min(problem.widths[layer], kMostPictured);
    if (unit == 0) weights = weightsOnPixels(scene.network(), layer, units);
    return signedPicture(shape, {weights.data(), problem.widths[0], units}, unit);
  });
}

Figure firstLayerFigure(const Scene& scene) {
  const auto weights = scene.network().weights(1);
  const int count = std::min(weights.columns, kMostOnSheet);
  PictureSheet sheet(*scene.problem.image, count);
  for (int unit = 0; unit < count; ++unit) {
    const Image image = signedPicture(*scene.problem.image, weights, unit);
    sheet.add(
        Numbers(image.values.begin(), image.values.end()), image.range, image.colormap,
        scene.network().depth() == 1 ? unitName(scene.problem, 1, unit) : formatCount(unit + 1));
  }
  return sheet.figure("first-layer", "What the first layer looks for",
                      "The weights of its first units. Ink on blue excites a unit, and ink on red "
                      "holds it back.");
}

Figure mistakesFigure(const Scene& scene) {
  const auto& problem = scene.problem;
  const Part part = problem.judged();
  const auto predictions = scene.training.assessment().predictions(part);
  PictureSheet sheet(*problem.image, kMostOnSheet);
  int count = 0;
  for (std::size_t i = 0; i < predictions.size() && count < kMostOnSheet; ++i) {
    const auto example = problem.examples.parts[part][i];
    const float truth = problem.examples.targets[example];
    if (predictions[i] == truth) continue;
    const auto pixels = inputsOf(problem, example);
    sheet.add(Numbers(pixels.begin(), pixels.end()), {0, 1}, Colormap::Ink,
              problem.classes[truth] + " as " + problem.classes[predictions[i]]);
    ++count;
  }
  return sheet.figure(
      "mistakes",
      (count > 0 ? "Mistakes on " : "No mistakes on ") + std::string(partName(part)) + " rows",
      "The first pictures that the network gets wrong: the true class, and its answer.");
}

}  // namespace converge::neural_network

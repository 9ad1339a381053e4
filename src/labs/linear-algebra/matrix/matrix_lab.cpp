#include <algorithm>
#include <optional>
#include <string_view>
#include <utility>

#include "lab/data_parameters.h"
#include "labs/linear-algebra/matrix/orthonormalising.h"
#include "labs/shared/matrix_input.h"

namespace converge::matrices {
namespace {

class MatrixLab : public CopyableLab<MatrixLab> {
 public:
  explicit MatrixLab(Inputs inputs) : inputs_(std::move(inputs)) {}

  double prepare() override {
    if (view() != "vectors") problem_ = std::make_shared<const Problem>(problemOf(inputs_));
    if (view() == "gram-schmidt") process_.emplace(problem_);
    // Whatever a view refuses is refused now.
    scene();
    return 1;
  }

  void step() override {
    process_->step();
    scene_.reset();
  }

  void update(const Settings& settings) override {
    inputs_.settings = settings;
    scene_.reset();
  }

  Status status() const override {
    return process_ && !process_->done() ? Status::Running : Status::Finished;
  }

  double pace() const override {
    const double steps = process_ ? problem_->cols() * (2 + problem_->map.rank() / 2.0) : 0;
    return std::max(0.75, steps / 15);
  }

  Report report() const override { return scene().report; }
  std::vector<Figure> figures() const override { return scene().figures; }
  std::vector<ResultTable> tables(std::size_t) const override { return scene().tables; }

  Values act(const Action& action) const override {
    const auto& grips = scene().grips;
    const auto grip = std::ranges::find(grips, action.name, &Grip::action);
    if (grip == grips.end() || action.arguments.size() != 2) return {};
    return grip->changeFor(action.arguments[0], action.arguments[1]);
  }

 private:
  const std::string& view() const { return inputs_.settings.text("view"); }

  Scene freshScene() const {
    const auto& settings = inputs_.settings;
    if (process_) return process_->scene();
    if (view() == "vectors") return vectorsScene(settings);
    if (view() == "map") return mapScene(*problem_, settings);
    if (view() == "eigenvectors") return eigenScene(*problem_, settings);
    if (view() == "svd") return svdScene(*problem_, settings);
    if (view() == "subspaces") return subspacesScene(*problem_, settings);
    if (view() == "projection") return projectionScene(*problem_, settings);
    return solveScene(*problem_, settings);
  }

  const Scene& scene() const {
    if (!scene_) scene_ = std::make_shared<const Scene>(freshScene());
    return *scene_;
  }

  Inputs inputs_;
  std::shared_ptr<const Problem> problem_;
  std::optional<Orthonormalising> process_;
  mutable std::shared_ptr<const Scene> scene_;
};

Parameter vectorParameter(const char* key, const char* help, Numbers initial,
                          std::vector<Value> views) {
  const bool fitsTheMatrix = initial.empty();
  return {.key = key,
          .label = "Vector",
          .symbol = {std::string_view(key).back()},
          .help = help,
          .type = ParameterType::Numbers,
          .initial = std::move(initial),
          .min = -kLargestEntry,
          .max = kLargestEntry,
          .shownWhen = {{"view", std::move(views)}},
          .tiedToData = fitsTheMatrix};
}

std::vector<Parameter> parameters() {
  return {
      {.key = "view",
       .label = "View",
       .help = "What to find out about the matrix.",
       .type = ParameterType::Choice,
       .initial = "map",
       .options = {{"map", "Determinant and inverse"},
                   {"eigenvectors", "Eigenvectors"},
                   {"svd", "Turn, stretch, turn"},
                   {"subspaces", "The four subspaces"},
                   {"gram-schmidt", "Gram–Schmidt"},
                   {"projection", "Projection"},
                   {"solve", "Solving Ax = b"},
                   {"vectors", "Two vectors"}}},
      datasetParameter({{"typed", "Typed matrix"}}, {{"view",
                                                      {"map", "eigenvectors", "svd", "subspaces",
                                                       "gram-schmidt", "projection", "solve"}}}),
      matrixParameter("A matrix of any shape.", "2,-0.5;0.5,1.5", kMostTyped),
      {.key = "stage",
       .label = "Progress",
       .help = "From 0 to 1 the first turn, then the stretch, and from 2 to 3 the second turn.",
       .initial = 3,
       .min = 0,
       .max = 3,
       .effect = Effect::View,
       .shownWhen = {{"view", {"svd"}}}},
      vectorParameter("x", "A vector for A to act on, with a number for each column.", {},
                      {"map", "eigenvectors", "subspaces"}),
      vectorParameter("b", "The target, with a number for each row of A.", {},
                      {"projection", "solve"}),
      vectorParameter("vector_u", "The first vector, with commas between its entries.", {2, -0.5},
                      {"vectors"}),
      vectorParameter("vector_v", "The second vector.", {0.8, 1.8}, {"vectors"}),
      {.key = "b_column",
       .label = "Column for b",
       .help = "A column of your file that is b, and not part of A. Unless you choose, a last "
               "column named b, where a view needs one.",
       .type = ParameterType::Column,
       .initial = "",
       .shownWhen = {{kDatasetKey, {kOwnData}}}},
      matrixColumnsParameter({kOwnData}),
      excludeParameter(),
  };
}

Values systemOf(const char* matrix, Numbers b) {
  return {{"view", "solve"}, {"matrix", matrix}, {"b", std::move(b)}};
}

std::vector<Preset> presets() {
  return {
      {"plane", "Moving the plane",
       "The columns are where the unit vectors land, and the rest of the grid follows. Drag one "
       "across the other, and the F is mirrored."},
      {"singular",
       "A flattened plane",
       "The columns are parallel, so the whole plane lands on one line. Many x share each Ax, and "
       "no matrix can undo that.",
       {{"matrix", "2,-1;1,-0.5"}}},
      {"space",
       "Moving space",
       "The unit cube becomes a slanted box, and the determinant is its volume.",
       {{"matrix", "1.5,-0.5,0;0.5,1,-0.5;0,0.5,1.5"}, {"x", Numbers{-1, 0, -0.5}}}},
      {"eigenvectors",
       "Eigenvectors",
       "Drag x round the circle. On two lines, Ax points along x; for a symmetric matrix they are "
       "perpendicular.",
       {{"view", "eigenvectors"}, {"matrix", "2,0.6;0.6,0.4"}, {"x", Numbers{0.3, 1}}}},
      {"rotation",
       "No eigenvector",
       "A rotation turns every vector, so its eigenvalues are complex.",
       {{"view", "eigenvectors"}, {"matrix", "0.6,-0.8;0.8,0.6"}, {"x", Numbers{1, 0}}}},
      {"svd",
       "Turn, stretch, turn",
       "Even a shear is a turn, a stretch along the axes and another turn. Slide the progress "
       "back to 0 and forward again.",
       {{"view", "svd"}, {"matrix", "1,1;0,1"}}},
      {"subspaces",
       "The four subspaces",
       "The third column is the sum of the others. A loses a line of inputs, and its outputs "
       "fill only a plane.",
       {{"view", "subspaces"}, {"matrix", "1,0,1;0,1,1;0.5,-0.5,0"}, {"x", Numbers{2, 1, -0.5}}}},
      {"gram-schmidt",
       "Gram–Schmidt",
       "Each column loses its parts along the vectors found before it, and is scaled to length 1.",
       {{"view", "gram-schmidt"}, {"matrix", "1.5,1,-0.5;0.5,-1,-1;0,0.5,1.5"}}},
      {"dependent",
       "A column too many",
       "The plane has room for two directions. Nothing is left of the third column, and dividing "
       "by its length would be dividing by 0.",
       {{"view", "gram-schmidt"}, {"matrix", "2,1,-1.5;0.5,2,1"}}},
      {"projection",
       "Onto a plane",
       "The nearest point to b in the plane of the columns is at the foot of a perpendicular.",
       {{"view", "projection"}, {"matrix", "2,0;0,-2;0.5,0"}, {"b", Numbers{1, -1, 2}}}},
      {"one-solution", "One solution",
       "Two equations are two lines, and the solution is where they cross.",
       systemOf("2,1;1,-1", {4, -1})},
      {"no-solution", "No solution",
       "Three lines share no point. The pseudo-inverse finds the x that misses least.",
       systemOf("1,0;0,1;1,1", {2, 1.5, 0.5})},
      {"many-solutions", "Many solutions",
       "Both equations say the same, so a whole line solves them. The pseudo-inverse picks its "
       "nearest point to 0. Drag b off the line of the columns, and no solution is left.",
       systemOf("1,2;0.5,1", {3, 1.5})},
      {"five-by-three", "Five equations, rank 2",
       "Nothing solves this system, yet a whole line of x fits equally well. Turn the view "
       "to see it, or change the last entry of b to 15.",
       systemOf("1,6,11;2,7,12;3,8,13;4,9,14;5,10,15", {-9, -3, 3, 9, 10})},
      {"nearly-singular", "Nearly singular",
       "The lines are almost parallel. Change b₂ from 2 to 2.1, and the solution leaps from "
       "(2, 0) to (0, 2).",
       systemOf("1,1;1,1.05", {2, 2})},
      {"vectors",
       "Two vectors",
       "The dot product is the length of u times that of v's projection. It changes sign at a "
       "right angle.",
       {{"view", "vectors"}, {"vector_u", Numbers{2.5, -0.5}}, {"vector_v", Numbers{1.6, 1.5}}}},
  };
}

}  // namespace
}  // namespace converge::matrices

namespace converge {

LabDeclaration matrixLab() {
  return {
      .id = "matrix",
      .title = "What a matrix does",
      .summary =
          "Drag a matrix, and see it stretch, turn, flatten and project the plane and space.",
      .parameters = matrices::parameters(),
      .presets = matrices::presets(),
      .forOwnData = {{"view", "map"}},
      .start = [](const Inputs& inputs) { return std::make_unique<matrices::MatrixLab>(inputs); }};
}

}  // namespace converge

#pragma once

#include <imgui.h>

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "plot/shown_figure.h"
#include "ui/figure_view.h"
#include "ui/renderer.h"
#include "ui/stage_layout.h"
#include "ui/transport_bar.h"

namespace converge {

// What the page tells the interface for each frame. Lengths are CSS pixels.
struct FrameInput {
  double width = 0;
  double viewHeight = 0;
  // Of the main figure, however little is in view.
  double leastFigureHeight = 0;
  double pixelRatio = 1;
  // Of the two blocks of HTML that stand between the figures.
  double statusHeight = 0;
  double resultsHeight = 0;
  double elapsedSeconds = 0;
  bool dark = false;
  // Single steps can be followed.
  bool slow = false;
  // Fingers are the main pointer.
  bool touch = false;
  // On a projector. The page enlarges everything, and lines are made thicker still.
  bool presenting = false;
};

struct FrameOutput {
  double height = 0;
  // Another frame is needed even if nothing happens.
  bool unsettled = false;
  const char* cursor = "";
  std::string spoken;
  // Absent if they are as they were.
  std::optional<std::vector<Twin>> twins;
  std::vector<Gesture> gestures;
};

// The Dear ImGui application: controls, transport bar and figures on one canvas.
class Application {
 public:
  Application(FontFiles fonts, TextRasterizer rasterize);

  void setWidgets(std::vector<Widget> widgets) { widgets_ = std::move(widgets); }
  void setTransport(Transport transport) { transport_ = std::move(transport); }
  void receiveFigures(std::span<const std::uint8_t> message, double glideSeconds);
  // A figure of the page's own, shown before the lab's.
  void setLeadFigure(std::optional<Figure> figure);
  void clearFigures();
  void resetViews();
  // The next frame lists every twin again.
  void forgetTwins() { twins_.clear(); }
  void changeView(ViewCommand command) { views_.queue(std::move(command)); }
  void moveCursor(KeyCommand command) { views_.queue(std::move(command)); }
  void liftOffered() { views_.liftOffered(); }
  void putBack() { views_.putBack(); }
  // Says what is about to press.
  void useFinger(bool finger);
  // Whether a finger that lands there drags a mark or draws, and so must not scroll the page.
  bool fingerEdits(Vec2 at);
  ImGuiIO& input();

  // Lays a frame out. The page then sizes the canvas, and calls render.
  FrameOutput frame(const FrameInput& input);
  void render();
  // After the WebGL context was lost.
  void forgetGraphics() { renderer_.reset(); }

  std::vector<ShownFigure*> figures();
  TextMeasure& textMeasure();

 private:
  // Returns the height of it all.
  double layOut(Surface& surface);
  std::vector<View> views();

  std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context_;
  Typeface typeface_;
  std::optional<Renderer> renderer_;
  DisplayList marks_;
  std::vector<Widget> widgets_;
  Transport transport_;
  std::vector<ShownFigure> lead_;
  std::vector<ShownFigure> figures_;
  FigureViews views_;
  std::vector<Twin> twins_;
  FrameInput input_;
  double height_ = 0;
};

}  // namespace converge

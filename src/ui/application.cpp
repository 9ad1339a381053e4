#include "ui/application.h"

#include <imgui_internal.h>

#include <algorithm>
#include <utility>

namespace converge {
namespace {

// The canvas's height is known only once a frame is laid out.
constexpr float kTallestCanvas = 16000;

const Theme& themeFor(const FrameInput& input) { return input.dark ? darkTheme() : lightTheme(); }

void beginCanvasWindow() {
  ImGui::SetNextWindowPos({});
  ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
  ImGui::Begin("stage", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground |
                   ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav |
                   ImGuiWindowFlags_NoSavedSettings);
}

}  // namespace

Application::Application(FontFiles fonts, TextRasterizer rasterize)
    : context_(ImGui::CreateContext(), ImGui::DestroyContext),
      typeface_(std::move(fonts), std::move(rasterize)) {
  input().IniFilename = nullptr;
  input().MouseDoubleClickTime = 0.5F;
  ImGui::GetStyle().WindowPadding = {};
  ImGui::GetStyle().WindowBorderSize = 0;
}

ImGuiIO& Application::input() {
  ImGui::SetCurrentContext(context_.get());
  return ImGui::GetIO();
}

TextMeasure& Application::textMeasure() {
  ImGui::SetCurrentContext(context_.get());
  typeface_.prepare(input_.pixelRatio);
  return typeface_;
}

void Application::receiveFigures(std::span<const std::uint8_t> message, double glideSeconds) {
  applyUpdates(figures_, decodeFigures(message), glideSeconds);
}

void Application::setLeadFigure(std::optional<Figure> figure) {
  std::vector<Figure> lead;
  if (figure) lead.push_back(std::move(*figure));
  applyUpdates(lead_, decodeFigures(FigureEncoder().encode(lead)), 0);
}

std::vector<ShownFigure*> Application::figures() {
  std::vector<ShownFigure*> all;
  for (auto* list : {&lead_, &figures_}) {
    for (auto& figure : *list) all.push_back(&figure);
  }
  return all;
}

void Application::clearFigures() {
  figures_.clear();
  putBack();
}

void Application::resetViews() {
  for (auto& figure : figures_) figure.view = {};
}

std::vector<View> Application::views() {
  std::vector<View> views;
  for (const auto* figure : figures()) views.push_back(figure->view);
  return views;
}

void Application::useFinger(bool finger) {
  views_.setPrecision(finger ? kFinger : kMouse);
  input().MouseDoubleClickMaxDist = finger ? 24 : 6;
}

bool Application::fingerEdits(Vec2 at) {
  return std::ranges::any_of(figures(), [&](const ShownFigure* figure) {
    return views_.fingerEdits(textMeasure(), *figure, at);
  });
}

FrameOutput Application::frame(const FrameInput& frameInput) {
  const auto earlier = std::exchange(input_, frameInput);
  // A longer sentence must not push a figure from under the hand.
  if (views_.isEditing()) {
    input_.statusHeight = earlier.statusHeight;
    input_.resultsHeight = earlier.resultsHeight;
  }
  auto& io = input();
  io.DisplaySize = {static_cast<float>(input_.width), kTallestCanvas};
  io.DeltaTime = std::max(input_.elapsedSeconds, 1e-4);
  typeface_.prepare(input_.pixelRatio);

  FrameOutput output;
  for (auto& figure : figures_) {
    for (auto& layer : figure.layers) {
      // After a rest, a glide starts with one frame's worth, not with the whole rest.
      output.unsettled |= layer.animate(std::min(input_.elapsedSeconds, 0.05));
    }
  }

  const auto viewsBefore = views();
  const bool wasEditing = views_.isEditing();
  Surface surface{.theme = themeFor(input_), .typeface = typeface_, .touch = input_.touch};
  ImGui::NewFrame();
  beginCanvasWindow();
  height_ = std::ceil(layOut(surface));
  ImGui::End();
  ImGui::Render();

  output.height = height_;
  output.gestures = views_.finishFrame();
  output.unsettled |= !context_->InputEventsQueue.empty() || views() != viewsBefore ||
                      wasEditing != views_.isEditing();
  output.cursor = surface.cursor;
  output.spoken = std::move(surface.spoken);
  if (surface.twins != twins_) output.twins = twins_ = std::move(surface.twins);
  return output;
}

double Application::layOut(Surface& surface) {
  marks_.clear();
  ScreenPainter painter(marks_, typeface_, input_.pixelRatio, input_.presenting ? 1.4 : 1);
  StageLayout layout(input_.width, input_.viewHeight, !widgets_.empty());
  const auto all = figures();
  std::size_t shown = 0;
  const auto showFigures = [&](const std::vector<Rect>& places) {
    for (const auto& place : places) {
      views_.show(surface, painter, *all[shown++], place, input_.slow);
    }
  };
  const auto drawPanel = [&](Vec2 corner) {
    return drawControlPanel(surface, widgets_, corner, layout.panelWidth());
  };

  const double panelHeight = layout.isStacked() ? 0 : drawPanel({});
  layout.block(drawTransportBar(surface, transport_, layout.corner(), layout.width()), 8);
  surface.twins.push_back({"slot", "status", layout.block(input_.statusHeight, 8)});
  constexpr double kMetricsHeight = 76;
  showFigures(layout.leadFigures(all.size(), kMetricsHeight, input_.leastFigureHeight));
  if (transportIsSplit(surface, layout.width())) {
    layout.block(drawSpeedAndSeed(surface, transport_, layout.corner(), layout.width()), 10);
  }
  if (layout.isStacked() && !widgets_.empty()) layout.block(drawPanel(layout.corner()), 16);
  layout.widenBelow(panelHeight);
  surface.twins.push_back({"slot", "results", layout.block(input_.resultsHeight, 22)});
  showFigures(layout.grid(all.size() - shown));
  return std::max(panelHeight, layout.corner().y);
}

void Application::render() {
  ImGui::SetCurrentContext(context_.get());
  if (!renderer_) renderer_.emplace();
  renderer_->draw(marks_, *ImGui::GetDrawData(), {input_.width, height_}, input_.pixelRatio,
                  themeFor(input_).paper);
}

}  // namespace converge

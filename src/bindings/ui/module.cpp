#include <emscripten/bind.h>

#include <algorithm>
#include <array>
#include <cfloat>

#include "lab/sweep_figure.h"
#include "plot/figure_tables.h"
#include "plot/svg.h"
#include "ui/application.h"

// The shapes that cross here are declared in web/stage/types.ts.

namespace converge {
namespace {

using emscripten::convertJSArrayToNumberVector;
using emscripten::val;
using emscripten::vecFromJSArray;

Bytes bytesFromJs(const val& bytes) { return convertJSArrayToNumberVector<std::uint8_t>(bytes); }

Widget widgetFromJs(const val& source) {
  const std::array kinds = {"slider", "select", "field",      "paragraph",
                            "toggle", "button", "disclosure", "html"};
  const auto kind = std::ranges::find(kinds, source["kind"].as<std::string>()) - kinds.begin();
  Widget widget{.kind = static_cast<Widget::Kind>(kind),
                .id = source["id"].as<std::string>(),
                .label = source["label"].as<std::string>(),
                .text = source["text"].as<std::string>(),
                .fraction = source["fraction"].as<double>(),
                .on = source["on"].as<bool>(),
                .faint = source["faint"].as<bool>(),
                .height = source["height"].as<double>()};
  for (const auto& mark : vecFromJSArray<val>(source["marks"])) {
    widget.marks.push_back({mark["fraction"].as<double>(), mark["label"].as<std::string>()});
  }
  return widget;
}

SweepCurve sweepFromJs(const val& source) {
  const auto text = [&](const char* key) { return source[key].as<std::string>(); };
  const auto numbers = [&](const char* key) {
    return convertJSArrayToNumberVector<double>(source[key]);
  };
  return {.title = text("title"),
          .hint = text("hint"),
          .parameter = text("parameter"),
          .metric = text("metric"),
          .meanName = text("meanName"),
          .theoryName = text("theoryName"),
          .logarithmic = source["logarithmic"].as<bool>(),
          .values = numbers("values"),
          .means = numbers("means"),
          .errors = numbers("errors"),
          .theory = numbers("theory"),
          .doubtful = convertJSArrayToNumberVector<std::uint32_t>(source["doubtful"])};
}

val toJs(const Twin& twin) {
  auto result = val::object();
  result.set("kind", twin.kind);
  result.set("id", twin.id);
  result.set("label", twin.label);
  result.set("description", twin.description);
  result.set("hint", twin.hint);
  result.set("keys", twin.keys);
  result.set("x", twin.rect.x);
  result.set("y", twin.rect.y);
  result.set("width", twin.rect.width);
  result.set("height", twin.rect.height);
  return result;
}

val toJs(const Gesture& gesture) {
  auto result = val::object();
  result.set("kind", gesture.kind == Gesture::Kind::Row ? "row" : "action");
  result.set("name", gesture.name);
  result.set("args", val::array(gesture.arguments));
  result.set("sequel", std::array{"none", "adds", "replaces"}[static_cast<int>(gesture.sequel)]);
  return result;
}

val toJs(const ResultColumn& column) {
  auto result = val::object();
  result.set("key", column.key);
  result.set("label", column.label);
  std::visit([&](const auto& values) { result.set("values", val::array(values)); }, column.values);
  return result;
}

val toJs(const ResultTable& table) {
  auto result = val::object();
  auto columns = val::array();
  for (const auto& column : table.columns) columns.call<void>("push", toJs(column));
  result.set("key", table.key);
  result.set("title", table.title);
  result.set("columns", columns);
  if (table.totalRows) result.set("totalRows", *table.totalRows);
  return result;
}

template <class Item>
val listToJs(const std::vector<Item>& items) {
  auto list = val::array();
  for (const auto& item : items) list.call<void>("push", toJs(item));
  return list;
}

TextRasterizer rasterizerFromJs(const val& rasterize) {
  return [rasterize](const std::string& text, double size, double height, bool strong) {
    const val drawn = rasterize(text, size, height, strong);
    auto raster = Raster::blank(drawn["width"].as<int>(), drawn["height"].as<int>(), true);
    raster.shades = bytesFromJs(drawn["coverage"]);
    return raster;
  };
}

class Ui {
 public:
  Ui(const val& regular, const val& semibold, const val& rasterize)
      : application_({bytesFromJs(regular), bytesFromJs(semibold)}, rasterizerFromJs(rasterize)) {}

  void setWidgets(const val& list) {
    std::vector<Widget> widgets;
    for (const auto& widget : vecFromJSArray<val>(list)) widgets.push_back(widgetFromJs(widget));
    application_.setWidgets(std::move(widgets));
  }
  void setTransport(bool playing, std::string position, const val& timeline, const val& speed,
                    std::string seed) {
    application_.setTransport({playing, std::move(position), widgetFromJs(timeline),
                               widgetFromJs(speed), std::move(seed)});
  }
  void setSweep(const val& sweep) {
    application_.setLeadFigure(
        sweep.isUndefined() ? std::nullopt : std::optional(sweepFigure(sweepFromJs(sweep))));
  }
  void receiveFigures(const val& message, double glideSeconds) {
    // The buffer is kept, since a large cloud of points arrives on every frame.
    const auto size = message["length"].as<std::size_t>();
    if (inbox_.size() < size) inbox_.resize(size);
    val(emscripten::typed_memory_view(size, inbox_.data())).call<void>("set", message);
    application_.receiveFigures(std::span(inbox_).first(size), glideSeconds);
  }
  void clearFigures() { application_.clearFigures(); }
  void forgetTwins() { application_.forgetTwins(); }
  void resetViews() { application_.resetViews(); }
  void resetView(std::string figure) {
    application_.changeView({.figure = std::move(figure), .reset = true});
  }
  void pan(std::string figure, double x, double y) {
    application_.changeView({.figure = std::move(figure), .shift = {x, y}});
  }
  void zoom(std::string figure, double factor, const val& about) {
    ViewCommand command{.figure = std::move(figure), .zoom = factor};
    if (!about.isUndefined()) command.about = {about["x"].as<double>(), about["y"].as<double>()};
    application_.changeView(std::move(command));
  }
  void moveCursor(std::string figure, int kind, double x, double y) {
    application_.moveCursor({std::move(figure), static_cast<KeyCommand::Kind>(kind), {x, y}});
  }
  void liftOffered() { application_.liftOffered(); }
  void putBack() { application_.putBack(); }
  void useFinger(bool finger) { application_.useFinger(finger); }
  bool fingerEdits(double x, double y) { return application_.fingerEdits({x, y}); }
  void movePointer(float x, float y) { application_.input().AddMousePosEvent(x, y); }
  void losePointer() { movePointer(-FLT_MAX, -FLT_MAX); }
  void pressPointer(bool down) { application_.input().AddMouseButtonEvent(0, down); }

  val frame(const FrameInput& input) {
    const auto output = application_.frame(input);
    auto result = val::object();
    result.set("height", output.height);
    result.set("unsettled", output.unsettled);
    result.set("cursor", output.cursor);
    result.set("spoken", output.spoken);
    result.set("gestures", listToJs(output.gestures));
    if (output.twins) result.set("twins", listToJs(*output.twins));
    return result;
  }
  void render() { application_.render(); }
  void forgetGraphics() { application_.forgetGraphics(); }

  val figureIds() {
    Names ids;
    for (const auto* figure : application_.figures()) ids.push_back(figure->frame.id);
    return val::array(ids);
  }

  // These two are empty if there is no such figure.
  val tables(const std::string& id, std::size_t mostRows) {
    const auto* figure = figureNamed(id);
    return figure == nullptr ? val::array() : listToJs(tablesOf(*figure, mostRows));
  }
  std::string svg(const std::string& id, const val& options) {
    const auto* figure = figureNamed(id);
    if (figure == nullptr) return "";
    SvgPainter painter(
        application_.textMeasure(), [&](int width, int height, std::span<const Color> colors) {
          const auto rgba = emscripten::typed_memory_view(4 * colors.size(), &colors[0].r);
          return options.call<std::string>("encodePicture", width, height, val(rgba));
        });
    return svgOf(painter, *figure, {options["width"].as<double>(), options["height"].as<double>()},
                 options["dark"].as<bool>() ? darkTheme() : lightTheme(),
                 options["marksOnly"].as<bool>());
  }

 private:
  const ShownFigure* figureNamed(const std::string& id) {
    const auto figures = application_.figures();
    const auto named = std::ranges::find(figures, id, [](auto* shown) { return shown->frame.id; });
    return named == figures.end() ? nullptr : *named;
  }

  Application application_;
  Bytes inbox_;
};

}  // namespace

EMSCRIPTEN_BINDINGS(ui) {
  emscripten::value_object<FrameInput>("FrameInput")
      .field("width", &FrameInput::width)
      .field("viewHeight", &FrameInput::viewHeight)
      .field("leastFigureHeight", &FrameInput::leastFigureHeight)
      .field("pixelRatio", &FrameInput::pixelRatio)
      .field("statusHeight", &FrameInput::statusHeight)
      .field("resultsHeight", &FrameInput::resultsHeight)
      .field("elapsedSeconds", &FrameInput::elapsedSeconds)
      .field("dark", &FrameInput::dark)
      .field("slow", &FrameInput::slow)
      .field("touch", &FrameInput::touch)
      .field("presenting", &FrameInput::presenting);
  emscripten::class_<Ui>("Ui")
      .constructor<val, val, val>()
      .function("setWidgets", &Ui::setWidgets)
      .function("setTransport", &Ui::setTransport)
      .function("setSweep", &Ui::setSweep)
      .function("receiveFigures", &Ui::receiveFigures)
      .function("clearFigures", &Ui::clearFigures)
      .function("forgetTwins", &Ui::forgetTwins)
      .function("resetViews", &Ui::resetViews)
      .function("resetView", &Ui::resetView)
      .function("pan", &Ui::pan)
      .function("zoom", &Ui::zoom)
      .function("moveCursor", &Ui::moveCursor)
      .function("liftOffered", &Ui::liftOffered)
      .function("putBack", &Ui::putBack)
      .function("useFinger", &Ui::useFinger)
      .function("fingerEdits", &Ui::fingerEdits)
      .function("movePointer", &Ui::movePointer)
      .function("losePointer", &Ui::losePointer)
      .function("pressPointer", &Ui::pressPointer)
      .function("frame", &Ui::frame)
      .function("render", &Ui::render)
      .function("forgetGraphics", &Ui::forgetGraphics)
      .function("figureIds", &Ui::figureIds)
      .function("tables", &Ui::tables)
      .function("svg", &Ui::svg);
}

}  // namespace converge

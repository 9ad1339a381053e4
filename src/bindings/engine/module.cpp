#include <emscripten/bind.h>

#include <new>

#include "engine/from_js.h"
#include "engine/to_js.h"
#include "lab/figure_stream.h"
#include "lab/input_error.h"
#include "lab/run.h"
#include "labs/catalogue.h"
#include "numerics/simd.h"

namespace converge {
namespace {

using emscripten::val;

// Gives {value}, {problem} or {fault}. An exception let through to JavaScript would leak stack.
template <class Work>
val attempt(Work work) {
  auto outcome = val::object();
  try {
    outcome.set("value", work());
  } catch (const InputError& error) {
    outcome.set("problem", std::string(error.what()));
  } catch (const std::bad_alloc&) {
    outcome.set("problem", "There is not enough memory for this. Use fewer rows or columns.");
  } catch (const std::exception& error) {
    outcome.set("fault", std::string(error.what()));
  }
  return outcome;
}

Settings settingsFromJs(const LabDeclaration& lab, const val& values) {
  return Settings(lab.parameters).with(valuesFromJs(lab, values));
}

struct TableHandle {
  SharedTable table;
};

class RunHandle {
 public:
  RunHandle(const LabDeclaration& lab, Inputs inputs) : lab_(&lab), run_(lab, std::move(inputs)) {}

  val prepare() {
    return attempt([&] { return run_.prepare(); });
  }
  val advance(double count) {
    return attempt(
        [&] { return static_cast<double>(run_.advance(static_cast<std::int64_t>(count))); });
  }
  val change(const val& values) {
    return attempt([&] { return run_.change(settingsFromJs(*lab_, values)); });
  }
  val act(const std::string& name, const val& arguments) const {
    return attempt([&] {
      return toJs(run_.lab().act({name, emscripten::vecFromJSArray<double>(arguments)}));
    });
  }
  val report() const {
    return attempt([&] { return toJs(run_.lab().report()); });
  }
  val tables(std::size_t maxRows) const {
    return attempt([&] { return listToJs(run_.lab().tables(maxRows)); });
  }
  val figures() {
    return attempt([&] {
      const auto bytes = encoder_.encode(run_.lab().figures());
      return val(emscripten::typed_memory_view(bytes.size(), bytes.data())).call<val>("slice");
    });
  }
  void forgetFigures() { encoder_ = {}; }
  bool isReady() const { return run_.isReady(); }
  double step() const { return static_cast<double>(run_.step()); }
  std::string status() const { return statusName(run_.status()); }
  double pace() const { return isReady() ? run_.lab().pace() : 1; }

 private:
  const LabDeclaration* lab_;
  Run run_;
  FigureEncoder encoder_;
};

val listLabs() { return listToJs(catalogue()); }

std::string simd() { return eigenSimd(); }

val presetValues(const std::string& lab, const std::string& preset) {
  return attempt([&] { return toJs(presetSettings(findLab(lab), preset).values()); });
}

val changedValues(const std::string& id, const val& values, const val& changes) {
  return attempt([&] {
    const auto& lab = findLab(id);
    return toJs(settingsFromJs(lab, values).with(valuesFromJs(lab, changes)).values());
  });
}

val ownDataValues(const std::string& id, const val& values) {
  return attempt([&] {
    const auto& lab = findLab(id);
    return toJs(withOwnData(lab, settingsFromJs(lab, values)).values());
  });
}

val shownKeys(const std::string& id, const val& values) {
  return attempt([&] {
    const auto& lab = findLab(id);
    const auto settings = settingsFromJs(lab, values);
    Names keys;
    for (const auto& parameter : lab.parameters) {
      if (settings.isShown(parameter.key)) keys.push_back(parameter.key);
    }
    return val::array(keys);
  });
}

val makeTable(const val& dataset) {
  return attempt([&] { return TableHandle{std::make_shared<const Table>(tableFromJs(dataset))}; });
}

val startRun(const std::string& id, const val& values, const val& table, std::uint32_t seed) {
  return attempt([&] {
    const auto& lab = findLab(id);
    const auto data = table.isUndefined() ? nullptr : table.as<TableHandle>().table;
    return std::make_shared<RunHandle>(lab, Inputs{settingsFromJs(lab, values), data, seed});
  });
}

}  // namespace

EMSCRIPTEN_BINDINGS(engine) {
  using emscripten::class_;
  using emscripten::function;

  const class_<TableHandle> table("Table");
  class_<RunHandle>("Run")
      .smart_ptr<std::shared_ptr<RunHandle>>("RunPointer")
      .function("prepare", &RunHandle::prepare)
      .function("advance", &RunHandle::advance)
      .function("change", &RunHandle::change)
      .function("act", &RunHandle::act)
      .function("report", &RunHandle::report)
      .function("tables", &RunHandle::tables)
      .function("figures", &RunHandle::figures)
      .function("forgetFigures", &RunHandle::forgetFigures)
      .function("isReady", &RunHandle::isReady)
      .function("step", &RunHandle::step)
      .function("status", &RunHandle::status)
      .function("pace", &RunHandle::pace);
  function("listLabs", &listLabs);
  function("simd", &simd);
  function("presetValues", &presetValues);
  function("changedValues", &changedValues);
  function("ownDataValues", &ownDataValues);
  function("shownKeys", &shownKeys);
  function("makeTable", &makeTable);
  function("startRun", &startRun);
}

}  // namespace converge

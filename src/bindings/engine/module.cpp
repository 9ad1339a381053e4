#include <emscripten/bind.h>

#include <algorithm>
#include <new>

#include "engine/formulas.h"
#include "engine/from_js.h"
#include "engine/to_js.h"
#include "lab/comparison.h"
#include "lab/figure_stream.h"
#include "lab/input_error.h"
#include "lab/timeline.h"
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
  return Settings(lab.parameters).withExactly(valuesFromJs(lab, values));
}

// In the order of the ids. A scene that has none of them keeps its main figure.
void keepOnly(std::vector<Figure>& figures, const Names& ids) {
  auto kept = figures.begin();
  for (const auto& id : ids) {
    const auto found = std::ranges::find(kept, figures.end(), id, &Figure::id);
    if (found == figures.end()) continue;
    if (found != kept) std::iter_swap(kept, found);
    ++kept;
  }
  if (kept == figures.begin() && !ids.empty() && !figures.empty()) ++kept;
  figures.erase(kept, figures.end());
}

val encoded(FigureEncoder& encoder, const std::vector<Figure>& figures) {
  const auto bytes = encoder.encode(figures);
  return val(emscripten::typed_memory_view(bytes.size(), bytes.data())).call<val>("slice");
}

struct TableHandle {
  SharedTable table;
};

class RunHandle {
 public:
  RunHandle(const LabDeclaration& lab, Inputs inputs, std::vector<Change> changes)
      : lab_(&lab), timeline_(lab, std::move(inputs), std::move(changes)) {}

  val prepare() {
    return attempt([&] { return timeline_.prepare(); });
  }
  val anticipate() {
    return attempt([&] { return timeline_.anticipate(); });
  }
  val advance(double count) {
    return attempt(
        [&] { return static_cast<double>(timeline_.advance(static_cast<std::int64_t>(count))); });
  }
  val rewind(double target) {
    return attempt([&] {
      timeline_.rewind(static_cast<std::int64_t>(target));
      return step();
    });
  }
  val change(const val& values) {
    return attempt([&] { return timeline_.change(settingsFromJs(*lab_, values)); });
  }
  val act(const std::string& name, const val& arguments) const {
    return attempt(
        [&] { return toJs(lab().act({name, emscripten::vecFromJSArray<double>(arguments)})); });
  }
  val report() const {
    return attempt([&] { return toJs(lab().report()); });
  }
  val tables(std::size_t maxRows) const {
    return attempt([&] { return listToJs(lab().tables(maxRows)); });
  }
  val figures(const val& pinned, const std::string& pinnedName, const val& wanted) {
    return attempt([&] {
      auto figures = lab().figures();
      if (!wanted.isUndefined()) keepOnly(figures, emscripten::vecFromJSArray<std::string>(wanted));
      if (!pinned.isUndefined()) {
        overlayPinned(figures, pinned.as<std::shared_ptr<RunHandle>>()->figuresIn(timeline_),
                      pinnedName);
      }
      return encoded(encoder_, figures);
    });
  }
  val sketch() const {
    return attempt([&] {
      const auto figures = isReady() ? std::vector<Figure>{} : lab().sketch();
      FigureEncoder afresh;
      return figures.empty() ? val::undefined() : encoded(afresh, figures);
    });
  }
  val copy() const {
    return attempt([&] { return std::make_shared<RunHandle>(*this); });
  }
  void forgetFigures() { encoder_ = {}; }
  val values() const { return toJs(timeline_.settings().values()); }
  val firstValues() const { return toJs(timeline_.firstSettings().values()); }
  val changes() const { return listToJs(timeline_.changes()); }
  bool isReady() const { return timeline_.run().isReady(); }
  double step() const { return static_cast<double>(timeline_.run().step()); }
  double furthestStep() const { return static_cast<double>(timeline_.furthestStep()); }
  std::string status() const { return statusName(timeline_.run().status()); }
  double pace() const { return isReady() ? lab().pace() : 1; }

 private:
  const Lab& lab() const { return timeline_.run().lab(); }

  // A pinned run stands still, so its figures change only with the other's view.
  const std::vector<Figure>& figuresIn(const Timeline& other) {
    const auto viewed = timeline_.settings().withExactly(other.settings().valuesWith(Effect::View));
    if (stillFigures_.empty() || viewed.differs(timeline_.settings(), Effect::View)) {
      try {
        timeline_.change(viewed);
        stillFigures_ = lab().figures();
      } catch (const InputError&) {
        // The view names something that the pinned run's data lacks.
        stillFigures_.clear();
      }
    }
    return stillFigures_;
  }

  const LabDeclaration* lab_;
  Timeline timeline_;
  FigureEncoder encoder_;
  std::vector<Figure> stillFigures_;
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

val startRun(const std::string& id, const val& values, const val& table, std::uint32_t seed,
             const val& changes) {
  return attempt([&] {
    const auto& lab = findLab(id);
    const auto data = table.isUndefined() ? nullptr : table.as<TableHandle>().table;
    return std::make_shared<RunHandle>(lab, Inputs{settingsFromJs(lab, values), data, seed},
                                       changesFromJs(lab, changes));
  });
}

val formulaReview(const std::string& id, const val& values, const std::string& key,
                  const std::string& text, const val& table) {
  return attempt([&] {
    const auto data = table.isUndefined() ? nullptr : table.as<TableHandle>().table;
    return formulaReviewToJs(settingsFromJs(findLab(id), values), key, text, data);
  });
}

val formulaEffect(const std::string& id, const val& values, const TableHandle& data) {
  return attempt(
      [&] { return formulaEffectToJs(settingsFromJs(findLab(id), values), *data.table); });
}

val computedNames(const std::string& text, const TableHandle& data) {
  return attempt([&] { return computedNamesToJs(text, *data.table); });
}

}  // namespace

EMSCRIPTEN_BINDINGS(engine) {
  using emscripten::class_;
  using emscripten::function;

  const class_<TableHandle> table("Table");
  class_<RunHandle>("Run")
      .smart_ptr<std::shared_ptr<RunHandle>>("RunPointer")
      .function("prepare", &RunHandle::prepare)
      .function("anticipate", &RunHandle::anticipate)
      .function("advance", &RunHandle::advance)
      .function("rewind", &RunHandle::rewind)
      .function("copy", &RunHandle::copy)
      .function("values", &RunHandle::values)
      .function("firstValues", &RunHandle::firstValues)
      .function("changes", &RunHandle::changes)
      .function("furthestStep", &RunHandle::furthestStep)
      .function("change", &RunHandle::change)
      .function("act", &RunHandle::act)
      .function("report", &RunHandle::report)
      .function("tables", &RunHandle::tables)
      .function("figures", &RunHandle::figures)
      .function("sketch", &RunHandle::sketch)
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
  function("formulaReview", &formulaReview);
  function("formulaEffect", &formulaEffect);
  function("computedNames", &computedNames);
  function("makeTable", &makeTable);
  function("startRun", &startRun);
}

}  // namespace converge

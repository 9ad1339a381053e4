import type { ControlHint, LabInfo, Parameter, Value, Values } from "../../engine/types.ts";
import { datasetKey, ownData } from "../../engine/types.ts";
import { parseTypedNumber, parseValue, valueText } from "../../engine/value-text.ts";
import { formatSetting } from "../../format.ts";
import type { Control, SelectControl, SliderControl, Typed } from "../../stage/controls.ts";
import { linearScale, logScale } from "../../stage/slider-scale.ts";
import type { Snapshot } from "../../worker/protocol.ts";
import type { FormulaControls } from "../formula/formula-controls.ts";
import type { MatrixControls } from "../matrix/matrix-controls.ts";

export interface PanelState {
  lab: LabInfo;
  snapshot: Snapshot;
  /** The scene's values, with changes that are still on their way. */
  values: Values;
  ownDataName: string | undefined;
  moreOpen: boolean;
  /** The keys of the only parameters to offer, in order. */
  only: string[] | undefined;
  formulas: FormulaControls;
  matrices: MatrixControls;
}

export interface PanelActions {
  change(changes: Values): void;
  /** Runs work that may refuse what was typed. */
  attempt(work: () => void): void;
  openMore(open: boolean): void;
}

export function parameterName({ label, symbol, unit }: Parameter): string {
  return [label, symbol, unit && `(${unit})`].filter(Boolean).join(" ");
}

function controlFor(parameter: Parameter, state: PanelState, actions: PanelActions): Control {
  const { key, type } = parameter;
  const value = state.values[key] ?? parameter.default;
  const hint = state.snapshot.run?.report.hints.find((candidate) => candidate.key === key);
  const set = (next: Value) => actions.change({ [key]: next });
  const common = {
    id: `param-${key}`,
    label: parameterName(parameter),
    help: parameter.help,
    faint: hint?.idle,
    set,
  };
  const enter = (text: string) => actions.attempt(() => set(parseValue(parameter, text)));
  const automatic = valueText(value) === "" ? hint?.chosen : undefined;
  const shown = automatic ?? value;

  switch (type) {
    case "real":
    case "integer":
      return {
        ...common,
        ...sliderOf(parameter, Number(value), hint),
        keyboard: keyboardFor(parameter),
        enter: (text) => actions.attempt(() => set(parseTypedNumber(key, text))),
      };
    case "boolean":
      return { ...common, kind: "toggle", on: value === true };
    case "choice":
      return {
        ...common,
        kind: "select",
        value: String(value),
        options: optionsOf(parameter, state),
      };
    case "column":
      return {
        ...common,
        kind: "select",
        value: String(value),
        options: [
          { id: "", label: automaticLabel(value, hint, state) },
          ...optionsOf(parameter, state),
        ],
      };
    case "choices":
    case "columns": {
      const options = optionsOf(parameter, state);
      const chosen = shown as string[];
      const names = chosen
        .slice(0, 4)
        .map((id) => options.find((option) => option.id === id)?.label ?? id);
      const clearLabel = type === "columns" ? "Automatic" : "None";
      const text =
        chosen.length > 2 && type === "columns" ? `${chosen.length} columns` : names.join(", ");
      return { ...common, kind: "picker", options, chosen, clearLabel, text: text || clearLabel };
    }
    case "formula": {
      const scene = { lab: state.lab.id, values: state.values };
      return { ...common, ...state.formulas.control(parameter, scene, set) };
    }
    case "matrix":
      return { ...common, ...state.matrices.control(parameter, String(shown), set) };
    default:
      return {
        ...common,
        ...fieldOf(shown),
        kind: "field",
        faint: common.faint || automatic !== undefined,
        immediate: type === "text" && parameter.effect === "view",
        wraps: type === "text" && parameter.effect !== "view",
        enter,
      };
  }
}

/** A keypad only where every value can be typed on it: none is negative, and none needs an e. */
function keyboardFor({ type, min, max, logFrom }: Parameter): Typed["keyboard"] {
  if ((min ?? 0) < 0) return undefined;
  if (type === "integer") return "numeric";
  return (logFrom ?? 1) >= 1e-4 && (max ?? 1) <= 1e6 ? "decimal" : undefined;
}

function automaticLabel(value: Value, hint: ControlHint | undefined, state: PanelState): string {
  if (value !== "" || !state.snapshot.run) return "Automatic";
  return hint?.chosen ? `${hint.chosen} (automatic)` : "None";
}

function fieldOf(value: Value): Omit<Typed, "enter"> {
  // Commas part the items, so they cannot also part thousands.
  const items = [value]
    .flat()
    .slice(0, 40)
    .map((item) => (typeof item === "number" ? formatSetting(item).replaceAll(",", "") : item));
  return { text: items.join(", "), exact: valueText(value) };
}

function sliderOf(
  { min, max, logFrom, type }: Parameter,
  value: number,
  hint: ControlHint | undefined,
): Pick<SliderControl, "kind" | "value" | "scale" | "marks" | "text" | "exact"> {
  const integer = type === "integer";
  const low = min ?? 0;
  const high = Math.min(max ?? 1, hint?.max ?? Infinity);
  const before = logFrom !== null && low < logFrom ? low : undefined;
  return {
    kind: "slider",
    value,
    scale:
      logFrom === null
        ? linearScale(low, high, integer)
        : logScale({ from: logFrom, to: high, before, integer }),
    marks: (hint?.marks ?? []).filter(
      (mark) => mark.value >= (logFrom ?? low) && mark.value <= high,
    ),
    text: formatSetting(value),
    exact: String(value),
  };
}

function optionsOf(parameter: Parameter, state: PanelState): SelectControl["options"] {
  if (parameter.key === datasetKey) {
    const label = state.ownDataName ?? "A file of your own…";
    return parameter.options.map((option) =>
      option.id === ownData ? { ...option, label } : option,
    );
  }
  if (parameter.type === "choice" || parameter.type === "choices") return parameter.options;
  const numbersOnly = ["features", "x", "error", "weight"].includes(parameter.role);
  return state.snapshot.columns
    .filter(({ type }) => !numbersOnly || type !== "text")
    .map(({ name }) => ({ id: name, label: name }));
}

/** The control panel, as the lab's declaration and its present report have it. */
export function panelControls(state: PanelState, actions: PanelActions): Control[] {
  const { shown, run } = state.snapshot;
  const placed = (placement: Parameter["placement"]) =>
    state.lab.params.filter(
      (parameter) => parameter.placement === placement && shown.includes(parameter.key),
    );
  const withSuggestions = (parameter: Parameter): Control[] => [
    controlFor(parameter, state, actions),
    ...(run?.report.suggestions ?? [])
      .filter(({ after }) => after === parameter.key)
      .map(({ id, label, help, changes }) => ({
        kind: "button" as const,
        id: `suggestion-${id}`,
        label,
        help,
        press: () => actions.change(changes),
      })),
  ];

  if (state.only) {
    const offered = [...placed("first"), ...placed("more")];
    return state.only
      .flatMap((key) => offered.filter((one) => one.key === key))
      .flatMap(withSuggestions);
  }
  const controls = placed("first").flatMap(withSuggestions);
  const more = placed("more");
  if (more.length === 0) return controls;
  const { moreOpen } = state;
  controls.push({
    kind: "disclosure",
    id: "more",
    label: "More",
    help: "Further settings",
    on: moreOpen,
    set: actions.openMore,
  });
  return moreOpen ? [...controls, ...more.flatMap(withSuggestions)] : controls;
}

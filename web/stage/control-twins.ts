import { button, element, setAttribute, showPopover, whenChanged } from "../dom.ts";
import type {
  ButtonControl,
  Control,
  FieldControl,
  HtmlControl,
  PickerControl,
  SelectControl,
  SliderControl,
  SwitchControl,
} from "./controls.ts";
import { fractionOf } from "./slider-scale.ts";

/** A real, transparent form control. `latest` gives the control that it now stands for. */
export interface Twin {
  element: HTMLElement;
  refresh(): void;
  /** Takes away what it has put elsewhere on the page. */
  dispose?(): void;
}

function range(latest: () => SliderControl): Twin {
  const input = element("input", { type: "range" });
  let dragging = false;
  input.addEventListener("pointerdown", () => (dragging = true));
  input.addEventListener("keydown", () => (dragging = false));
  input.addEventListener("input", () => {
    const { scale, marks, set } = latest();
    const value = scale.valueAt(input.valueAsNumber);
    const distance = (other: number) =>
      Math.abs(fractionOf(scale, other) - fractionOf(scale, value));
    // A drag catches on a mark; keys must be able to leave it.
    const [mark] = marks
      .filter((near) => dragging && distance(near.value) < 0.006)
      .sort((a, b) => distance(a.value) - distance(b.value));
    set(mark?.value ?? value);
  });
  return {
    element: input,
    refresh() {
      const { scale, value, text } = latest();
      setAttribute(input, "min", String(scale.first));
      setAttribute(input, "max", String(scale.last));
      setAttribute(input, "step", String(scale.step));
      setAttribute(input, "aria-valuetext", text);
      // Several positions may round to one value, and keys must be able to cross them.
      if (scale.valueAt(input.valueAsNumber) !== value) {
        input.value = String(scale.positionOf(value));
      }
    },
  };
}

/** The attributes of a field whose text is not prose. */
export const plainText = {
  autocomplete: "off",
  autocapitalize: "off",
  autocorrect: "off",
  spellcheck: "false",
  enterkeyhint: "done",
};

/** One text on several lines. It grows while it is edited, and Enter breaks no line. */
function paragraph(): HTMLTextAreaElement {
  const area = element("textarea", plainText);
  area.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  area.addEventListener("input", () => (area.style.minHeight = `${area.scrollHeight}px`));
  area.addEventListener("blur", () => (area.style.minHeight = ""));
  return area;
}

export function entry(latest: () => SliderControl | FieldControl): Twin {
  const first = latest();
  const wraps = first.kind === "field" && first.wraps;
  const input = wraps ? paragraph() : element("input", { ...plainText, type: "text" });
  let edited = false;
  const commit = () => {
    if (!edited) return;
    edited = false;
    latest().enter(input.value);
  };
  const refresh = () => {
    setAttribute(input, "inputmode", latest().keyboard ?? "text");
    if (!edited && input.value !== latest().exact) input.value = latest().exact;
  };
  input.addEventListener("focus", () => input.select());
  input.addEventListener("input", () => {
    edited = true;
    const control = latest();
    if (control.kind === "field" && control.immediate) control.enter(input.value);
  });
  input.addEventListener("blur", () => {
    commit();
    refresh();
  });
  input.addEventListener("keydown", (event) => {
    const { key } = event as KeyboardEvent;
    if (key === "Enter") commit();
    if (key !== "Escape") return;
    edited = false;
    refresh();
  });
  return { element: input, refresh };
}

function select(latest: () => SelectControl): Twin {
  const menu = element("select");
  const list = whenChanged((options: SelectControl["options"]) =>
    menu.replaceChildren(...options.map(({ id, label }) => new Option(label, id))),
  );
  const refresh = () => {
    list(latest().options);
    if (menu.value !== latest().value) menu.value = latest().value;
  };
  menu.addEventListener("change", () => latest().set(menu.value));
  return { element: menu, refresh };
}

function picker(latest: () => PickerControl): Twin {
  const opener = button("", open, "");
  opener.setAttribute("aria-haspopup", "dialog");
  let popover: HTMLElement | undefined;
  function open() {
    const { options, chosen, label, clearLabel } = latest();
    const boxes = options.map(({ id }) => {
      const box = element("input", { type: "checkbox", value: id });
      box.checked = chosen.includes(id);
      return box;
    });
    const rows = options.map((option, index) => element("label", {}, boxes[index], option.label));
    const list = element("div", { class: "choices" }, ...rows);
    list.addEventListener("change", () =>
      latest().set(boxes.filter(({ checked }) => checked).map(({ value }) => value)),
    );
    const untick = () => {
      for (const box of boxes) box.checked = false;
    };
    const clear = () => {
      latest().set([]);
      popover?.hidePopover();
    };
    const actions = [options.length > 8 && button("Untick all", untick), button(clearLabel, clear)];
    popover?.remove();
    popover = element(
      "div",
      { role: "dialog", "aria-label": label },
      list,
      element("div", { class: "actions" }, ...actions),
    );
    showPopover(popover, document.body, opener.getBoundingClientRect());
  }
  return { element: opener, refresh() {}, dispose: () => popover?.remove() };
}

function toggle(latest: () => SwitchControl): Twin {
  const box = element("input", { type: "checkbox", role: "switch" });
  box.addEventListener("change", () => latest().set(box.checked));
  return { element: box, refresh: () => (box.checked = latest().on) };
}

function disclosure(latest: () => SwitchControl): Twin {
  const opener = button("", () => latest().set(!latest().on), "");
  return {
    element: opener,
    refresh: () => setAttribute(opener, "aria-expanded", String(latest().on)),
  };
}

function push(latest: () => ButtonControl): Twin {
  return { element: button("", () => latest().press(), ""), refresh() {} };
}

function html(latest: () => HtmlControl): Twin {
  return { element: element("div", { role: "group" }, latest().content), refresh() {} };
}

export function controlTwin(latest: () => Control): Twin {
  const makers = {
    slider: range,
    field: entry,
    select,
    picker,
    toggle,
    disclosure,
    button: push,
    html,
  };
  // A control keeps its kind for as long as its twin lives.
  return (makers[latest().kind] as (latest: () => Control) => Twin)(latest);
}

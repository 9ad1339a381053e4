import { button, element } from "../../dom.ts";
import { defaultOptions } from "../../embed/options.ts";
import { formatCount } from "../../format.ts";
import { assets } from "../../site.ts";
import { elementSnippet, frameSnippet, type Snippet } from "./snippets.ts";

interface Named {
  id: string;
  label: string;
  /** It appears only with other settings, as momentum does with another optimiser. */
  dormant?: boolean;
}

export interface Embeddable {
  title: string;
  /** The present settings, from the start. */
  fromStart: string;
  /** The run as it went, stopped at `step`. */
  atStep: string;
  step: number;
  paused: boolean;
  controls: Named[];
  figures: Named[];
  /** What the teacher should know about the data. */
  remark?: string;
}

function checklist(legend: string, items: Named[], isOn: (id: string) => boolean = () => true) {
  const boxes = items.map(({ id }) =>
    Object.assign(element("input", { type: "checkbox", value: id }), { checked: isOn(id) }),
  );
  const rows = (dormant: boolean) =>
    items.flatMap((item, index) =>
      Boolean(item.dormant) === dormant ? element("label", {}, boxes[index], item.label) : [],
    );
  const later = rows(true);
  const list = element(
    "div",
    { class: "checklist" },
    ...rows(false),
    later.length > 0 && element("p", {}, "With other settings"),
    ...later,
  );
  const chosen = () => boxes.filter(({ checked }) => checked).map(({ value }) => value);
  const setAll = (checked: boolean) => () => {
    for (const box of boxes) box.checked = checked;
    boxes[0]?.dispatchEvent(new Event("change", { bubbles: true }));
  };
  const shortcuts =
    items.length > 4 &&
    element(
      "div",
      { class: "actions" },
      button("All", setAll(true)),
      button("None", setAll(false)),
    );
  return {
    element: element("fieldset", {}, element("legend", {}, legend), list, shortcuts),
    chosen,
    /** Nothing where all are chosen, so that those which appear later are shown too. */
    pairs: (key: string): Snippet["options"] =>
      chosen().length === items.length ? [] : [[key, chosen().join()]],
  };
}

function codeBox(label: string, write: (snippet: Snippet) => string) {
  const field = element("textarea", { readonly: "", rows: "4", spellcheck: "false" });
  const outcome = element("span", { role: "status" });
  const copy = button("Copy", async () => {
    field.select();
    const copied = await navigator.clipboard?.writeText(field.value).then(
      () => true,
      () => false,
    );
    outcome.textContent = copied ? "Copied." : "It is selected: copy it with the keyboard.";
  });
  return {
    element: element("div", { class: "code" }, element("label", {}, label, field), copy, outcome),
    show(snippet: Snippet) {
      field.value = write(snippet);
      outcome.textContent = "";
    },
  };
}

/** Lets a teacher choose what shows, and writes the snippets. */
export function showEmbedDialog(lab: Embeddable): void {
  const defaults: Record<string, boolean> = { ...defaultOptions, step: lab.paused };
  const controls = checklist("Controls", lab.controls);
  const figures = checklist("Figures", lab.figures);
  const others = checklist(
    "Also",
    [
      { id: "tables", label: "Tables of results" },
      { id: "notes", label: "Notes" },
      { id: "navigation", label: "Scenes, toolbar and other labs" },
      { id: "step", label: `Open paused at step ${formatCount(lab.step)}` },
    ],
    (id) => defaults[id] ?? false,
  );
  const boxes = [
    // The single file has no element.js beside it.
    ...(typeof assets === "string"
      ? [codeBox("As an element, which fits its height", elementSnippet)]
      : []),
    codeBox("As an iframe, where scripts are not allowed", frameSnippet),
  ];
  const write = () => {
    const on = others.chosen();
    const flags = Object.entries(defaultOptions)
      .filter(([key, initial]) => on.includes(key) !== initial)
      .map(([key, initial]): [string, string] => [key, String(!initial)]);
    const options = [...controls.pairs("controls"), ...figures.pairs("figures"), ...flags];
    const link = on.includes("step") ? lab.atStep : lab.fromStart;
    for (const box of boxes) box.show({ title: lab.title, link, options });
  };

  const isLocal = location.protocol === "file:" || /^(localhost|127\.|\[::1)/.test(location.host);
  const remarks = [
    lab.remark,
    isLocal &&
      "This address works on this computer only. Put the site on a server, and embed from there.",
  ];
  const close = button("×", () => dialog.close(), "dismiss");
  close.ariaLabel = "Close";
  const dialog = element(
    "dialog",
    { class: "embed-dialog", "aria-label": "Embed this lab" },
    element("header", {}, element("h2", {}, "Embed this lab"), close),
    element("div", { class: "choices" }, controls.element, figures.element, others.element),
    ...remarks.map((text) => (text ? element("p", {}, text) : undefined)),
    ...boxes.map((box) => box.element),
  );
  dialog.addEventListener("change", write);
  dialog.addEventListener("close", () => dialog.remove());
  write();
  document.body.append(dialog);
  dialog.showModal();
}

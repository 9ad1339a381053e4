import { bundledData } from "../data/bundled.ts";
import { element } from "../dom.ts";
import type { ListedLab } from "../site.ts";
import { jumpButton } from "./jump-button.ts";
import { labShelves } from "./lab-shelves.ts";
import { thirdPartyNotices } from "./third-party.ts";

export function gallery(labs: ListedLab[], lessons?: HTMLElement): HTMLElement {
  const credits = Object.values(bundledData).map(({ title, credit }) =>
    element("li", {}, element("strong", {}, title), `: ${credit}`),
  );
  const { search, parts, shelves } = labShelves(labs);
  return element(
    "main",
    { class: "gallery" },
    element("h1", {}, "Watch it converge"),
    element(
      "p",
      { class: "lead" },
      "Small laboratories for data analysis. Turn a knob, and see the algorithm run beside what theory predicts. Drop in a file of your own: it never leaves your browser.",
    ),
    element(
      "div",
      { class: "ways-in" },
      search,
      element(
        "nav",
        { "aria-label": "For teachers" },
        element("a", { class: "button", href: "#course-map" }, "Course map"),
        lessons && jumpButton("Lessons", lessons),
      ),
    ),
    parts,
    shelves,
    lessons,
    element(
      "footer",
      {},
      element("h2", {}, "Built-in data"),
      element("ul", {}, ...credits),
      thirdPartyNotices(),
    ),
  );
}

import { bundledData } from "../data/bundled.ts";
import { element } from "../dom.ts";
import type { LabInfo } from "../engine/types.ts";
import { addressOf } from "../site.ts";

function card({ id, title, summary }: LabInfo): HTMLElement {
  const thumbnail = (theme: string) =>
    element("img", {
      class: `only-${theme}`,
      src: addressOf(`thumbnails/${id}-${theme}.svg`),
      alt: "",
      loading: "lazy",
    });
  return element(
    "a",
    { class: "card", href: `#${id}` },
    element("div", { class: "thumbnail" }, thumbnail("light"), thumbnail("dark")),
    element("h2", {}, title),
    element("p", {}, summary),
  );
}

export function gallery(labs: LabInfo[]): HTMLElement {
  const credits = Object.values(bundledData).map(({ title, credit }) =>
    element("li", {}, element("strong", {}, title), `: ${credit}`),
  );
  return element(
    "main",
    { class: "gallery" },
    element("h1", {}, "Watch it converge"),
    element(
      "p",
      { class: "lead" },
      "Small laboratories for data analysis. Turn a knob, and see the algorithm run beside what theory predicts. Drop in a file of your own: it never leaves your browser.",
    ),
    element("div", { class: "cards" }, ...labs.map(card)),
    element("footer", {}, element("h2", {}, "Built-in data"), element("ul", {}, ...credits)),
  );
}

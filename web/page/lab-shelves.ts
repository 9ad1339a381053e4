import { element, setText } from "../dom.ts";
import { addressOf, type ListedLab, loadProse } from "../site.ts";
import { jumpButton } from "./jump-button.ts";
import { search } from "./lab-search.ts";

/** Any other part is called by its folder's name. */
const partTitles: Record<string, string> = {
  foundations: "Calculus and counting",
  optimization: "Optimisation",
  learning: "Learning from data",
};

function titleOfPart(part: string): string {
  return partTitles[part] ?? part.charAt(0).toUpperCase() + part.slice(1).replaceAll("-", " ");
}

/** Fetched when the first search begins. */
let prose: Record<string, string> = {};

function card(lab: ListedLab) {
  const thumbnail = (theme: string) =>
    element("img", {
      class: `only-${theme}`,
      loading: "lazy",
      src: addressOf(`thumbnails/${lab.id}-${theme}.svg`),
      alt: "",
    });
  const scene = element("p", { class: "found" });
  const link = element(
    "a",
    { class: "card", href: `#${lab.id}` },
    element("div", { class: "thumbnail" }, thumbnail("light"), thumbnail("dark")),
    element("h3", {}, lab.title),
    element("p", {}, lab.summary),
    scene,
  );
  /** Returns whether it is shown. It leads to the scene that was found. */
  const filter = (query: string) => {
    const found = search({ ...lab, part: titleOfPart(lab.part), prose: prose[lab.id] }, query);
    link.hidden = !found;
    link.hash = found?.preset ? `${lab.id}?preset=${found.preset.id}` : lab.id;
    const elsewhere = found?.inProse ? "In its notes or controls" : "";
    setText(scene, found?.preset ? `Scene: ${found.preset.title}` : elsewhere);
    return found !== undefined;
  };
  return { link, filter };
}

function shelf(part: string, labs: ListedLab[]) {
  const cards = labs.filter((lab) => lab.part === part).map(card);
  const section = element(
    "section",
    {},
    element("h2", {}, titleOfPart(part)),
    element("div", { class: "cards" }, ...cards.map(({ link }) => link)),
  );
  const jump = jumpButton(titleOfPart(part), section);
  /** Returns how many labs are shown. */
  const filter = (query: string) => {
    const count = cards.filter((one) => one.filter(query)).length;
    section.hidden = jump.hidden = count === 0;
    return count;
  };
  return { section, jump, filter };
}

/** Kept, so that going back from a lab returns to the search that led there. */
let lastQuery = "";

/** The search field, the list of the parts of the course, and the labs under a heading for each. */
export function labShelves(labs: ListedLab[]) {
  const shelves = [...new Set(labs.map(({ part }) => part))].map((part) => shelf(part, labs));
  const field = element("input", {
    type: "search",
    placeholder: "Search the labs, their scenes and notes",
    "aria-label": "Search the labs",
    autocomplete: "off",
    value: lastQuery,
  });
  const tally = element("span", { "aria-live": "polite" });
  const filter = () => {
    lastQuery = field.value;
    const count = shelves.reduce((sum, one) => sum + one.filter(lastQuery), 0);
    const found = count > 0 ? `${count} of ${labs.length} labs` : "No lab has all those words.";
    setText(tally, lastQuery.trim() === "" ? "" : found);
  };
  const searchProseToo = async () => {
    // Without it, titles and scenes are still found.
    prose = await loadProse().catch(() => prose);
    filter();
  };
  field.addEventListener("input", filter);
  field.addEventListener("focus", searchProseToo, { once: true });
  filter();
  return {
    search: element("div", { class: "search", role: "search" }, field, tally),
    parts: element(
      "nav",
      { class: "parts", "aria-label": "Parts" },
      ...shelves.map(({ jump }) => jump),
    ),
    shelves: element("div", { class: "shelves" }, ...shelves.map(({ section }) => section)),
  };
}

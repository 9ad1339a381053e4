import { assetsBeside } from "../assets.ts";
import { element } from "../dom.ts";
import type { LabInfo } from "../engine/types.ts";
import { DataTools } from "./data/data-tools.ts";
import { OwnData } from "./data/own-data.ts";
import { gallery } from "./gallery.ts";
import { LabPage } from "./lab/lab-page.ts";
import type { Services } from "./lab/services.ts";
import { linkedData, linkedLab, usesOwnData } from "./link.ts";
import { startMachinery } from "./machinery.ts";
import { Messages } from "./messages.ts";
import { Theme } from "./theme.ts";
import { WorkKeeper, workExtension } from "./work/work-keeper.ts";

const assets = import.meta.url;
const loadAsset = assetsBeside(assets);
const messages = new Messages();
const theme = new Theme();
const ownData = new OwnData(assets, messages);
const dataTools = new DataTools(ownData, assets, messages);
const keeper = new WorkKeeper(ownData, messages);
const title = element("h1");
const brand = element(
  "a",
  { class: "brand", href: "#" },
  element("img", { src: "icon.svg", alt: "" }),
  element("span", {}, "Converge Lab"),
);
const header = element(
  "header",
  {},
  brand,
  title,
  element("div", { class: "tools" }, dataTools.element, theme.button),
);
document.body.replaceChildren(header, element("main"), messages.element);

const labs: LabInfo[] = JSON.parse(new TextDecoder().decode(await loadAsset("catalogue.json")));
let services: Promise<Services> | undefined;
let page: LabPage | undefined;

async function startServices(): Promise<Services> {
  const { stage, engine } = await startMachinery(assets, loadAsset);
  const followTheme = () => {
    stage.dark = theme.dark;
    stage.redraw();
  };
  const followData = () => {
    engine.send({ type: "data", dataset: ownData.dataset });
    page?.takeNewData();
  };
  theme.addEventListener("change", followTheme);
  ownData.addEventListener("change", followData);
  followTheme();
  followData();
  return { stage, engine, ownData, dataTools, keeper, messages, loadAsset };
}

function show(main: HTMLElement, lab?: LabInfo): void {
  document.querySelector("main")?.replaceWith(main);
  title.textContent = lab?.title ?? "";
  title.hidden = !lab;
  document.title = lab ? `${lab.title} · Converge Lab` : "Converge Lab";
}

const labOf = (hash: string) => labs.find(({ id }) => id === linkedLab(hash));
let arrivals = 0;

async function route(): Promise<void> {
  const arrival = ++arrivals;
  const { hash } = location;
  const lab = labOf(hash);
  const work = keeper.work ?? { link: hash };
  const source = linkedData(hash);
  messages.clear();
  scrollTo(0, 0);
  const restoring = keeper.arrive(source ? "never" : usesOwnData(hash) ? "always" : "if-none");
  const hasData = dataTools.loadLinked(source);
  if (page && page.lab === lab && dataTools.holds(source) && !restoring) {
    return page.open(work, source !== undefined);
  }
  page?.close();
  page = undefined;
  if (!lab) {
    if (linkedLab(hash) !== "") messages.show(`There is no lab “${linkedLab(hash)}”.`);
    return show(gallery(labs));
  }

  const notice = element("p", {}, "Loading…");
  show(element("main", { class: "waiting" }, notice), lab);
  try {
    services ??= startServices();
    const [ready, loaded] = await Promise.all([services, hasData, restoring]);
    if (arrival !== arrivals) return;
    page = new LabPage(lab, ready);
    show(page.element, lab);
    // Without the link's data, its columns and excluded rows must not be applied to other data.
    if (loaded) page.open(work, source !== undefined);
    else page.open({ link: `#${lab.id}?` }, false);
  } catch (error) {
    services = undefined;
    notice.replaceWith(element("p", { role: "alert" }, (error as Error).message));
  }
}

ownData.intercept = (file) => {
  if (!file.name.toLowerCase().endsWith(workExtension)) return false;
  keeper
    .open(file, (link) => labOf(link) !== undefined)
    .then((opened) => (opened ? route() : undefined));
  return true;
};
ownData.addEventListener("change", () => {
  if (!labOf(location.hash) && !keeper.restoring) dataTools.announce();
});
// Unlike "hashchange", this also fires between entries that differ only in their data.
addEventListener("popstate", route);
await route();

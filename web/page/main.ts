import { assetsBeside } from "../assets.ts";
import { element } from "../dom.ts";
import type { LabInfo } from "../engine/types.ts";
import { DataTools } from "./data/data-tools.ts";
import { OwnData } from "./data/own-data.ts";
import { gallery } from "./gallery.ts";
import { LabPage, type Services } from "./lab/lab-page.ts";
import { linkedData, linkedLab } from "./link.ts";
import { startMachinery } from "./machinery.ts";
import { Messages } from "./messages.ts";
import { Theme } from "./theme.ts";

const assets = import.meta.url;
const loadAsset = assetsBeside(assets);
const messages = new Messages();
const theme = new Theme();
const ownData = new OwnData(assets, messages);
const dataTools = new DataTools(ownData, assets, messages);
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
    page?.useOwnData();
  };
  theme.addEventListener("change", followTheme);
  ownData.addEventListener("change", followData);
  followTheme();
  followData();
  return { stage, engine, ownData, dataTools, messages, loadAsset };
}

function show(main: HTMLElement, lab?: LabInfo): void {
  document.querySelector("main")?.replaceWith(main);
  title.textContent = lab?.title ?? "";
  title.hidden = !lab;
  document.title = lab ? `${lab.title} · Converge Lab` : "Converge Lab";
}

async function route(): Promise<void> {
  const { hash } = location;
  const id = linkedLab(hash);
  const lab = labs.find((known) => known.id === id);
  messages.clear();
  scrollTo(0, 0);
  const source = linkedData(hash);
  const hasData = dataTools.loadLinked(source);
  if (page && page.lab === lab && dataTools.holds(source)) return page.open(hash);
  page?.close();
  page = undefined;
  if (!lab) {
    if (id !== "") messages.show(`There is no lab “${id}”.`);
    return show(gallery(labs));
  }

  const notice = element("p", {}, "Loading…");
  show(element("main", { class: "waiting" }, notice), lab);
  try {
    services ??= startServices();
    const ready = await services;
    // Without the link's data, its columns and excluded rows must not be applied to other data.
    const scene = (await hasData) ? hash : `#${id}?`;
    if (location.hash !== hash || page) return;
    page = new LabPage(lab, ready);
    show(page.element, lab);
    page.open(scene);
  } catch (error) {
    services = undefined;
    notice.replaceWith(element("p", { role: "alert" }, (error as Error).message));
  }
}

ownData.addEventListener("change", () => {
  if (!labs.some(({ id }) => id === linkedLab(location.hash))) dataTools.announce();
});
addEventListener("hashchange", route);
await route();

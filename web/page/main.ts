import { element } from "../dom.ts";
import {
  addressOf,
  assets,
  loadAsset,
  loadCatalogue,
  loadDeclaration,
  loadEngine,
  loadLabs,
  type SiteLab,
} from "../site.ts";
import { EngineClient } from "../worker/engine-client.ts";
import { DataTools } from "./data/data-tools.ts";
import { OwnData } from "./data/own-data.ts";
import { Embed } from "./embed/embed.ts";
import { embedding, framed } from "./embed/embedding.ts";
import { Visibility } from "./embed/visibility.ts";
import { LabPage } from "./lab/lab-page.ts";
import type { Services } from "./lab/services.ts";
import { isLessonLink, isMarkdown } from "./lesson/lesson-file.ts";
import { Lessons } from "./lesson/lessons.ts";
import { linkedData, linkedLab, usesOwnData } from "./link.ts";
import { reportLostPicture } from "./lost-picture.ts";
import { checkWebAssembly, startStage } from "./machinery.ts";
import { Messages } from "./messages.ts";
import { Theme } from "./theme.ts";
import { WorkKeeper, workExtension } from "./work/work-keeper.ts";

const visibility = new Visibility();
const messages = new Messages();
const theme = new Theme();
const ownData = new OwnData(messages);
const dataTools = new DataTools(ownData, messages);
const keeper = new WorkKeeper(ownData, messages);
const embed =
  embedding &&
  new Embed(embedding, {
    ownData,
    messages,
    wholeRun: async () => (await services)?.engine.wholeRun(),
    async page() {
      visibility.want();
      await routed;
      return page;
    },
    open(link) {
      history.replaceState(null, "", `#${link.slice(link.indexOf("#") + 1)}`);
      routed = route();
    },
  });
const title = element("h1");
const brand = element(
  "a",
  { class: "brand", href: "#" },
  element("img", { src: addressOf("icon.svg"), alt: "" }),
  element("span", {}, "Converge Lab"),
);
const header = element(
  "header",
  {},
  brand,
  title,
  element("div", { class: "tools" }, dataTools.element, embed?.element, theme.button),
);
document.body.replaceChildren(header, element("main", { class: "waiting" }), messages.element);

let labs: SiteLab[] = [];
const lessons = embed ? undefined : new Lessons({ messages, navigate });
let services: Promise<Services> | undefined;
let page: LabPage | undefined;

async function startServices(lab: SiteLab): Promise<Services> {
  await checkWebAssembly();
  const [stage, compiled] = await Promise.all([startStage(framed), loadEngine(lab)]);
  const engine = new EngineClient(compiled);
  const followTheme = () => {
    stage.dark = theme.dark;
    stage.redraw();
  };
  const followData = () => {
    engine.send({ type: "data", dataset: ownData.dataset });
    page?.takeNewData();
  };
  const followView = () =>
    engine.setView({ resting: !visibility.visible, figures: embedding?.figures });
  reportLostPicture(stage.element, messages);
  stage.compact = embedding !== undefined;
  visibility.addEventListener("change", followView);
  followView();
  theme.addEventListener("change", followTheme);
  ownData.addEventListener("change", followData);
  followTheme();
  followData();
  return { stage, engine, ownData, dataTools, keeper, messages, loadAsset, lessons };
}

function show(main: HTMLElement, lab?: SiteLab): void {
  document.querySelector("main")?.replaceWith(main);
  title.textContent = lab?.title ?? "";
  title.hidden = !lab;
  document.title = lab ? `${lab.title} · Converge Lab` : "Converge Lab";
}

const courseMapRoute = "course-map";
const unfetched = "This page could not be fetched. Check the connection, and reload.";

/** Both are fetched on demand, so that a link to a lab does not pay for them. */
async function overview(name: string): Promise<HTMLElement> {
  if (name === courseMapRoute) {
    const [{ courseMap }, listed] = await Promise.all([
      import("./course-map/course-map.ts"),
      loadCatalogue(),
    ]);
    return courseMap(listed);
  }
  const [{ gallery }, listed] = await Promise.all([import("./gallery.ts"), loadCatalogue()]);
  return gallery(listed, lessons?.shelf());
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
  if (!embedding) scrollTo(0, 0);
  const restoring = keeper.arrive(source ? "never" : usesOwnData(hash) ? "always" : "if-none");
  const hasData = dataTools.loadLinked(source);
  if (page && page.lab.id === lab?.id && dataTools.holds(source) && !restoring) {
    return page.open(work, source !== undefined);
  }
  page?.close();
  page = undefined;
  if (!lab) {
    const name = linkedLab(hash);
    if (lessons && isLessonLink(hash)) lessons.openLink(hash);
    else if (!["", courseMapRoute].includes(name)) messages.show(`There is no lab “${name}”.`);
    if (embedding?.navigation === false && name !== courseMapRoute) {
      return show(element("main", { class: "waiting" }, element("p", {}, "No lab is open.")));
    }
    const main = await overview(name).catch(() =>
      element("main", { class: "waiting" }, element("p", { role: "alert" }, unfetched)),
    );
    if (arrival === arrivals) show(main);
    return;
  }

  const notice = element("p", {}, "Loading…");
  show(element("main", { class: "waiting" }, notice), lab);
  try {
    services ??= startServices(lab);
    const [ready, declaration, loaded] = await Promise.all([
      services,
      loadDeclaration(lab),
      hasData,
      restoring,
    ]);
    const compiled = await loadEngine(lab);
    if (arrival !== arrivals) return;
    ready.engine.use(compiled);
    page = new LabPage(declaration, ready);
    embed?.follow(page);
    show(page.element, lab);
    // Without the link's data, its columns and excluded rows must not be applied to other data.
    if (loaded) page.open(work, source !== undefined);
    else page.open({ link: `#${lab.id}?` }, false);
  } catch (error) {
    services = (await services?.catch(() => undefined)) && services;
    notice.replaceWith(element("p", { role: "alert" }, (error as Error).message));
  }
}

function navigate(link: string, replace = false): void {
  keeper.flush();
  history[replace ? "replaceState" : "pushState"](null, "", link);
  route();
}

ownData.intercept = (file) => {
  if (lessons && isMarkdown(file)) return lessons.takeFile(file);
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
addEventListener("popstate", () => {
  if (labs.length > 0) routed = route();
});
let routed = visibility.wanted.then(async () => {
  labs = await loadLabs();
  await route();
});
await routed;
// An embed's readers did not ask for the whole site. Where storage is forbidden, nothing is kept.
if (typeof assets === "string" && !embedding) {
  navigator.serviceWorker?.register("offline.js").catch(() => {});
}

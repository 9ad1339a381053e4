import { button, element, whenChanged } from "../../dom.ts";
import type { EmbedOptions } from "../../embed/options.ts";
import type { LabState } from "../../embed/protocol.ts";
import { datasetKey, type LabInfo } from "../../engine/types.ts";
import type { LabPage } from "../lab/lab-page.ts";
import { linkedLab } from "../link.ts";
import { HostChannel } from "./host-channel.ts";
import { type Controlled, RemoteControl } from "./remote-control.ts";

/** A click on a link would add to the host page's history, and so spoil its Back button. */
function keepLinksOutOfHistory(open: (link: string) => void): void {
  addEventListener("click", (event) => {
    const link = (event.target as Element).closest?.("a[href]") as HTMLAnchorElement | null;
    const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (!link || event.defaultPrevented || modified) return;
    const address = link.getAttribute("href") ?? "";
    if (address.startsWith("#")) {
      event.preventDefault();
      open(address);
    } else if (!link.download) {
      link.target = "_blank";
    }
  });
}

/** Ctrl and the wheel is the browser's zoom, until the student has clicked the figure. */
function leaveWheelToBrowser(): void {
  const guard = (event: WheelEvent) => {
    const figure = (event.target as Element).closest?.("[data-twin=figure]");
    if (figure && !(document.hasFocus() && figure.matches(":focus-within")))
      event.stopPropagation();
  };
  addEventListener("wheel", guard, { capture: true, passive: true });
}

/** What makes the page an embed: less around the lab, and a line to the host page. */
export class Embed {
  /** For the page's header. */
  readonly element: HTMLElement;
  readonly #options: EmbedOptions;
  readonly #app: Controlled;
  readonly #firstLink = location.hash;
  readonly #remote: RemoteControl;
  readonly #announce: ((result: LabState) => void) | undefined;

  constructor(options: EmbedOptions, app: Controlled) {
    this.#options = options;
    this.#app = app;
    this.#remote = new RemoteControl(app);
    const { classList } = document.documentElement;
    classList.add("embed");
    for (const part of ["notes", "tables", "navigation"] as const) {
      classList.toggle(`without-${part}`, !options[part]);
    }
    keepLinksOutOfHistory(app.open);
    leaveWheelToBrowser();

    const full = element("a", { class: "button", href: location.pathname }, "Full page");
    for (const type of ["pointerdown", "focus", "click"]) {
      full.addEventListener(type, () => (full.hash = location.hash));
    }
    const startOver = button("Start over", () => app.open(this.#firstLink));
    this.element = element("div", { class: "embed-tools" }, startOver, full);

    if (!options.origin || parent === window) return;
    const host = new HostChannel(options.origin, (command) => this.#remote.obey(command));
    this.#announce = whenChanged((result) => host.send({ event: "result", result }));
  }

  /** Call for each lab that is opened. */
  follow(page: LabPage): void {
    this.#checkControls(page.lab);
    page.onReadout = (snapshot) => {
      if (snapshot.run && snapshot.seeking === undefined) {
        this.#announce?.(this.#remote.stateOf(snapshot, page));
      }
    };
  }

  #checkControls({ id, params, title }: LabInfo): void {
    const { controls } = this.#options;
    const has = (key: string) => params.some((parameter) => parameter.key === key);
    const takesData = has(datasetKey) && (controls?.includes(datasetKey) ?? true);
    document.documentElement.classList.toggle("without-data", !takesData);
    const unknown = id === linkedLab(this.#firstLink) && controls?.find((key) => !has(key));
    if (unknown) this.#app.messages.show(`${title} has no control “${unknown}”.`);
  }
}

import { datasetKey, ownData } from "../../engine/types.ts";
import type { Snapshot } from "../../worker/protocol.ts";
import { linkable } from "../data/inline.ts";
import { datasetOf } from "../data/lab-data.ts";
import { copy } from "../hand-over.ts";
import { type LinkContent, readLink, writeLink } from "../link.ts";
import type { Work } from "../work/work.ts";
import { parameterName } from "./parameter-controls.ts";
import type { RunController } from "./run-controller.ts";
import type { Services } from "./services.ts";
import type { SweepPanel } from "./sweep-panel.ts";

/** Between the open lab and what is kept of it: the address, links and saved work. */
export class LabWork {
  readonly #run: RunController;
  readonly #sweep: SweepPanel;
  readonly #services: Services;

  constructor(run: RunController, sweep: SweepPanel, services: Services) {
    this.#run = run;
    this.#sweep = sweep;
    this.#services = services;
  }

  /** A pinned run and a sweep outlast a change of scene, unless the work brings its own. */
  open({ link, pinned, sweep }: Work, namesData: boolean): void {
    if (pinned) {
      this.#openLink(pinned, false);
      this.#run.pin(true);
    }
    if (sweep) this.#sweep.restore(sweep);
    this.#openLink(link, namesData);
  }

  /** The address holds the present settings; the history keeps the rest beside it. */
  keep(snapshot: Snapshot): void {
    const run = this.#run;
    const { scene, record, shown } = snapshot;
    const source = this.#sourceFor(snapshot);
    const { presenting } = this.#services.stage;
    const address = writeLink(run.lab, { scene, shown, preset: run.preset, presenting, source });
    // A run that goes on would have to be written down again at every step.
    const lastChange = record.changes?.findLast(({ step }) => step <= run.step)?.step ?? 0;
    const step = run.playing && !run.ended ? lastChange : run.step;
    this.#services.keeper.note(address, this.#workOf(snapshot, step, run.playing));
  }

  save(): void {
    const { lab, snapshot, step, ended } = this.#run;
    if (snapshot) this.#services.keeper.save(lab.id, this.#workOf(snapshot, step, ended));
  }

  async copyLink(beside: Element): Promise<void> {
    const { lab, snapshot, step, ended } = this.#run;
    if (!snapshot) return;
    const { presenting } = this.#services.stage;
    const content = { ...this.#contentOf(snapshot, step, ended), presenting };
    const own = this.#sourceFor(snapshot);
    const source = own && (await linkable(own));
    if (own && !source) {
      this.#services.messages.show(
        "Your data is too large for a link, so this link holds only the settings. Use Save to pass on everything.",
      );
    }
    const link = new URL(location.pathname + writeLink(lab, { ...content, source }), location.href);
    await copy(link.href, beside, source ? "Link copied, with your data in it." : "Link copied.");
  }

  async embed(): Promise<void> {
    const { lab, snapshot, step, playing, ended, preset } = this.#run;
    if (!snapshot) return;
    const { showEmbedDialog } = await import("../embed/embed-dialog.ts");
    const own = this.#sourceFor(snapshot);
    const source = own && (await linkable(own));
    const { scene, shown } = snapshot;
    const figures = this.#services.stage.element.querySelectorAll("[data-twin=figure]");
    showEmbedDialog({
      title: lab.title,
      fromStart: writeLink(lab, { scene, shown, preset, source }),
      atStep: writeLink(lab, { ...this.#contentOf(snapshot, step, false), source }),
      step,
      paused: !playing && !ended,
      controls: lab.params
        .filter(({ placement }) => placement !== "hidden")
        .map((parameter) => ({
          id: parameter.key,
          label: parameterName(parameter),
          dormant: !shown.includes(parameter.key),
        })),
      figures: [...figures]
        .map((twin) => ({ id: twin.getAttribute("data-id") ?? "", label: twin.ariaLabel ?? "" }))
        .filter(({ id }) => id !== "sweep"),
      remark:
        own &&
        (source
          ? "The snippet holds your data, or its address, for anyone to read."
          : "Your data is too large for a snippet. Put the file on a server, and add data=ADDRESS to the link."),
    });
  }

  #sourceFor(snapshot: Snapshot) {
    return datasetOf(snapshot) === ownData ? this.#services.ownData.source : undefined;
  }

  #contentOf({ record, shown }: Snapshot, step: number, playing: boolean): LinkContent {
    return { scene: record, shown, preset: this.#run.preset, step, playing };
  }

  #workOf(snapshot: Snapshot, step: number, playing: boolean): Work {
    const { lab, preset } = this.#run;
    const { pinned } = snapshot;
    return {
      link: writeLink(lab, { ...this.#contentOf(snapshot, step, playing), shown: undefined }),
      pinned: pinned && writeLink(lab, { scene: pinned.record, preset, step: pinned.step }),
      sweep: this.#sweep.kept,
    };
  }

  #openLink(hash: string, namesData: boolean): void {
    const { messages, playing, ...link } = readLink(this.#run.lab, hash);
    for (const text of messages) this.#services.messages.show(text);
    if (namesData && (link.params[datasetKey] ?? ownData) === ownData) {
      this.#run.open({ ...link, ownData: "always", ownParams: link.params }, playing);
    } else {
      const ownParams = this.#services.ownData.choices.valuesFor(this.#run.lab);
      const own = hash.includes("?") ? undefined : "if-usable";
      this.#run.open({ ...link, ownData: own, ownParams }, playing);
    }
  }
}

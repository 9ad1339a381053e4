import type { LoadAsset } from "../../assets.ts";
import { element, setAttribute } from "../../dom.ts";
import { datasetKey, type LabInfo, ownData, type Values } from "../../engine/types.ts";
import { parseSeed } from "../../engine/value-text.ts";
import { InputError } from "../../input-error.ts";
import type { Stage } from "../../stage/stage.ts";
import type { Gesture } from "../../stage/types.ts";
import type { EngineClient } from "../../worker/engine-client.ts";
import type { Snapshot } from "../../worker/protocol.ts";
import type { DataTools } from "../data/data-tools.ts";
import { datasetOf } from "../data/lab-data.ts";
import type { OwnData } from "../data/own-data.ts";
import { linkedData, readLink, writeLink } from "../link.ts";
import type { Messages } from "../messages.ts";
import { panelControls } from "./parameter-controls.ts";
import { Readout } from "./readout.ts";
import { ResultTables } from "./result-tables.ts";
import { RunController } from "./run-controller.ts";
import { SceneBar } from "./scene-bar.ts";
import { transportControls } from "./transport-controls.ts";

/** Numbers that change faster than this cannot be read. */
const readoutIntervalMs = 100;
/** Browsers limit how often the address may be rewritten. */
const addressDelayMs = 350;
const fastestFollowable = 25;

export interface Services {
  stage: Stage;
  engine: EngineClient;
  ownData: OwnData;
  dataTools: DataTools;
  messages: Messages;
  loadAsset: LoadAsset;
}

/** One lab on the page: joins the run in the worker to the stage and the HTML around it. */
export class LabPage {
  readonly element: HTMLElement;
  readonly lab: LabInfo;
  readonly #services: Services;
  readonly #run: RunController;
  readonly #scenes: SceneBar;
  readonly #readout: Readout;
  readonly #tables = new ResultTables();
  #arrived: Snapshot | undefined;
  #moreOpen = false;
  #controlsStale = false;
  #nextReadout = 0;
  #address = "";
  #addressTimer: ReturnType<typeof setTimeout> | undefined;
  #lastReplacement = -Infinity;

  constructor(lab: LabInfo, services: Services) {
    const { stage, engine, messages } = services;
    this.lab = lab;
    this.#services = services;
    this.#run = new RunController(lab, engine, () => this.#invalidate());
    this.#scenes = new SceneBar(lab, () => this.useOwnData());
    this.#readout = new Readout(stage.slots);
    const reading = element("div", { class: "reading" }, this.#notes(), this.#tables.element);
    this.element = element("main", { class: "lab" }, this.#scenes.element, stage.element, reading);

    stage.clear();
    stage.listener = {
      beforeFrame: () => this.#beforeFrame(),
      gesture: (gesture) => this.#gesture(gesture),
    };
    engine.listener = {
      snapshot: (snapshot) => {
        this.#arrived = snapshot;
        stage.redraw();
      },
      message: (text) => messages.show(text),
      replaced: (reason) => this.#recover(reason),
    };
  }

  open(hash: string): void {
    const { messages, ...link } = readLink(this.lab, hash);
    for (const text of messages) this.#services.messages.show(text);
    this.#leaveScene();
    if (linkedData(hash) && (link.params[datasetKey] ?? ownData) === ownData) {
      this.#run.open({ ...link, ownData: "always", ownParams: link.params });
    } else {
      const own = hash.includes("?") ? undefined : "if-usable";
      this.#run.open({ ...link, ownData: own, ownParams: this.#carried() });
    }
  }

  /** Keeps the settings that do not depend on the data. */
  useOwnData(): void {
    const { preset, seed, values } = this.#run;
    this.#leaveScene();
    this.#run.open({ preset, seed, params: values, ownData: "always", ownParams: this.#carried() });
  }

  close(): void {
    const { stage, engine } = this.#services;
    this.#leaveScene();
    stage.listener = undefined;
    engine.listener = undefined;
    engine.send({ type: "close" });
  }

  #carried(): Values {
    return this.#services.ownData.choices.valuesFor(this.lab);
  }

  #leaveScene(): void {
    this.#services.dataTools.follow(undefined);
    clearTimeout(this.#addressTimer);
    this.#address = "";
    this.#arrived = undefined;
  }

  #notes(): HTMLElement {
    const notes = element("article", { class: "notes" });
    this.#services.loadAsset(`notes/${this.lab.id}.html`).then(
      // Our own build made this HTML.
      (bytes) => (notes.innerHTML = new TextDecoder().decode(bytes)),
      (error: Error) => notes.append(error.message),
    );
    return notes;
  }

  #invalidate(): void {
    this.#controlsStale = true;
    this.#services.stage.redraw();
  }

  #beforeFrame(): boolean {
    if (this.#arrived) this.#take(this.#arrived);
    this.#arrived = undefined;
    const { snapshot, waiting } = this.#run;
    setAttribute(this.element, "data-waiting", String(waiting));
    if (this.#controlsStale && snapshot) this.#showControls(snapshot);
    this.#controlsStale = false;
    return snapshot !== undefined;
  }

  #take(snapshot: Snapshot): void {
    const { stage, engine, ownData: own } = this.#services;
    const run = this.#run;
    const before = run.snapshot;
    if (run.opening) stage.ui.clearFigures();
    run.receive(snapshot);
    engine.want();
    this.#controlsStale = true;

    const commanded = snapshot.serial !== before?.serial;
    stage.slow = !run.playing || run.ended || run.speed <= fastestFollowable;
    if (snapshot.run) {
      const oneStepOn = snapshot.run.step === (before?.run?.step ?? Number.NaN) + 1;
      stage.ui.receiveFigures(snapshot.run.figures, oneStepOn ? this.#glideSeconds() : 0);
    } else {
      stage.ui.clearFigures();
    }
    if (!snapshot.run || snapshot.run.tables) this.#tables.show(snapshot.run?.tables ?? []);

    const now = performance.now();
    if (!commanded && !run.ended && now < this.#nextReadout) return;
    this.#nextReadout = now + readoutIntervalMs;
    const inUse = datasetOf(snapshot) === ownData;
    const dataset = own.dataset;
    this.#readout.show(snapshot, run.playing, (inUse && dataset?.notices) || []);
    this.#scenes.show(
      snapshot.nearPreset ? run.preset : undefined,
      dataset && { name: dataset.name, inUse },
    );
    this.#writeAddress(snapshot, inUse);
    this.#services.dataTools.follow({
      lab: this.lab,
      snapshot,
      values: () => run.values,
      change: (changes) => this.#change(changes),
      useOwnData: () => this.useOwnData(),
    });
  }

  #glideSeconds(): number {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return 0;
    const { playing, speed } = this.#run;
    if (!playing) return 0.25;
    return speed <= fastestFollowable ? Math.min(1 / speed, 0.8) : 0;
  }

  #showControls(snapshot: Snapshot): void {
    const run = this.#run;
    const { stage, ownData: own } = this.#services;
    const panel = panelControls(
      {
        lab: this.lab,
        snapshot,
        values: run.values,
        ownDataName: own.dataset?.name,
        moreOpen: this.#moreOpen,
      },
      {
        change: (changes) => this.#change(changes),
        attempt: (work) => this.#attempt(work),
        openMore: (open) => {
          this.#moreOpen = open;
          this.#invalidate();
        },
      },
    );
    const { playing, ended, speed, seed } = run;
    const transport = transportControls(
      { moving: playing && !ended, ended, step: snapshot.run?.step ?? 0, speed, seed },
      {
        play: (next) => run.play(next),
        step: () => run.step(),
        restart: (next) => run.restart(next),
        enterSeed: (text) => this.#attempt(() => run.restart(parseSeed(text))),
        setSpeed: (next) => run.setSpeed(next),
      },
    );
    stage.setControls(panel, transport);
  }

  #change(changes: Values): void {
    const { ownData: own, dataTools, messages, stage } = this.#services;
    messages.clear();
    if (changes[datasetKey] === ownData && !own.dataset) {
      dataTools.pickFile();
      this.#invalidate();
      return;
    }
    // Another objective or data set has other axes, in which the old zoom would show nothing.
    const isChoice = (key: string) =>
      this.lab.params.some((known) => known.key === key && known.type === "choice");
    if (Object.keys(changes).some(isChoice)) stage.ui.resetViews();
    this.#run.change(
      changes[datasetKey] === ownData ? { ...this.#carried(), ...changes } : changes,
    );
  }

  #attempt(work: () => void): void {
    try {
      work();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.#services.messages.show(error.message);
      this.#invalidate();
    }
  }

  #gesture({ kind, name, args }: Gesture): void {
    if (kind === "action") this.#run.act(name, args);
    else this.#services.dataTools.offerRow(args, this.#services.stage.element);
  }

  #writeAddress({ scene, shown }: Snapshot, onOwnData: boolean): void {
    const source = onOwnData ? this.#services.ownData.source : undefined;
    const address = writeLink(this.lab, scene, shown, this.#run.preset, source);
    if (address === this.#address) return;
    this.#address = address;
    clearTimeout(this.#addressTimer);
    this.#addressTimer = setTimeout(() => history.replaceState(null, "", address), addressDelayMs);
  }

  #recover(reason: string): void {
    const sinceLast = performance.now() - this.#lastReplacement;
    this.#lastReplacement = performance.now();
    const { messages } = this.#services;
    if (sinceLast < 5000 && this.#run.opening) {
      messages.show(`The engine fails on this scene (${reason}). Choose another, or other data.`);
      return;
    }
    messages.show(`The engine was restarted (${reason}). Your data and settings are kept.`);
    this.#leaveScene();
    this.#run.reopen(sinceLast > 60_000);
  }
}

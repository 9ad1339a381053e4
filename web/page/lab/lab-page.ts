import { element, setAttribute } from "../../dom.ts";
import { datasetKey, type LabInfo, ownData, type ResultTable } from "../../engine/types.ts";
import { InputError } from "../../input-error.ts";
import type { Gesture } from "../../stage/types.ts";
import { Throttle } from "../../throttle.ts";
import type { Snapshot } from "../../worker/protocol.ts";
import { datasetOf } from "../data/lab-data.ts";
import { embedding } from "../embed/embedding.ts";
import { linkedPresenting } from "../link.ts";
import type { Work } from "../work/work.ts";
import { scrollClearOfSheet } from "./clear-of-sheet.ts";
import { Exports } from "./exports.ts";
import { LabControls } from "./lab-controls.ts";
import { LabWork } from "./lab-work.ts";
import { notesOf } from "./notes.ts";
import { readoutInterval, showFigures } from "./pacing.ts";
import { Readout } from "./readout.ts";
import { ResultTables } from "./result-tables.ts";
import { RunController } from "./run-controller.ts";
import { SceneBar } from "./scene-bar.ts";
import type { Services } from "./services.ts";
import { SweepPanel } from "./sweep-panel.ts";
import { Toolbar } from "./toolbar.ts";

/** One lab on the page: joins the run in the worker to the stage and the HTML around it. */
export class LabPage {
  readonly element: HTMLElement;
  readonly lab: LabInfo;
  readonly run: RunController;
  /** Hears each state that the student is shown. */
  onReadout: ((snapshot: Snapshot) => void) | undefined;
  readonly #services: Services;
  readonly #closing = new AbortController();
  readonly #controls: LabControls;
  readonly #sweep: SweepPanel;
  readonly #work: LabWork;
  readonly #toolbar: Toolbar;
  readonly #scenes: SceneBar;
  readonly #readout: Readout;
  readonly #tables: ResultTables;
  readonly #readoutThrottle = new Throttle(() => readoutInterval(this.run, this.#services.stage));
  #runTables: ResultTable[] = [];
  #arrived: Snapshot | undefined;
  #stale = { controls: false, sweep: false };
  /** Whether the scene that a link opened has yet to show a figure. */
  #unrevealed = false;
  #wakers: (() => void)[] = [];

  constructor(lab: LabInfo, services: Services) {
    const { stage, engine, messages } = services;
    const exports = new Exports(lab.id, services, () => this.#readout);
    const run = new RunController(lab, engine, () => this.#invalidate("controls"));
    this.lab = lab;
    this.#services = services;
    this.run = run;
    this.#controls = new LabControls(run, services, () => this.#invalidate("controls"));
    this.#sweep = new SweepPanel(lab, {
      pool: () => engine.sweepPool(this.#onOwnData),
      attempt: (work) => this.#controls.attempt(work),
      fail: (text) => messages.show(text),
      changed: () => this.#invalidate("sweep"),
    });
    this.#work = new LabWork(run, this.#sweep, services);
    this.#toolbar = new Toolbar(
      {
        undo: () => run.undo(),
        redo: () => run.redo(),
        togglePin: () => run.pin(!run.snapshot?.pinned),
        toggleSweep: () => this.#sweep.toggle(),
        togglePresenting: () => this.#present(!stage.presenting),
        copyLink: (beside) => this.#work.copyLink(beside),
        save: () => this.#work.save(),
        embed: () => this.#work.embed().catch((error: Error) => messages.show(error.message)),
      },
      this.#closing.signal,
    );
    this.#scenes = new SceneBar(lab, () => this.useOwnData(), this.#toolbar);
    this.#readout = new Readout(stage.slots, (metric, beside) => exports.metric(metric, beside));
    this.#tables = new ResultTables((table, beside) => exports.table(table, beside));

    const notes = (embedding?.notes ?? true) && notesOf(lab.id);
    const reading = element("div", { class: "reading" }, notes, this.#tables.element);
    this.element = element("main", { class: "lab" }, this.#scenes.element, stage.element, reading);

    // The last change must be written down before a link or a reload leaves this address.
    for (const type of ["click", "beforeunload"]) {
      const flush = ({ target }: Event) => {
        if (target instanceof Element && !target.closest("a")) return;
        this.#readoutThrottle.flush();
        services.keeper.flush();
      };
      addEventListener(type, flush, { capture: true, signal: this.#closing.signal });
    }

    stage.clear();
    stage.listener = {
      beforeFrame: () => this.#beforeFrame(),
      gesture: (gesture) => this.#gesture(gesture),
      exportFigure: (id, beside) => exports.figure(id, beside),
      tabulateFigure: (figure) => exports.figureNumbers(figure),
    };
    engine.listener = {
      snapshot: (snapshot) => {
        this.#arrived = snapshot;
        stage.redraw();
        this.#wake();
      },
      message: (text) => messages.show(text),
    };
  }

  open(work: Work, namesData: boolean): void {
    this.#rememberChoices();
    this.#leaveScene();
    this.#present(linkedPresenting(location.hash) ?? this.#services.stage.presenting);
    this.#work.open(work, namesData);
    this.#unrevealed = true;
  }

  /** Keeps the settings that do not depend on the data. */
  useOwnData(): void {
    const ownParams = this.#services.ownData.choices.valuesFor(this.lab);
    this.#leaveScene();
    this.run.open({ ...this.run.setup, ownData: "always", ownParams });
  }

  /** Earlier settings and sweeps were made for data that is gone. */
  takeNewData(): void {
    this.useOwnData();
    this.run.history.clear();
    this.#sweep.restore(undefined);
  }

  /** Waits until the run reflects all that was asked. It needs no frames, so it works out of view. */
  async settled(): Promise<Snapshot> {
    while (!this.#closing.signal.aborted) {
      this.#beforeFrame();
      const { snapshot, waiting } = this.run;
      const busy = snapshot?.preparing !== undefined || snapshot?.seeking !== undefined;
      if (snapshot && !waiting && !busy) return snapshot;
      await new Promise<void>((resolve) => this.#wakers.push(resolve));
    }
    throw new InputError("The lab was closed.");
  }

  #wake(): void {
    for (const wake of this.#wakers.splice(0)) wake();
  }

  close(): void {
    const { stage, engine } = this.#services;
    this.#rememberChoices();
    this.#leaveScene();
    this.#closing.abort();
    this.#wake();
    this.#sweep.cancel();
    stage.listener = undefined;
    engine.listener = undefined;
    engine.send({ type: "close" });
  }

  get #onOwnData(): boolean {
    return this.run.snapshot !== undefined && datasetOf(this.run.snapshot) === ownData;
  }

  /** Those made a moment ago have not yet come back from the worker, or been shown. */
  #rememberChoices(): void {
    const { snapshot, opening, values } = this.run;
    if (!snapshot || opening || !this.#onOwnData || values[datasetKey] !== ownData) return;
    this.#services.ownData.choices.remember(this.lab, values, snapshot.shown);
  }

  #present(on: boolean): void {
    this.element.classList.toggle("presenting", on);
    this.#services.stage.presenting = on;
    // Like a change to the sweep, it is shown in the toolbar and kept in the address.
    this.#invalidate("sweep");
  }

  #leaveScene(): void {
    this.#services.dataTools.follow(undefined);
    this.#services.lessons?.follow(undefined);
    this.#services.keeper.forgetPending();
    this.#readoutThrottle.cancel();
    this.#arrived = undefined;
  }

  #invalidate(part: "controls" | "sweep"): void {
    this.#stale[part] = true;
    this.#services.stage.redraw();
  }

  #beforeFrame(): boolean {
    const arrived = this.#arrived;
    const opened = this.run.opening;
    if (arrived) this.#take(arrived);
    this.#arrived = undefined;
    const { snapshot, waiting, opening, history } = this.run;
    setAttribute(this.element, "data-waiting", String(waiting));
    if (!snapshot) return false;

    if (this.#stale.controls || this.#stale.sweep) this.#sweep.follow(snapshot);
    const { controls, sweep } = this.#stale;
    this.#stale = { controls: false, sweep: false };
    if (controls || sweep) {
      this.#controls.show(snapshot, this.#sweep.controls(snapshot));
      const { canUndo, canRedo } = history;
      this.#toolbar.show({
        canUndo,
        canRedo,
        pinned: !!snapshot.pinned,
        sweeping: this.#sweep.open,
        presenting: this.#services.stage.presenting,
      });
    }
    if (sweep) {
      this.#services.stage.ui.setSweep(this.#sweep.curve);
      this.#showTables();
      if (!opening) this.#work.keep(snapshot);
    }
    if (arrived) {
      this.#readoutThrottle.run(() => this.#showReadout(snapshot));
      if (opened) this.#readoutThrottle.flush();
      if (this.#unrevealed && snapshot.run) {
        this.#unrevealed = false;
        scrollClearOfSheet(this.#services.stage.element);
      }
      if (this.#readoutThrottle.waiting) setAttribute(this.element, "data-lagging", "true");
    }
    return true;
  }

  #take(snapshot: Snapshot): void {
    const { stage, engine } = this.#services;
    const run = this.run;
    const before = run.snapshot;
    if (run.opening) stage.ui.clearFigures();
    run.receive(snapshot);
    engine.want();
    this.#stale.controls = true;
    showFigures(run, stage, before);
    if (!snapshot.run || snapshot.run.tables) {
      this.#runTables = snapshot.run?.tables ?? [];
      this.#showTables();
    }
  }

  #showTables(): void {
    this.#tables.show([...this.#sweep.tables, ...this.#runTables]);
  }

  #showReadout(snapshot: Snapshot): void {
    const run = this.run;
    const { dataset } = this.#services.ownData;
    const inUse = this.#onOwnData;
    this.#readout.show(snapshot, run.playing, (inUse && dataset?.notices) || []);
    this.#tables.warningLine.show(this.#readout.warnings);
    this.#scenes.show(
      snapshot.nearPreset ? run.preset : undefined,
      dataset && { name: dataset.name, inUse },
    );
    setAttribute(this.element, "data-lagging", "false");
    this.#services.stage.syncTimeline();
    this.#work.keep(snapshot);
    this.onReadout?.(snapshot);
    const { lab, preset, playing, waiting } = run;
    const { source } = this.#services.ownData;
    if (!waiting) this.#services.lessons?.follow({ lab, preset, snapshot, playing, source });
    this.#services.dataTools.follow({
      lab: this.lab,
      snapshot,
      values: () => run.values,
      change: (changes) => this.#controls.change(changes),
      useOwnData: () => this.useOwnData(),
      askFormula: this.#services.engine.askFormula,
    });
  }

  #gesture({ kind, name, args, sequel }: Gesture): void {
    const { dataTools, stage } = this.#services;
    if (kind === "action") this.run.act(name, args, sequel);
    else if (name === "sweep") this.#openSweepRun(args[0] ?? 0);
    else dataTools.offerRow(args, stage);
  }

  #openSweepRun(point: number): void {
    const scene = this.#sweep.sceneAt(point);
    if (!scene) return;
    this.#leaveScene();
    this.run.open({ preset: this.run.preset, params: scene.values, seed: scene.seed });
  }
}

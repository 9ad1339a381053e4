import { datasetKey, ownData, type Values } from "../../engine/types.ts";
import { parseSeed } from "../../engine/value-text.ts";
import { InputError } from "../../input-error.ts";
import type { Control } from "../../stage/controls.ts";
import type { Snapshot } from "../../worker/protocol.ts";
import { embedding } from "../embed/embedding.ts";
import { FormulaControls } from "../formula/formula-controls.ts";
import { MatrixControls } from "../matrix/matrix-controls.ts";
import { panelControls } from "./parameter-controls.ts";
import type { RunController } from "./run-controller.ts";
import type { Services } from "./services.ts";
import { transportControls } from "./transport-controls.ts";

/** Puts a run's controls on the stage, and carries out what the student does with them. */
export class LabControls {
  readonly #run: RunController;
  readonly #services: Services;
  readonly #invalidate: () => void;
  readonly #formulas: FormulaControls;
  readonly #matrices: MatrixControls;
  #moreOpen = false;

  constructor(run: RunController, services: Services, invalidate: () => void) {
    this.#run = run;
    this.#services = services;
    this.#invalidate = invalidate;
    const { engine, ownData: own } = services;
    this.#formulas = new FormulaControls(engine.askFormula, () => own.dataset, invalidate);
    this.#matrices = new MatrixControls(invalidate);
  }

  /** `first` stands above the lab's own controls. */
  show(snapshot: Snapshot, first: Control[]): void {
    const run = this.#run;
    const { lab, values, playing, ended, step, speed, seed } = run;
    const ownDataName = this.#services.ownData.dataset?.name;
    const panel = panelControls(
      {
        lab,
        snapshot,
        values,
        ownDataName,
        moreOpen: this.#moreOpen,
        only: embedding?.controls,
        formulas: this.#formulas,
        matrices: this.#matrices,
      },
      {
        change: (changes) => this.change(changes),
        attempt: (work) => this.attempt(work),
        openMore: (open) => {
          this.#moreOpen = open;
          this.#invalidate();
        },
      },
    );
    const furthestStep = snapshot.run?.furthestStep ?? 0;
    const changeSteps = (snapshot.record.changes ?? [])
      .map((change) => change.step)
      .filter((at) => at <= furthestStep);
    const transport = transportControls(
      { moving: playing && !ended, ended, step, furthestStep, changeSteps, speed, seed },
      {
        play: (next) => run.play(next),
        step: () => run.stepOnce(),
        seek: (next) => run.seek(next),
        restart: (next = run.seed) => run.restart(next),
        enterSeed: (text) => this.attempt(() => run.restart(parseSeed(text))),
        setSpeed: (next) => run.setSpeed(next),
      },
    );
    this.#services.stage.setControls([...first, ...panel], transport);
  }

  change(changes: Values): void {
    const { ownData: own, dataTools, messages, stage } = this.#services;
    const { lab } = this.#run;
    const toOwnData = changes[datasetKey] === ownData;
    messages.clear();
    if (toOwnData && !own.dataset) {
      dataTools.pickFile();
      this.#invalidate();
      return;
    }
    // Another objective or data set has other axes, in which the old zoom would show nothing.
    if (
      lab.params.some(({ key, type }) => ["choice", "formula"].includes(type) && key in changes)
    ) {
      stage.ui.resetViews();
    }
    this.#run.change(toOwnData ? { ...own.choices.valuesFor(lab), ...changes } : changes);
  }

  /** Runs work that may refuse what was typed. */
  attempt(work: () => void): void {
    try {
      work();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.#services.messages.show(error.message);
      this.#invalidate();
    }
  }
}

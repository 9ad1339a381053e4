import type { Stage } from "../../stage/stage.ts";
import type { Snapshot } from "../../worker/protocol.ts";
import type { RunController } from "./run-controller.ts";

// How the figures and the text keep up with a run, at a rate that an eye can follow.

/** Numbers that change faster than this cannot be read. */
const readoutIntervalMs = 200;
/** A slow machine keeps most of its frames free of text to lay out. */
const framesPerReadout = 5;
const fastestFollowable = 25;

export function readoutInterval({ playing, speed }: RunController, stage: Stage): number {
  const fast = playing && speed > fastestFollowable;
  return Math.max(readoutIntervalMs, fast ? framesPerReadout * stage.frameMs : 0);
}

function glideSeconds({ playing, speed }: RunController): number {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return 0;
  if (!playing) return 0.25;
  return speed <= fastestFollowable ? Math.min(1 / speed, 0.8) : 0;
}

/** Those of the run's snapshot. They glide there if it is one step on from the one before. */
export function showFigures(run: RunController, stage: Stage, before: Snapshot | undefined): void {
  const { snapshot } = run;
  stage.slow = !run.playing || run.ended || run.speed <= fastestFollowable;
  if (snapshot?.run) {
    const oneStepOn = snapshot.run.step === (before?.run?.step ?? Number.NaN) + 1;
    stage.ui.receiveFigures(snapshot.run.figures, oneStepOn ? glideSeconds(run) : 0);
  } else if (snapshot?.sketch) {
    stage.ui.receiveFigures(snapshot.sketch, 0);
  } else {
    stage.ui.clearFigures();
  }
}

import { formatCount, formatNumber } from "../../format.ts";
import { linearScale, logScale } from "../../stage/slider-scale.ts";
import type { Transport } from "../../stage/stage.ts";

const speedScale = logScale({ from: 0.25, to: 50_000, after: Infinity });

export interface TransportState {
  /** Steps are being taken, or will be as soon as the lab is ready. */
  moving: boolean;
  ended: boolean;
  step: number;
  furthestStep: number;
  /** The steps at which settings changed. */
  changeSteps: number[];
  speed: number;
  seed: number;
}

export interface TransportActions {
  play(playing: boolean): void;
  step(): void;
  seek(step: number): void;
  restart(seed?: number): void;
  enterSeed(text: string): void;
  setSpeed(speed: number): void;
}

function speedText(speed: number): string {
  if (speed === Infinity) return "flat out";
  const rate = speed >= 100 ? formatCount(Math.round(speed)) : formatNumber(speed, 2);
  return `${rate} ${rate === "1" ? "step" : "steps"}/s`;
}

export function transportControls(state: TransportState, actions: TransportActions): Transport {
  const { moving, ended, step, furthestStep, changeSteps, speed, seed } = state;
  const button = (id: string, label: string, help: string, press: () => void) =>
    ({ kind: "button", id, label, help, press }) as const;
  const playLabel = moving ? "Pause" : ended ? "Play again" : "Play";
  const direct = ended && furthestStep === 0;
  return {
    playing: moving,
    position: direct ? "No steps" : `Step ${formatCount(step)}`,
    seed: String(seed),
    timeline: {
      kind: "slider",
      id: "timeline",
      label: "Timeline",
      help: "Go back to any earlier step. Ticks mark changes made during the run.",
      value: step,
      scale: linearScale(0, Math.max(furthestStep, step), true),
      marks: changeSteps.map((value) => ({ value, label: "" })),
      text: `step ${formatCount(step)}`,
      exact: String(step),
      faint: direct,
      set: actions.seek,
      enter() {},
    },
    speed: {
      kind: "slider",
      id: "speed",
      label: "Speed",
      help: "How fast the steps come. It never changes their results.",
      value: speed,
      scale: speedScale,
      marks: [],
      text: speedText(speed),
      exact: String(speed),
      set: actions.setSpeed,
      enter() {},
    },
    others: [
      button("play", playLabel, playLabel, () => actions.play(!moving)),
      button("step", "Step", "Pause, and take one step", actions.step),
      button("reset", "Reset", "Back to step 0", () => actions.restart()),
      button("reseed", "New seed", "Start again with another seed", () =>
        actions.restart(1 + Math.floor(Math.random() * 9999)),
      ),
      {
        kind: "field",
        id: "seed",
        label: "Seed",
        help: "The same seed gives the same random numbers.",
        text: String(seed),
        exact: String(seed),
        keyboard: "numeric",
        enter: actions.enterSeed,
      },
    ],
  };
}

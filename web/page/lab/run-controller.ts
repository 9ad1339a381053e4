import { defaultSeed, type LabInfo, type Values } from "../../engine/types.ts";
import type { Sequel } from "../../stage/types.ts";
import type { EngineClient } from "../../worker/engine-client.ts";
import type { Command, Opening, Snapshot } from "../../worker/protocol.ts";
import { UndoHistory } from "./undo-history.ts";

interface Setup {
  preset: string;
  params: Values;
  seed: number;
}

/** What the student has asked of a run, and the last that was heard of it. */
export class RunController {
  readonly lab: LabInfo;
  snapshot: Snapshot | undefined;
  preset: string;
  seed = defaultSeed;
  playing = true;
  readonly history = new UndoHistory<Setup>();
  readonly #engine: EngineClient;
  readonly #changed: () => void;
  #speed: number | undefined;
  #sought: { serial: number; step: number } | undefined;
  #asked = 0;
  #openedAt = 0;
  /** Changes that no snapshot reflects yet. Controls show them, so that they never jump back. */
  #pending: { serial: number; changes: Values }[] = [];

  constructor(lab: LabInfo, engine: EngineClient, changed: () => void) {
    this.lab = lab;
    this.preset = lab.presets[0].id;
    this.#engine = engine;
    this.#changed = changed;
  }

  get values(): Values {
    return Object.assign(
      {},
      this.snapshot?.scene.values,
      ...this.#pending.map(({ changes }) => changes),
    );
  }

  get speed(): number {
    return this.#speed ?? this.snapshot?.run?.pace ?? 1;
  }

  get ended(): boolean {
    const status = this.snapshot?.run?.status ?? "running";
    return status !== "running" || this.snapshot?.problem !== undefined;
  }

  /** Whether a command is still on its way. */
  get waiting(): boolean {
    return (this.snapshot?.serial ?? 0) < this.#asked;
  }

  /** Whether the last snapshot is still of the scene before. */
  get opening(): boolean {
    return (this.snapshot?.serial ?? 0) < this.#openedAt;
  }

  /** The step that the run is at, or is on its way to. */
  get step(): number {
    const { serial = 0, seeking, run } = this.snapshot ?? {};
    return this.#sought && this.#sought.serial > serial
      ? this.#sought.step
      : (seeking ?? run?.step ?? 0);
  }

  get setup(): Setup {
    return { preset: this.preset, params: this.values, seed: this.seed };
  }

  /** Those that lie ahead, when the student has gone back along the timeline. */
  get #laterChanges(): Values[] {
    const { record, run } = this.snapshot ?? {};
    const changes = this.#pending.length > 0 ? [] : (record?.changes ?? []);
    return changes.filter(({ step }) => step > (run?.step ?? 0)).map(({ values }) => values);
  }

  /** The settings as the student last made them. */
  get #latestSetup(): Setup {
    return { ...this.setup, params: Object.assign(this.values, ...this.#laterChanges) };
  }

  open(opening: Omit<Opening, "lab">, playing = true): void {
    const preset = this.lab.presets.find(({ id }) => id === opening.preset) ?? this.lab.presets[0];
    if (!this.opening) this.#note(`open ${this.#asked}`);
    this.preset = preset.id;
    // Where motion is unwelcome, nothing moves until it is asked to.
    this.playing = playing && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.#speed = opening.ownData ? undefined : preset.pace;
    this.#start({ ...opening, lab: this.lab.id });
  }

  receive(snapshot: Snapshot): void {
    this.snapshot = snapshot;
    this.#pending = this.#pending.filter(({ serial }) => serial > snapshot.serial);
  }

  change(changes: Values): void {
    this.#note(Object.keys(changes).join());
    this.#change(changes);
  }

  /** A whole drag or stroke undoes as one. */
  act(name: string, args: number[], sequel: Sequel): void {
    if (sequel === "none") this.history.begin(this.#latestSetup);
    this.#send({ type: "act", name, args, replaces: sequel === "replaces" });
  }

  undo(): void {
    this.#return(this.history.undo(this.#latestSetup));
  }

  redo(): void {
    this.#return(this.history.redo(this.#latestSetup));
  }

  restart(seed: number): void {
    if (seed !== this.seed) this.#note(`seed ${seed}`);
    this.seed = seed;
    this.#send({ type: "restart", seed });
  }

  /** Playing a run that has ended shows it again, with the changes that were made during it. */
  play(playing: boolean): void {
    if (playing && this.ended && this.snapshot?.run) this.#send({ type: "seek", step: 0 });
    else if (playing && this.ended) this.restart(this.seed);
    this.playing = playing;
    this.#sendClock();
  }

  stepOnce(): void {
    this.play(false);
    this.#send({ type: "step" });
  }

  seek(step: number): void {
    if (this.playing) this.play(false);
    this.#sought = { serial: this.#send({ type: "seek", step }), step };
  }

  pin(pinned: boolean): void {
    this.#send({ type: pinned ? "pin" : "unpin" });
  }

  setSpeed(speed: number): void {
    this.#speed = speed;
    this.#sendClock();
  }

  #note(gesture: string): void {
    if (this.snapshot) this.history.note(this.#latestSetup, gesture);
  }

  #change(changes: Values): void {
    this.#pending.push({ serial: this.#send({ type: "change", changes }), changes });
  }

  #return(setup: Setup | undefined): void {
    const sameRun = setup?.preset === this.preset && setup.seed === this.seed;
    if (sameRun && this.#laterChanges.length === 0) {
      this.#change(setup.params);
    } else if (setup) {
      this.preset = setup.preset;
      this.#start({ lab: this.lab.id, ...setup });
    }
    this.#changed();
  }

  #start(opening: Opening): void {
    this.seed = opening.seed;
    this.#pending = [];
    this.#sendClock();
    this.#openedAt = this.#send({ type: "open", ...opening });
  }

  #sendClock(): void {
    this.#send({ type: "clock", playing: this.playing, speed: this.#speed });
  }

  #send(command: Command): number {
    this.#asked = this.#engine.send(command);
    this.#changed();
    return this.#asked;
  }
}

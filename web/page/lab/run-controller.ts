import { defaultSeed, type LabInfo, type Values } from "../../engine/types.ts";
import type { EngineClient } from "../../worker/engine-client.ts";
import type { Command, Opening, Snapshot } from "../../worker/protocol.ts";

/** What the student has asked of a run, and the last that was heard of it. */
export class RunController {
  readonly lab: LabInfo;
  snapshot: Snapshot | undefined;
  preset: string;
  playing = true;
  readonly #engine: EngineClient;
  readonly #changed: () => void;
  #opening: Opening;
  #speed: number | undefined;
  #asked = 0;
  #openedAt = 0;
  /** Changes that no snapshot reflects yet. Controls show them, so that they never jump back. */
  #pending: { serial: number; changes: Values }[] = [];

  constructor(lab: LabInfo, engine: EngineClient, changed: () => void) {
    this.lab = lab;
    this.preset = lab.presets[0].id;
    this.#engine = engine;
    this.#changed = changed;
    this.#opening = { lab: lab.id, params: {}, seed: defaultSeed };
  }

  get values(): Values {
    return Object.assign(
      {},
      this.snapshot?.scene.values,
      ...this.#pending.map(({ changes }) => changes),
    );
  }

  get seed(): number {
    return this.snapshot?.scene.seed ?? this.#opening.seed;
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

  open(opening: Omit<Opening, "lab">): void {
    const preset = this.lab.presets.find(({ id }) => id === opening.preset) ?? this.lab.presets[0];
    this.preset = preset.id;
    this.playing = true;
    this.#speed = opening.ownData ? undefined : preset.pace;
    this.#opening = { ...opening, lab: this.lab.id };
    this.#start(this.#opening);
  }

  /** Starts the present settings again, in a worker that knows nothing of them. */
  reopen(playing: boolean): void {
    this.playing = playing;
    const { values: params, seed, preset } = this;
    this.#start(this.opening ? this.#opening : { lab: this.lab.id, preset, params, seed });
  }

  receive(snapshot: Snapshot): void {
    this.snapshot = snapshot;
    this.#pending = this.#pending.filter(({ serial }) => serial > snapshot.serial);
  }

  change(changes: Values): void {
    this.#pending.push({ serial: this.#send({ type: "change", changes }), changes });
  }

  act(name: string, args: number[]): void {
    this.#send({ type: "act", name, args });
  }

  restart(seed: number): void {
    this.#send({ type: "restart", seed });
  }

  play(playing: boolean): void {
    if (playing && this.ended) this.restart(this.seed);
    this.playing = playing;
    this.#sendClock();
  }

  step(): void {
    this.play(false);
    this.#send({ type: "step" });
  }

  setSpeed(speed: number): void {
    this.#speed = speed;
    this.#sendClock();
  }

  #start(opening: Opening): void {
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

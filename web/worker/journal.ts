import type { Scene } from "../engine/types.ts";
import type { Command, Opening, Snapshot } from "./protocol.ts";

type Open = Extract<Command, { type: "open" }>;

/** What it takes to bring a new worker to where the last one was, but for the data. */
export class Journal {
  #clock: Command[] = [];
  #preset: Opening["preset"];
  #confirmed: Snapshot | undefined;
  /** The commands that no snapshot reflects yet. */
  #since: { serial: number; command: Command }[] = [];
  #emptiedAt = 0;

  get hasPin(): boolean {
    return this.#confirmed?.pinned !== undefined;
  }

  note(serial: number, command: Command): void {
    if (command.type === "clock") {
      this.#clock = [command];
    } else if (command.type === "close" || command.type === "data") {
      this.#confirmed = undefined;
      this.#since = [];
      this.#emptiedAt = serial;
    } else {
      if (command.type === "open") this.#preset = command.preset;
      this.#since.push({ serial, command });
    }
  }

  confirm(snapshot: Snapshot): void {
    if (snapshot.serial < this.#emptiedAt) return;
    this.#confirmed = snapshot;
    this.#since = this.#since.filter(({ serial }) => serial > snapshot.serial);
  }

  /** The pinned run, the run with its changes and at its step, and what was asked since. */
  everything(): Command[] {
    const { record, seeking, run } = this.#confirmed ?? {};
    const opening = record ? [this.#open(record, seeking ?? run?.step)] : [];
    const since = this.#since.map(({ command }) => command);
    return [...this.#clock, ...this.#pin(), ...opening, ...since];
  }

  /** The settings, but no run of them: the problem stands in its place. */
  withoutRun(problem: string, withPin: boolean): Command[] {
    const asked = this.#since.map(({ command }) => command).findLast(isOpen);
    const scene = this.#confirmed?.scene;
    const opening = asked ?? (scene && this.#open({ ...scene, changes: [] }));
    const pin = withPin ? this.#pin() : [];
    return opening ? [...this.#clock, ...pin, { ...opening, problem }] : [];
  }

  #pin(): Command[] {
    const pinned = this.#confirmed?.pinned;
    return pinned ? [this.#open(pinned.record, pinned.step), { type: "pin" }] : [];
  }

  #open({ lab, values, seed, changes }: Scene, step?: number): Open {
    return { type: "open", lab, preset: this.#preset, params: values, seed, changes, step };
  }
}

const isOpen = (command: Command): command is Open => command.type === "open";

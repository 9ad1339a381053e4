import { unpack } from "../data/packed.ts";
import type { Engine } from "../engine/engine.ts";
import { datasetKey } from "../engine/types.ts";
import { InputError } from "../input-error.ts";
import { Clock, forOneSlice } from "./clock.ts";
import { resolveOpening } from "./opening.ts";
import type { PinnedRun } from "./pinned-run.ts";
import type { Command, Opening, Reply, View } from "./protocol.ts";
import { Session } from "./session.ts";
import type { Tables } from "./tables.ts";

/** A short preparation or seek passes unseen, with the last picture still up. */
const quietPreparationMs = 250;
const tableIntervalMs = 300;

/** Whether the second makes the first pointless, as in a drag. */
function supersedes(next: Command, first: Command): boolean {
  if (first.type === "change" && next.type === "change") {
    const keys = ({ changes }: typeof first) => Object.keys(changes).join();
    return keys(first) === keys(next) && Object.values(next.changes).every(Number.isFinite);
  }
  if (first.type === "act" && next.type === "act") return next.replaces;
  return first.type === "seek" && next.type === "seek";
}

/** Obeys the page's commands, steps the run by the clock, and answers with snapshots. */
export class Player {
  view: View = { resting: false };
  readonly #engine: Engine;
  readonly #tables: Tables;
  readonly #send: (reply: Reply, transfer?: Transferable[]) => void;
  readonly #clock = new Clock();
  #queue: { serial: number; command: Command }[] = [];
  #session: Session | undefined;
  #pinned: PinnedRun | undefined;
  #serial = 0;
  #playing = false;
  #speed: number | undefined;
  #wanted = false;
  #news: "none" | "steps" | "command" = "none";
  #commandTime = 0;
  #nextSnapshotTime = 0;
  #nextTablesTime = 0;

  constructor(
    engine: Engine,
    tables: Tables,
    send: (reply: Reply, transfer?: Transferable[]) => void,
  ) {
    this.#engine = engine;
    this.#tables = tables;
    this.#send = send;
  }

  enqueue(serial: number, command: Command): void {
    const last = this.#queue.at(-1);
    if (last && supersedes(command, last.command)) this.#queue.pop();
    // Whatever is held up behind a pin is moot once the lab is left.
    if (command.type === "close")
      this.#queue = this.#queue.filter((queued) => queued.command.type === "data");
    this.#queue.push({ serial, command });
  }

  want(): void {
    this.#wanted = true;
  }

  /** One slice of work. Returns the milliseconds until the next is due. */
  async work(): Promise<number> {
    for (let next = this.#nextCommand(); next; next = this.#nextCommand()) {
      await this.#obey(next.command).catch((error: unknown) => {
        if (!(error instanceof InputError)) throw error;
        this.#send({ type: "message", text: error.message });
      });
      this.#serial = next.serial;
      this.#news = "command";
      this.#commandTime = performance.now();
    }
    const session = this.#session;
    if (!session) return Infinity;

    const speed = this.#speed ?? session.pace;
    const moving = this.#playing && !this.view.resting;
    const isMidStep = (moving || session.seeking) && !session.anticipate();
    if (session.preparing) {
      forOneSlice(() => {
        session.prepare();
        return session.preparing;
      });
      this.#clock.reset();
      this.#news = "command";
    } else if (isMidStep) {
      this.#clock.takeSingleSteps();
    } else if (session.seeking) {
      this.#clock.runSlice(Infinity, (steps) => {
        session.advance(steps);
        return session.seeking;
      });
      if (!session.seeking) this.#clock.reset();
      this.#news = "command";
    } else if (moving && session.running) {
      const stepped = this.#clock.runSlice(speed, (steps) => {
        session.advance(steps);
        return session.running;
      });
      if (stepped && this.#news === "none") this.#news = "steps";
    } else {
      this.#clock.reset(1);
    }
    if (this.#queue.length > 0) return 0;
    this.#report(session);

    if (session.busy || isMidStep) return 0;
    if (!moving || !session.running) return Infinity;
    const heldBack = this.#wanted && this.#news !== "none";
    return Math.min(this.#clock.msUntilDue(speed), heldBack ? 4 : Infinity);
  }

  #nextCommand(): { serial: number; command: Command } | undefined {
    const type = this.#queue[0]?.command.type;
    const mustWait =
      type === "act" ? this.#session?.preparing : type === "pin" && this.#session?.busy;
    return mustWait ? undefined : this.#queue.shift();
  }

  #pin(pinned: PinnedRun | undefined): void {
    this.#pinned?.run.dispose();
    this.#pinned = pinned;
  }

  #report(session: Session): void {
    if (!this.#wanted || this.#news === "none") return;
    const now = performance.now();
    if (session.busy && !session.sketched && now < this.#commandTime + quietPreparationMs) return;
    const urgent = !session.busy && (!session.running || this.#news === "command");
    if (!urgent && now < this.#nextSnapshotTime) return;

    const withTables = !session.running || !this.#playing || now >= this.#nextTablesTime;
    if (withTables) this.#nextTablesTime = now + tableIntervalMs;
    const snapshot = {
      serial: this.#serial,
      ...session.snapshot(withTables, this.#pinned, this.view.figures),
    };
    this.#send({ type: "snapshot", snapshot }, snapshot.run ? [snapshot.run.figures.buffer] : []);
    this.#wanted = false;
    this.#news = "none";
    // At least half the time goes to stepping, however costly the pictures are.
    this.#nextSnapshotTime = 2 * performance.now() - now;
  }

  async #obey(command: Command): Promise<void> {
    switch (command.type) {
      case "open":
        await this.#open(command);
        return this.#clock.reset();
      case "close":
        this.#pin(undefined);
        return this.#close();
      case "change":
        if (this.#playing) return this.#session?.changeAndShow(command.changes);
        return this.#session?.change(command.changes);
      case "act":
        return this.#session?.act(command.name, command.args);
      case "restart":
        this.#clock.reset();
        return this.#session?.restart(command.seed);
      case "step":
        if (this.#session?.running) this.#session.advance(1);
        return;
      case "seek":
        return this.#session?.seek(command.step);
      case "pin":
        return this.#pin(this.#session?.pin());
      case "unpin":
        return this.#pin(undefined);
      case "whole":
        return this.#send({ type: "whole", run: this.#session?.whole() });
      case "clock":
        if (this.#playing && !command.playing) this.#session?.seek(undefined);
        if (command.playing && !this.#playing) this.#clock.reset(1);
        else if (command.speed !== this.#speed) this.#clock.reset();
        this.#playing = command.playing;
        this.#speed = command.speed;
        return;
      case "data":
        // The run holds the old data, and two large tables may not fit.
        this.#close();
        this.#pin(undefined);
        return this.#tables.setOwn(command.dataset && unpack(command.dataset));
    }
  }

  #close(): void {
    this.#session?.dispose();
    this.#session = undefined;
  }

  async #open(opening: Opening): Promise<void> {
    this.#close();
    const { lab, seed, preset, ownData } = opening;
    const { hasOwn } = this.#tables;
    const info = this.#engine.lab(lab);
    const withOwn =
      ownData !== undefined && hasOwn && info.params.some(({ key }) => key === datasetKey);
    const { values, changes, messages } = resolveOpening(this.#engine, opening, withOwn, hasOwn);
    const known = info.presets.find(({ id }) => id === preset);
    const presetValues = this.#engine.presetValues(lab, known?.id);
    const session = new Session(this.#engine, this.#tables, { lab, values, seed }, presetValues);
    this.#session = session;
    if (opening.problem) return session.stop(opening.problem);
    await session.restart(seed, changes);
    session.seek(opening.step);
    // The student's own roles may be what fails, and then the lab should say so.
    const hasRoles = info.params.some(({ key, role }) => role !== "none" && String(values[key]));
    if (session.failed && withOwn && ownData === "if-usable" && !hasRoles) {
      return this.#open({ ...opening, params: {}, ownData: undefined });
    }
    for (const text of messages) this.#send({ type: "message", text });
  }
}

import type { Command, LabResult, LabState } from "../../embed/protocol.ts";
import { resultOf, type WholeRun } from "../../engine/result.ts";
import { type LabInfo, ownData, type Values } from "../../engine/types.ts";
import { checkedSeed, findParameter, parseValue } from "../../engine/value-text.ts";
import { InputError } from "../../input-error.ts";
import type { Snapshot } from "../../worker/protocol.ts";
import { datasetOf } from "../data/lab-data.ts";
import type { OwnData } from "../data/own-data.ts";
import { sourceOfFiles } from "../data/source.ts";
import type { LabPage } from "../lab/lab-page.ts";
import type { Messages } from "../messages.ts";

export interface Controlled {
  /** Resolves once the address has been opened, with the lab if it names one. */
  page(): Promise<LabPage | undefined>;
  open(link: string): void;
  wholeRun(): Promise<WholeRun | undefined>;
  ownData: OwnData;
  messages: Messages;
}

/** Values may come as they are typed, which is how attributes give them. */
function valuesFor(lab: LabInfo, params: Values): Values {
  return Object.fromEntries(
    Object.entries(params).map(([key, value]) => {
      const parameter = findParameter(lab, key);
      return [key, typeof value === "string" ? parseValue(parameter, value) : value];
    }),
  );
}

/** Carries out a host page's commands, and describes the run to it. */
export class RemoteControl {
  readonly #app: Controlled;

  constructor(app: Controlled) {
    this.#app = app;
  }

  async obey(command: Command): Promise<LabState> {
    const { messages } = this.#app;
    // Starts a lab that is still out of view. Its own complaints are not the command's.
    await (await this.#app.page())?.settled();
    const complaints = await messages.collect(async () => {
      await this.#carryOut(command);
      await (await this.#page()).settled();
    });
    if (complaints.length > 0) throw new InputError(complaints.join(" "));

    const page = await this.#page();
    const snapshot = await page.settled();
    if (command.command !== "result") return this.stateOf(snapshot, page);
    return this.#describe(snapshot, page, await this.#app.wholeRun());
  }

  stateOf(snapshot: Snapshot, page: LabPage): LabState {
    const run = snapshot.run && { ...snapshot.run, tables: [] };
    const { tables: _, ...state } = this.#describe(snapshot, page, run);
    return state;
  }

  #describe(snapshot: Snapshot, page: LabPage, run: WholeRun | undefined): LabResult {
    if (!run) throw new InputError(snapshot.problem ?? "The lab is not ready.");
    const notices = datasetOf(snapshot) === ownData ? this.#app.ownData.dataset?.notices : [];
    const playing = page.run.playing && run.status === "running";
    return { ...resultOf(snapshot.scene, run, notices ?? []), playing };
  }

  async #page(): Promise<LabPage> {
    const page = await this.#app.page();
    if (!page) throw new InputError("No lab is open.");
    return page;
  }

  async #carryOut(command: Command): Promise<void> {
    if (command.command === "open") return this.#app.open(String(command.link));
    const { run, lab } = await this.#page();
    switch (command.command) {
      case "set":
        return run.change(valuesFor(lab, command.params));
      case "load":
        return this.#load(new File([command.content], command.name), command);
      case "play":
      case "pause":
        return run.play(command.command === "play");
      case "step":
        return run.stepOnce();
      case "restart":
        return run.restart(checkedSeed(command.seed ?? run.seed));
      case "result":
        return;
      default:
        throw new InputError(`There is no command “${(command as Command).command}”.`);
    }
  }

  async #load(file: File, { options }: Extract<Command, { command: "load" }>): Promise<void> {
    await this.#app.ownData.load(sourceOfFiles([file], options), { unattended: true });
  }
}

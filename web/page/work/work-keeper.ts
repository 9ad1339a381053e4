import { InputError } from "../../input-error.ts";
import { Throttle } from "../../throttle.ts";
import type { OwnData } from "../data/own-data.ts";
import { embedding } from "../embed/embedding.ts";
import { download } from "../hand-over.ts";
import type { Messages } from "../messages.ts";
import { keepData, keptData, newDataId } from "./kept-data.ts";
import type { Work } from "./work.ts";

export const workExtension = ".converge";
/** Browsers limit how often the address may be rewritten. */
const addressIntervalMs = 350;

/** What an entry of the tab's history holds beside its address. It outlives a reload. */
interface Entry {
  work?: Work;
  dataId?: string;
}

const presentEntry = (): Entry => history.state ?? {};

/** Keeps work across a reload, and takes it to and from a file. */
export class WorkKeeper {
  readonly #ownData: OwnData;
  readonly #messages: Messages;
  #dataId: string | undefined;
  #restoring: string | undefined;
  #written: unknown[] = [];
  readonly #writing = new Throttle(() => addressIntervalMs);

  constructor(ownData: OwnData, messages: Messages) {
    this.#ownData = ownData;
    this.#messages = messages;
    ownData.addEventListener("change", () => this.#keepData());
  }

  /** The work that the present entry of the history was left with. */
  get work(): Work | undefined {
    return presentEntry().work;
  }

  get restoring(): boolean {
    return this.#restoring !== undefined;
  }

  /** Call on each arrival at an address. Gives a promise if that entry's data is being restored. */
  arrive(restore: "always" | "if-none" | "never"): Promise<void> | undefined {
    this.forgetPending();
    const { dataId } = presentEntry();
    const wanted = restore === "always" || (restore === "if-none" && !this.#ownData.dataset);
    if (wanted && dataId && dataId !== this.#dataId) return this.#restore(dataId);
    this.#write({});
    return undefined;
  }

  async #restore(dataId: string): Promise<void> {
    const source = await keptData(dataId).catch(() => undefined);
    if (!source) return;
    this.#restoring = dataId;
    await this.#ownData.load(source);
    this.#restoring = undefined;
  }

  /** Puts the address in the address bar, and the work beside it. */
  note(address: string, work: Work): void {
    // A sweep is replaced whole as it grows, so it need not be read through.
    const written = [address, work.link, work.pinned, work.sweep?.sweep, work.sweep?.metric];
    if (written.every((part, index) => part === this.#written[index])) return;
    this.#written = written;
    this.#writing.run(() => this.#write({ work }, address));
  }

  flush(): void {
    this.#writing.flush();
  }

  forgetPending(): void {
    this.#writing.cancel();
    this.#written = [];
  }

  async save(lab: string, work: Work): Promise<void> {
    try {
      const { writeWork } = await import("./work-file.ts");
      download(lab + workExtension, await writeWork({ work, source: this.#ownData.source }));
    } catch (error) {
      this.#messages.show(`The work could not be saved: ${(error as Error).message}`);
    }
  }

  /** Makes the file's work the next entry of the history. If it is refused, nothing changes. */
  async open(file: File, isOurs: (link: string) => boolean): Promise<boolean> {
    try {
      const { work, source } = await (await import("./work-file.ts")).readWork(file);
      if (!isOurs(work.link))
        throw new InputError(`${file.name} is for a lab that this release lacks.`);
      if (!source) this.#newEntry();
      else if (!(await this.#ownData.load(source))) return false;
      this.forgetPending();
      this.#write({ work }, work.link);
      return true;
    } catch (error) {
      this.#messages.show((error as Error).message);
      return false;
    }
  }

  #write(entry: Entry, address?: string): void {
    try {
      history.replaceState({ ...presentEntry(), dataId: this.#dataId, ...entry }, "", address);
    } catch {
      this.#messages.show(
        "The browser will not keep this work across a reload. Save it to a file.",
      );
    }
  }

  /** Leaves the work in hand where Back will find it. */
  #newEntry(): void {
    this.#writing.flush();
    if (embedding) return;
    history.pushState({ dataId: this.#dataId } satisfies Entry, "");
  }

  #keepData(): void {
    if (embedding) return;
    const { source } = this.#ownData;
    const cameWithAddress = this.#restoring !== undefined || source?.files[0]?.url !== undefined;
    if (!cameWithAddress) this.#newEntry();
    this.#dataId = this.#restoring ?? newDataId();
    this.#write({});
    if (this.#restoring || !source) return;
    keepData(this.#dataId, source).catch(() =>
      this.#messages.show(
        "The browser's storage is full or forbidden, so your data will be gone after a reload. Save your work to a file to keep it.",
      ),
    );
  }
}

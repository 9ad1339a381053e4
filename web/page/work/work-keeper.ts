import { InputError } from "../../input-error.ts";
import { Throttle } from "../../throttle.ts";
import type { OwnData } from "../data/own-data.ts";
import { embedding } from "../embed/embedding.ts";
import { download } from "../hand-over.ts";
import type { Messages } from "../messages.ts";
import { type DataEntry, isGone, keepData, newDataId, sourceOf } from "./kept-data.ts";
import type { Work } from "./work.ts";

export const workExtension = ".converge";
/** Browsers limit how often the address may be rewritten. */
const addressIntervalMs = 350;
/** A page that is still here so long after it began to unload has been told to stay. */
const leavingMs = 3000;
const noStorage = "The browser's storage is full or forbidden";

/** What an entry of the tab's history holds beside its address. It outlives a reload. */
interface Entry extends Partial<DataEntry> {
  work?: Work;
}

const presentEntry = (): Entry => history.state ?? {};
const dataOf = ({ dataId, dataName, packed }: Entry): DataEntry | undefined =>
  dataId ? { dataId, dataName, packed } : undefined;

/** Keeps work across a reload, and takes it to and from a file. */
export class WorkKeeper {
  readonly #ownData: OwnData;
  readonly #messages: Messages;
  #data: DataEntry | undefined;
  /** Data that is on its way back from storage. */
  #awaited = dataOf(presentEntry());
  #restoration: AbortController | undefined;
  /** The signal of the restoration whose data is being read. */
  #reading: AbortSignal | undefined;
  /** Whether leaving the page would lose the data. */
  #atRisk = false;
  /** Chromium drops the entry, and with it the data, if the address changes during a reload. */
  #leftAt = -Infinity;
  #written: unknown[] = [];
  readonly #writing = new Throttle(() => addressIntervalMs);

  constructor(ownData: OwnData, messages: Messages) {
    this.#ownData = ownData;
    this.#messages = messages;
    ownData.addEventListener("change", () => this.#takeData());
    addEventListener("focus", () => this.#storeIfGone());
    const leave = (event: Event) => {
      this.#leftAt = performance.now();
      if (this.#atRisk) event.preventDefault();
    };
    // In the capture phase, so as to come before the lab page writes its last change.
    addEventListener("beforeunload", leave, true);
  }

  /** The work that the present entry of the history was left with. */
  get work(): Work | undefined {
    return presentEntry().work;
  }

  get restoring(): boolean {
    return this.#reading?.aborted === false;
  }

  /** Call on each arrival at an address. Gives a promise if that entry's data is being restored. */
  arrive(restore: "always" | "if-none" | "never"): Promise<void> | undefined {
    this.forgetPending();
    this.#restoration?.abort();
    // A link that is followed while data is on its way takes that data along.
    const data = dataOf(presentEntry()) ?? this.#awaited;
    const wanted = restore === "always" || (restore === "if-none" && !this.#ownData.dataset);
    this.#awaited = wanted && data?.dataId !== this.#data?.dataId ? data : undefined;
    this.#write({});
    this.#ownData.restoration = this.#awaited && this.#restore(this.#awaited);
    return this.#ownData.restoration;
  }

  async #restore(data: DataEntry): Promise<void> {
    this.#restoration = new AbortController();
    const { signal } = this.#restoration;
    const source = await sourceOf(data).catch(() => undefined);
    if (signal.aborted) return;
    if (source) {
      this.#reading = signal;
      await this.#ownData.load(source, { signal, restores: true });
    } else {
      const standIn = this.#ownData.dataset ? ` ${this.#ownData.dataset.name} stands in.` : "";
      this.#messages.show(
        `The browser has not kept ${data.dataName ?? "your data"}. Load it again.${standIn}`,
      );
    }
    if (signal.aborted) return;
    this.#reading = undefined;
    // After a read that failed or was cancelled, the entry is the only way back to the data.
    if (!source || this.#ownData.dataset) this.#awaited = undefined;
    this.#write({});
  }

  /** Puts the address in the address bar, and the work beside it. */
  note(address: string, work: Work): void {
    // A sweep is replaced whole as it grows, so it need not be read through.
    const written = [address, work.link, work.pinned, work.sweep?.sweep, work.sweep?.metric];
    if (written.every((part, index) => part === this.#written[index])) return;
    this.#written = written;
    this.#writing.run(() => {
      const leaving = performance.now() < this.#leftAt + leavingMs;
      if (leaving) this.#written = [];
      this.#write({ work }, leaving ? undefined : address);
    });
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
      this.#atRisk = false;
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
      const data = this.#awaited ?? this.#data;
      history.replaceState({ work: presentEntry().work, ...data, ...entry }, "", address);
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
    history.pushState({ ...this.#data } satisfies Entry, "");
  }

  #takeData(): void {
    if (embedding) return;
    const { source, dataset } = this.#ownData;
    const restored = this.restoring ? this.#awaited : undefined;
    const hasAddress = source?.files[0]?.url !== undefined;
    if (!restored) this.#restoration?.abort();
    this.#awaited = undefined;
    if (!restored && !hasAddress) this.#newEntry();
    this.#data = restored ?? { dataId: newDataId(), dataName: dataset?.name };
    this.#atRisk = !restored && !hasAddress;
    this.#write({});
    if (!restored) this.#store();
  }

  async #store(): Promise<void> {
    const [data, { source }] = [this.#data, this.#ownData];
    if (!data || !source) return;
    const kept = await keepData(data, source).catch(() => undefined);
    if (data !== this.#data) return;
    if (kept) {
      this.#data = kept;
      this.#atRisk = false;
      this.#write({});
      if (kept.packed) this.#messages.show(`${noStorage}, so only this tab holds your data.`);
    } else {
      this.#atRisk = source.files[0]?.url === undefined;
      this.#messages.show(
        `${noStorage}, so your data will be gone after a reload. Save your work to a file to keep it.`,
      );
    }
  }

  /** While the student was elsewhere, another tab or the browser may have cleared the data away. */
  async #storeIfGone(): Promise<void> {
    if (this.#data && !this.#atRisk && (await isGone(this.#data))) await this.#store();
  }
}

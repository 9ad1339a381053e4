import type { PackedDataset } from "../../data/packed.ts";
import type { Messages } from "../messages.ts";
import { Choices } from "./choices.ts";
import { LoadCard } from "./load-card.ts";
import { readInWorker } from "./read-in-worker.ts";
import type { DataSource } from "./source.ts";

export interface LoadOptions {
  /** The source is the present data, mended: roles and exclusions stay where they still apply. */
  corrects?: boolean;
  /** The correction moves rows, even if it leaves as many. */
  renumbers?: boolean;
  /** A single column as long as the present data may be meant as its labels: ask. */
  mayBeLabels?: boolean;
  /** A program is loading it, so a question about the file becomes a message. */
  unattended?: boolean;
  /** It becomes a table for SQL, and the data in hand stays. */
  asTable?: boolean;
  /** It is the load that others wait for: see `restoration`. */
  restores?: boolean;
  signal?: AbortSignal;
}

interface Loaded {
  dataset: PackedDataset;
  source: DataSource;
}

/** The student's data. It fires "change" once new data has been read, and only then. */
export class OwnData extends EventTarget {
  dataset: PackedDataset | undefined;
  /** `load(source)` gives this data again. */
  source: DataSource | undefined;
  /** What the present data took the place of. */
  previousSource: DataSource | undefined;
  /** Every file that has been loaded, for SQL. A file takes the place of one of the same name. */
  readonly tables = new Map<string, DataSource>();
  choices = new Choices();
  /** Returns true for a file that is not data, which it then sees to. */
  intercept: ((file: File) => boolean | Promise<boolean>) | undefined;
  /** Kept data on its way back. A load that overtook it and then failed would leave nothing. */
  restoration: Promise<void> | undefined;
  readonly card = new LoadCard(() => this.#loading?.abort());
  readonly #messages: Messages;
  #loading: AbortController | undefined;

  constructor(messages: Messages) {
    super();
    this.#messages = messages;
  }

  /** Overtakes a load in progress. Returns whether the data was loaded; if not, nothing changes. */
  async load(source: DataSource, options: LoadOptions = {}): Promise<boolean> {
    const file = source.files[0]?.file;
    if (file && (await this.intercept?.(file))) return false;
    if (!options.restores) await this.restoration;
    if (options.signal?.aborted) return false;
    this.#loading?.abort();
    const loading = new AbortController();
    this.#loading = loading;
    options.signal?.addEventListener("abort", () => loading.abort());
    this.#messages.clear();

    const loaded = await this.#read(source, loading.signal, options.unattended);
    const use =
      loaded && options.mayBeLabels ? await this.#askUse(loaded.dataset, loading.signal) : "data";
    if (this.#loading === loading) this.card.hide();
    if (!loaded || loading.signal.aborted) return false;
    if (use === "labels") return this.addLabels(loaded.source);
    for (const table of loaded.source.query?.tables ?? [loaded.source]) this.addTable(table);
    if (!options.asTable) this.#take(loaded, options);
    return true;
  }

  addTable(source: DataSource): void {
    const name = source.files[0]?.file?.name ?? "";
    this.tables.set(name, { table: this.tables.get(name)?.table, ...source });
  }

  /** From the first of its files. */
  async addLabels({ files: [labels] }: DataSource): Promise<boolean> {
    return this.source !== undefined && this.load({ ...this.source, labels }, { corrects: true });
  }

  async #read(
    source: DataSource,
    signal: AbortSignal,
    unattended = false,
  ): Promise<Loaded | undefined> {
    this.card.showProgress({ task: "Loading the data" });
    const outcome = await readInWorker(source, signal, (progress) =>
      this.card.showProgress(progress),
    );
    if (outcome?.type === "read") return outcome;
    if (outcome?.type === "failure") this.#messages.show(outcome.message);
    if (outcome?.type !== "question") return undefined;
    if (unattended) {
      const choices = outcome.answers.map(({ options }) => JSON.stringify(options)).join(" or ");
      this.#messages.show(`${outcome.question} Settle it with the options ${choices}.`);
      return undefined;
    }
    const answer = await this.card.ask(outcome.question, outcome.answers, signal);
    const corrections = { ...source.corrections, ...answer?.options };
    return answer && this.#read({ ...outcome.source, corrections }, signal);
  }

  async #askUse(next: PackedDataset, signal: AbortSignal): Promise<"data" | "labels"> {
    const present = this.dataset;
    if (!present || present.columns.length === 1 || next.columns.length > 1) return "data";
    // Whether the first word in a list is its heading is settled only by the other file's length.
    const slack = next.columns[0]?.type === "text" ? 1 : 0;
    if (Math.abs(next.rows - present.rows) > slack) return "data";
    const answer = await this.card.ask(
      `${next.name} has one value for each row of ${present.name}. Does it hold their labels?`,
      [
        { label: "Add as labels", use: "labels" as const },
        { label: "Replace the data", use: "data" as const },
      ],
      signal,
    );
    return answer?.use ?? "data";
  }

  #take({ dataset, source }: Loaded, { corrects, renumbers }: LoadOptions): void {
    const { dataset: before, choices } = this;
    const sameRows = !renumbers && before?.rows === dataset.rows;
    this.choices = corrects ? choices.afterCorrection(dataset, sameRows) : new Choices();
    this.previousSource = this.source;
    this.dataset = dataset;
    this.source = source;
    this.dispatchEvent(new Event("change"));
    if (corrects && this.choices.excluded.length < choices.excluded.length) {
      this.#messages.show("The rows are numbered differently now, so none is excluded any more.");
    }
  }
}

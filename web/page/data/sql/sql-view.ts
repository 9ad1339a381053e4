import type { BundledId } from "../../../data/bundled.ts";
import { button, element, setAttribute, setText } from "../../../dom.ts";
import { loadAsset } from "../../../site.ts";
import { examplesFor } from "../../../sql/examples.ts";
import { type ListedFile, resultName } from "../../../sql/listing.ts";
import type { TextFormat } from "../../../sql/text-formats.ts";
import { download } from "../../hand-over.ts";
import type { OwnData } from "../own-data.ts";
import { type DataSource, sourceOfFiles } from "../source.ts";
import { cancelled, type Failure } from "./protocol.ts";
import { QueryEditor } from "./query-editor.ts";
import { describeResult } from "./result-table.ts";
import { type Outcome, ResultView } from "./result-view.ts";
import { SqlClient } from "./sql-client.ts";
import { fileItems } from "./table-list.ts";

const aboutTables =
  "Every file that you load is a table, with all its rows, even those excluded in a lab. Drop more files here to join them.";
const hint =
  "Ctrl+Enter runs it, on a fresh copy of the tables, so nothing can be lost. Write \"column names\" in double quotes and 'text' in single ones. 7 / 2 is 3.5.";

/** Tells one loading of a file from another, also in copies that have been through a worker. */
const signatureOf = ({ files: [origin] }: DataSource) =>
  `${origin?.file?.name} ${origin?.file?.lastModified}`;

/** The styles come only now, so that no first lab pays for them. */
export async function makeSqlView(ownData: OwnData, back: () => void): Promise<SqlView> {
  const styles = new CSSStyleSheet();
  styles.replaceSync(new TextDecoder().decode(await loadAsset("sql.css")));
  document.adoptedStyleSheets.push(styles);
  return new SqlView(ownData, back);
}

/** The part of the data panel in which the loaded files are tables, and a query makes data of them. */
export class SqlView {
  readonly element: HTMLElement;
  readonly #ownData: OwnData;
  readonly #editor = new QueryEditor(
    () => this.#run(),
    () => this.#markStale(),
  );
  readonly #result = new ResultView({
    use: (outcome) => this.#use(outcome),
    keep: (outcome) => this.#keep(outcome),
    save: (outcome, format) => this.#save(outcome, format),
  });
  readonly #files = element("ul");
  readonly #picker = element("input", { type: "file", multiple: "", hidden: "" });
  readonly #status = element("p", { class: "hint", role: "status" });
  readonly #problem = element("p", { class: "problem", role: "alert" });
  readonly #runButton = button("Run", () => this.#run(), "button primary");
  readonly #cancelButton = button("Cancel", () => this.#client.stop());
  readonly #addButton = button("Add files…", () => this.#picker.click());
  #client = new SqlClient([], () => {});
  /** Stands for the job in hand. */
  #job: object | undefined;
  /** The file that the examples are about. */
  #subject: string | undefined;
  #adopted: DataSource["query"];

  constructor(ownData: OwnData, back: () => void) {
    this.#ownData = ownData;
    const tables = element(
      "section",
      { class: "sql-tables", "aria-label": "Tables" },
      this.#files,
      element("p", { class: "hint" }, aboutTables),
    );
    const query = element(
      "section",
      { class: "sql-query", "aria-label": "Query and result" },
      this.#editor.element,
      element("p", { class: "hint", id: "sql-hint" }, hint),
      element("div", { class: "actions" }, this.#runButton, this.#cancelButton, this.#status),
      this.#problem,
      this.#result.element,
    );
    const above = element(
      "div",
      { class: "actions" },
      button("Back to the data", back),
      this.#addButton,
      button("Save all as SQLite", () => this.#saveAll()),
      this.#picker,
    );
    this.element = element("div", { class: "sql-view" }, above, tables, query);
    this.#showJob(undefined, "");
    this.#listen();
  }

  /** Built-in data that is on show becomes a table too. */
  async enter(bundled: BundledId | undefined): Promise<void> {
    const { source, tables } = this.#ownData;
    this.#editor.focus();
    if (source?.query && source.query.script !== this.#adopted?.script) {
      this.#editor.script = source.query.script;
    }
    this.#adopted = source?.query;
    this.#subject = bundled ? `${bundled}.csv` : source?.files[0]?.file?.name;
    if (bundled && !tables.has(`${bundled}.csv`)) {
      await loadAsset(`data/${bundled}.csv`).then(
        (bytes) => this.#ownData.addTable(sourceOfFiles([new File([bytes], `${bundled}.csv`)])),
        ({ message }: Error) => setText(this.#problem, message),
      );
    }
    await this.#reopen();
  }

  /** The script and the last result stay. */
  leave(): void {
    this.#client.stop();
    this.element.remove();
  }

  #listen(): void {
    this.#picker.addEventListener("change", () => {
      this.#add([...(this.#picker.files ?? [])]);
      this.#picker.value = "";
    });
    const takeDrop = (event: DragEvent) => {
      const files = [...(event.dataTransfer?.files ?? [])];
      if (!this.element.isConnected || files.length === 0) return;
      event.preventDefault();
      this.#add(files);
    };
    document.addEventListener("drop", takeDrop);
    this.element.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || !this.#job) return;
      event.preventDefault();
      this.#client.stop();
    });
  }

  /** Runs one job, in place of any in hand. The work gives what is to be said once it is done. */
  async #attempt(task: string, work: (client: SqlClient) => Promise<string>): Promise<void> {
    if (this.#job) this.#client.stop();
    const job = {};
    this.#showJob(job, task);
    setText(this.#problem, "");
    const said = await work(this.#client).catch((failure: Failure) => {
      if (failure === cancelled) return "Cancelled. Nothing was changed.";
      setText(this.#problem, failure.message);
      if (failure.offset !== undefined) this.#editor.focus(failure.offset);
      return "";
    });
    if (this.#job === job) this.#showJob(undefined, said);
    this.#markStale();
  }

  #showJob(job: object | undefined, status: string): void {
    this.#job = job;
    if (!job && document.activeElement === this.#cancelButton) this.#runButton.focus();
    this.#cancelButton.hidden = !job;
    setAttribute(this.element, "data-busy", String(job !== undefined));
    setText(this.#status, status);
  }

  async #reopen(said = ""): Promise<void> {
    if (!this.element.isConnected) return;
    this.#client.stop();
    this.#client = new SqlClient([...this.#ownData.tables.values()], (files) => this.#list(files));
    await this.#attempt("Loading the tables…", (client) => client.open().then(() => said));
  }

  #list(files: ListedFile[]): void {
    const remove = (file: string) => {
      this.#ownData.tables.delete(file);
      this.#addButton.focus();
      this.#reopen(`${file} is no longer a table.`);
    };
    this.#files.replaceChildren(...fileItems(files, remove));
    const isSubject = ({ file }: ListedFile) => Number(file === this.#subject);
    const inOrder = files.toSorted((a, b) => isSubject(b) - isSubject(a));
    const examples = examplesFor(inOrder.flatMap(({ tables }) => tables));
    this.#editor.offer(examples);
    if (!this.#result.outcome) this.#editor.suggest(examples[0]?.script ?? "");
  }

  #markStale(): void {
    const query = this.#result.outcome?.query;
    const present = this.#client.sources.map(signatureOf);
    const isPresent = (source: DataSource) => present.includes(signatureOf(source));
    this.#result.markStale(query?.script !== this.#editor.script || !query.tables.every(isPresent));
  }

  #run(): void {
    const { script } = this.#editor;
    this.#attempt("Running…", async (client) => {
      const result = await client.ask("run", script);
      const tables = result.used.map(({ at, table }) => ({
        ...(client.sources[at] as DataSource),
        table,
      }));
      this.#result.show({ ...result, query: { script, tables } });
      return describeResult(result);
    });
  }

  /** It stops at a file that cannot be read, so that the message about that one stays. */
  async #add(files: File[]): Promise<void> {
    for (const file of files) {
      if (!(await this.#ownData.load(sourceOfFiles([file]), { asTable: true }))) break;
      this.#subject = file.name;
    }
    await this.#reopen();
  }

  #use({ database = new Blob(), query }: Outcome): void {
    this.#adopted = query;
    this.#ownData.load({ ...sourceOfFiles([new File([database], resultName)]), query });
  }

  #keep({ database = new Blob(), name }: Outcome): void {
    this.#subject = `${name}.sqlite`;
    this.#ownData.addTable(sourceOfFiles([new File([database], this.#subject)]));
    this.#reopen(`Kept as the table ${name}.`);
  }

  #save({ database = new Blob(), name }: Outcome, format: TextFormat | "sqlite"): void {
    this.#attempt("Saving…", async (client) => {
      download(
        `${name}.${format}`,
        format === "sqlite" ? database : await client.ask("asText", database, format),
      );
      return `Saved as ${name}.${format}.`;
    });
  }

  /** With the changes that the result on show has made, if it is up to date. */
  #saveAll(): void {
    const { script } = this.#editor;
    const { query, notices = [] } = this.#result.outcome ?? {};
    const changes = query?.script === script && notices.some(({ code }) => code === "sql-changes");
    this.#attempt("Saving…", async (client) => {
      download("tables.sqlite", await client.ask("allTables", changes ? script : ""));
      return `Saved as tables.sqlite${changes ? ", with the changes that the query makes" : ""}.`;
    });
  }
}

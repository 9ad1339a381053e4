import { bundledData } from "../../../data/bundled.ts";
import { button, element, setText } from "../../../dom.ts";
import { datasetKey, ownData as ownId } from "../../../engine/types.ts";
import { counted } from "../../../import/wording.ts";
import { loadAsset } from "../../../site.ts";
import type { Messages } from "../../messages.ts";
import type { OpenLab } from "../lab-data.ts";
import type { OwnData } from "../own-data.ts";
import type { SqlView } from "../sql/sql-view.ts";
import { DatasetView } from "./dataset-view.ts";
import { type Draft, draftOf, isEditable } from "./grid-cells.ts";
import { GridEditor } from "./grid-editor.ts";
import { ShownData } from "./shown-data.ts";
import { Summaries } from "./summaries.ts";

export interface PanelServices {
  ownData: OwnData;
  messages: Messages;
  pickFile(purpose: "data" | "labels"): void;
}

const invitation =
  "Drop a file anywhere, paste cells from a spreadsheet, or type a few numbers. CSV and other text, Excel, JSON, SQLite, NumPy, IDX, edge lists and pictures are read. Nothing leaves this computer.";

/** The dialog in which the student looks at data, corrects it and says how to use it. */
export class DataPanel {
  readonly #dialog = element("dialog", { class: "data-panel", "aria-label": "Data" });
  readonly #title = element("bdi");
  readonly #about = element("p", { class: "hint" });
  readonly #services: PanelServices;
  readonly #shown: ShownData;
  readonly #view: DatasetView;
  readonly #buttons = this.#makeButtons();
  #editor: GridEditor | undefined;
  #sql: SqlView | undefined;
  #onSql = false;
  #afterDrawing: (() => void) | undefined;
  #frameAsked = false;

  constructor(services: PanelServices) {
    const { ownData, messages } = services;
    const redraw = () => this.#redraw();
    this.#services = services;
    this.#shown = new ShownData(ownData, loadAsset, (failure) =>
      failure ? messages.show(failure.message) : redraw(),
    );
    const summaries = new Summaries(redraw, (text) => messages.show(text));
    this.#view = new DatasetView(this.#shown, ownData, summaries, redraw);

    const close = button("×", () => this.#dialog.close(), "dismiss");
    close.ariaLabel = "Close";
    this.#dialog.append(
      element("header", {}, element("h2", {}, this.#title), close),
      this.#about,
      element("div", { class: "actions" }, ...Object.values(this.#buttons)),
      this.#view.element,
    );
    this.#closeOnBackdrop();
    document.body.append(this.#dialog);
    addEventListener("hashchange", () => this.#dialog.close());
    ownData.addEventListener("change", () => {
      this.#shown.preferOwn = true;
      this.#leaveSql();
      redraw();
    });
  }

  /** With a row, counted from 1, it shows that row. */
  open(row?: number): void {
    if (this.#dialog.open) return;
    this.#shown.preferOwn = false;
    this.#dialog.showModal();
    this.#borrow(this.#services.messages.element, this.#services.ownData.card.element);
    if (row !== undefined) {
      this.#afterDrawing = () => {
        this.#view.showRow(row);
        this.#view.focusRows();
      };
    }
    this.#draw();
  }

  follow(openLab: OpenLab | undefined): void {
    this.#shown.follow(openLab);
    this.#redraw();
  }

  /** Outside a modal dialog, messages and questions could be neither heard nor answered. */
  #borrow(...borrowed: HTMLElement[]): void {
    const homes = borrowed.map(({ parentElement }) => parentElement);
    this.#dialog.append(...borrowed);
    const giveBack = () => {
      for (const [at, part] of borrowed.entries()) homes[at]?.append(part);
      this.#view.clear();
      this.#leaveSql();
    };
    this.#dialog.addEventListener("close", giveBack, { once: true });
  }

  #closeOnBackdrop(): void {
    this.#dialog.addEventListener("pointerdown", ({ target, clientX }) => {
      const outside = clientX < this.#dialog.getBoundingClientRect().left;
      if (target === this.#dialog && outside) this.#dialog.close();
    });
  }

  #makeButtons() {
    const goBack = () => {
      const { ownData } = this.#services;
      if (ownData.previousSource) ownData.load(ownData.previousSource);
    };
    const swap = () => {
      this.#shown.preferOwn = this.#shown.id !== ownId;
      this.#redraw();
    };
    const editShown = () => this.#edit(this.#shown.dataset && draftOf(this.#shown.dataset));
    return {
      use: button("Use in this lab", () => this.#shown.openLab?.useOwnData(), "button primary"),
      load: button("Load a file…", () => this.#services.pickFile("data")),
      type: button("Type or paste…", () => this.#edit()),
      edit: button("Edit cells", editShown),
      labels: button("Add labels…", () => this.#services.pickFile("labels")),
      sql: button("SQL", () => this.#enterSql()),
      swap: button("", swap),
      back: button("", goBack),
    };
  }

  #edit(draft?: Draft): void {
    const { ownData, messages } = this.#services;
    const edited = draft && this.#shown.id === ownId ? ownData.dataset : undefined;
    const leave = () => {
      this.#editor?.element.remove();
      this.#editor = undefined;
      this.#afterDrawing = () => this.#buttons.type.focus();
      this.#redraw();
    };
    this.#editor = new GridEditor(
      {
        use: async (source, renumbers) => {
          const corrects = edited !== undefined && edited === ownData.dataset;
          if (!source) messages.show("Type some numbers first.");
          else if (await ownData.load(source, { corrects, renumbers })) leave();
        },
        overflow: async (source) => {
          if (await ownData.load(source)) leave();
        },
        leave,
      },
      draft,
    );
    this.#view.element.after(this.#editor.element);
    this.#draw();
    this.#editor.focus();
  }

  async #enterSql(): Promise<void> {
    const { ownData, messages } = this.#services;
    const made =
      this.#sql ??
      (await import("../sql/sql-view.ts")
        .then(({ makeSqlView }) => makeSqlView(ownData, () => this.#leaveSql()))
        .catch(() => undefined));
    if (!made) return messages.show("SQL could not be fetched.");
    if (!this.#dialog.open || this.#covered) return;
    this.#sql = made;
    this.#onSql = true;
    this.#view.element.after(this.#sql.element);
    this.#view.clear();
    this.#draw();
    const { id } = this.#shown;
    await this.#sql.enter(id === ownId ? undefined : id);
  }

  #leaveSql(): void {
    if (!this.#onSql) return;
    this.#onSql = false;
    this.#sql?.leave();
    if (this.#dialog.open) this.#afterDrawing = () => this.#buttons.sql.focus();
    this.#redraw();
  }

  /** Whether the editor or SQL has taken the place of the data. */
  get #covered(): boolean {
    return this.#editor !== undefined || this.#onSql;
  }

  #redraw(): void {
    if (this.#frameAsked || !this.#dialog.open) return;
    this.#frameAsked = true;
    requestAnimationFrame(() => {
      this.#frameAsked = false;
      if (this.#dialog.open) this.#draw();
    });
  }

  #draw(): void {
    const { dataset } = this.#shown;
    this.#showButtons();
    this.#showHeading();
    this.#view.element.hidden = !dataset || this.#covered;
    if (dataset && !this.#covered) this.#view.show(dataset);
    if (!dataset && this.#shown.id) return;
    this.#afterDrawing?.();
    this.#afterDrawing = undefined;
  }

  #showHeading(): void {
    const { dataset, id, credit, openLab } = this.#shown;
    const cover = this.#onSql ? "SQL" : this.#editor?.name;
    setText(this.#title, cover ?? dataset?.name ?? (id ? "Loading…" : "Your data"));
    const size = dataset
      ? `${counted(dataset.rows, "row")}, ${counted(dataset.columns.length, "column")}.`
      : "";
    const remark = openLab ? credit : "Open a lab to give the columns their roles.";
    const empty = openLab ? `This scene has no file of data to show. ${invitation}` : invitation;
    setText(this.#about, cover ? "" : id ? `${size} ${remark}` : empty);
  }

  #showButtons(): void {
    const { id, bundledId, dataset, user, openLab } = this.#shown;
    const { dataset: own, previousSource } = this.#services.ownData;
    const onOwn = id === ownId;
    const offered = {
      use: onOwn && !user && openLab?.lab.params.some(({ key }) => key === datasetKey),
      load: true,
      type: true,
      edit: dataset && isEditable(dataset),
      labels: onOwn,
      sql: true,
      swap: own && bundledId,
      back: onOwn && previousSource,
    };
    for (const [name, control] of Object.entries(this.#buttons)) {
      control.hidden = this.#covered || !offered[name as keyof typeof offered];
    }
    const other = onOwn ? bundledId && bundledData[bundledId].title : own?.name;
    setText(this.#buttons.swap, `Show ${other}`);
    const earlier = previousSource?.files[0]?.file?.name;
    setText(this.#buttons.back, earlier === own?.name ? "Undo" : `Back to ${earlier}`);
  }
}

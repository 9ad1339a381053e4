import type { Dataset } from "../../data/dataset.ts";
import { button, element } from "../../dom.ts";
import type { Messages } from "../messages.ts";
import type { ReadReply } from "./read-worker.ts";

/** The student's data, by drop or file dialog. It fires "change" once a file has been read. */
export class OwnData extends EventTarget {
  dataset: Dataset | undefined;
  readonly element: HTMLElement;
  readonly #input = element("input", { type: "file", hidden: "" });
  readonly #assets: string;
  readonly #messages: Messages;
  #reader: Worker | undefined;

  constructor(assets: string, messages: Messages) {
    super();
    this.#assets = assets;
    this.#messages = messages;
    this.element = element(
      "div",
      {},
      button("Load data", () => this.pickFile()),
      this.#input,
    );
    this.#input.addEventListener("change", () => {
      this.#read(this.#input.files?.[0]);
      this.#input.value = "";
    });
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      this.#read(event.dataTransfer?.files[0]);
    });
  }

  pickFile(): void {
    this.#input.click();
  }

  #read(file: File | undefined): void {
    if (!file) return;
    this.#reader?.terminate();
    const reader = new Worker(new URL("read-worker.js", this.#assets), { type: "module" });
    this.#reader = reader;
    reader.onmessage = ({ data }: MessageEvent<ReadReply>) => {
      reader.terminate();
      this.#messages.clear();
      if ("error" in data) return this.#messages.show(data.error);
      this.dataset = data.dataset;
      this.dispatchEvent(new Event("change"));
    };
    reader.postMessage(file);
  }
}

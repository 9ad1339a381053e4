import { element } from "../../dom.ts";
import type { Messages } from "../messages.ts";
import type { OwnData } from "./own-data.ts";
import { sourceOfFiles, sourceOfText } from "./source.ts";

const textFields =
  "textarea, input:not([type=range], [type=checkbox], [type=radio], [type=button], [type=file])";

/** Takes files dropped anywhere, unless a part of the page has. Returns the sign that says so during a drag. */
export function acceptDrops(ownData: OwnData): HTMLElement {
  const target = element(
    "div",
    { class: "drop-target", popover: "manual" },
    element("strong", {}, "Drop to load"),
    element("p", {}, "One file, or data and labels together. It stays on this computer."),
  );
  // A picture dragged within the page counts as a file too.
  let fromPage = false;
  let depth = 0;
  const onFiles = (
    type: `drag${"enter" | "over" | "leave"}` | "drop",
    work: (files: FileList, taken: boolean) => void,
  ) =>
    addEventListener(type, (event) => {
      if (fromPage || !event.dataTransfer?.types.includes("Files")) return;
      work(event.dataTransfer.files, event.defaultPrevented);
      event.preventDefault();
      target.togglePopover(depth > 0);
    });

  addEventListener("dragstart", (event) => (fromPage = !event.defaultPrevented));
  addEventListener("dragend", () => (fromPage = false));
  onFiles("dragenter", () => depth++);
  onFiles("dragover", () => (depth = Math.max(depth, 1)));
  onFiles("dragleave", () => (depth = Math.max(depth - 1, 0)));
  onFiles("drop", (files, taken) => {
    depth = 0;
    if (files.length > 0 && !taken) ownData.load(sourceOfFiles([...files]), { mayBeLabels: true });
  });
  // No pointer event comes during a drag, so one means that its end went unheard.
  addEventListener("pointermove", () => {
    if (depth > 0) target.togglePopover(false);
    depth = 0;
  });
  return target;
}

/** Takes cells or files pasted anywhere but into a text field. */
export function acceptPastes(ownData: OwnData, messages: Messages): void {
  addEventListener("paste", (event) => {
    const { clipboardData, target } = event as ClipboardEvent;
    if (!clipboardData || (target instanceof Element && target.matches(textFields))) return;
    event.preventDefault();
    // A spreadsheet adds a picture of the cells, and a file manager adds the files' names.
    const text = clipboardData.getData("text/plain");
    const files = [...clipboardData.files];
    const named = files.length > 0 && files.every(({ name }) => text.includes(name));
    if (!named && /[\t\r\n]/.test(text.trim())) {
      ownData.load(sourceOfText("Pasted data", text), { mayBeLabels: true });
    } else if (named || (files.length > 0 && text === "")) {
      ownData.load(sourceOfFiles(files), { mayBeLabels: true });
    } else {
      messages.show("That is not a table. Copy several cells from a spreadsheet, and paste again.");
    }
  });
}

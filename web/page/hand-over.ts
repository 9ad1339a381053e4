import { button, type Child, element, showPopover } from "../dom.ts";
import type { Messages } from "./messages.ts";

// The ways in which the page gives something to the student.

export function download(name: string, content: BlobPart): void {
  const address = URL.createObjectURL(content instanceof Blob ? content : new Blob([content]));
  element("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

/** Where the clipboard is out of reach, the text is shown selected, for the student to copy. */
export async function copy(text: string, beside: Element, done: string): Promise<void> {
  const copied = await navigator.clipboard?.writeText(text).then(
    () => true,
    () => false,
  );
  const field = element(
    "textarea",
    { readonly: "", rows: "3", "aria-label": "Text to copy" },
    text,
  );
  const popover = copied
    ? element("div", { role: "status" }, done)
    : element(
        "div",
        { role: "dialog", "aria-label": "Copy" },
        element("p", {}, "Copy this:"),
        field,
      );
  showPopover(popover, document.body, beside.getBoundingClientRect());
  if (copied) setTimeout(() => popover.remove(), 2500);
  else field.select();
}

export function offer(
  title: string,
  beside: Element,
  choices: Record<string, () => Promise<void>>,
  messages: Messages,
  ...remarks: Child[]
): void {
  const buttons = Object.entries(choices).map(([label, work]) =>
    button(label, () => {
      popover.hidePopover();
      work().catch((error: Error) => messages.show(error.message));
    }),
  );
  const popover = element(
    "div",
    { role: "dialog", "aria-label": title },
    element("strong", {}, title),
    ...remarks,
    buttons.length > 0 && element("div", { class: "actions" }, ...buttons),
  );
  showPopover(popover, document.body, beside.getBoundingClientRect());
}

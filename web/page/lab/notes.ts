import { element } from "../../dom.ts";
import { loadAsset } from "../../site.ts";

/** A lab's notes, which fill in once they are loaded. */
export function notesOf(lab: string): HTMLElement {
  const notes = element("article", { class: "notes" });
  loadAsset(`notes/${lab}.html`).then(
    (bytes) => {
      // Our own build made this HTML: see web/tools/notes.ts.
      notes.innerHTML = new TextDecoder().decode(bytes);
      for (const styled of notes.querySelectorAll<HTMLElement>("[data-style]")) {
        styled.style.cssText = styled.dataset.style ?? "";
      }
    },
    (error: Error) => notes.append(error.message),
  );
  return notes;
}

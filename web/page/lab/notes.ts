import { element } from "../../dom.ts";
import { loadAsset } from "../../site.ts";

/** Not every screen reader takes a link's name from MathML. */
function nameByItsMaths(link: Element): void {
  const maths = link.querySelector("semantics > :first-child");
  if (maths && link.childNodes.length === 1) link.ariaLabel = maths.textContent;
}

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
      for (const link of notes.querySelectorAll("a:has(> .katex:only-child)")) nameByItsMaths(link);
      // On a narrow screen an equation or a table scrolls, which takes the focus to do with keys.
      for (const wide of notes.querySelectorAll<HTMLElement>(".katex-display, table")) {
        wide.tabIndex = 0;
      }
    },
    (error: Error) => notes.append(error.message),
  );
  return notes;
}

import { button } from "../dom.ts";

/** Goes to a section of the page. A link cannot, since the address's fragment names the lab. */
export function jumpButton(label: string, section: HTMLElement): HTMLButtonElement {
  return button(label, () => {
    const heading = section.querySelector("h2") ?? section;
    heading.tabIndex = -1;
    heading.focus({ preventScroll: true });
    heading.scrollIntoView();
  });
}

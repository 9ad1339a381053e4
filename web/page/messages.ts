import { button, element } from "../dom.ts";

const mostShown = 4;

/** Things that the student must be told. They stay until dismissed or overtaken. */
export class Messages {
  readonly element = element("div", { class: "messages", role: "alert" });

  show(text: string): void {
    for (const shown of [...this.element.children]) {
      if (shown.firstChild?.textContent === text) shown.remove();
    }
    const dismiss = button("×", () => message.remove(), "dismiss");
    dismiss.setAttribute("aria-label", "Dismiss");
    const message = element("div", { class: "message" }, element("p", {}, text), dismiss);
    this.element.append(message);
    if (this.element.children.length > mostShown) this.element.firstChild?.remove();
  }

  clear(): void {
    this.element.replaceChildren();
  }
}

import { button, element } from "../dom.ts";

const mostShown = 4;

/** Things that the student must be told. They stay until dismissed or overtaken. */
export class Messages {
  readonly element = element("div", { class: "messages", role: "alert" });
  #collected: string[] | undefined;

  /** What would be shown during the work is returned instead: for a program's commands. */
  async collect(work: () => Promise<void>): Promise<string[]> {
    const collected: string[] = [];
    this.#collected = collected;
    await work().finally(() => (this.#collected = undefined));
    return collected;
  }

  show(text: string): void {
    if (this.#collected) return void this.#collected.push(text);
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

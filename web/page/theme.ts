import { button } from "../dom.ts";
import { embedding } from "./embed/embedding.ts";

const storageKey = "converge-lab:theme";

// Storage may be forbidden; the choice then lasts for this visit.
function stored(): string | null {
  try {
    return localStorage.getItem(storageKey);
  } catch {
    return null;
  }
}

function store(theme: string): void {
  try {
    localStorage.setItem(storageKey, theme);
  } catch {}
}

/** Light or dark: the system's choice, until the student makes another. */
export class Theme extends EventTarget {
  readonly button = button("", () => this.#toggle(), "button theme");
  readonly #system = matchMedia("(prefers-color-scheme: dark)");
  #chosen = embedding ? (embedding.theme ?? null) : stored();

  constructor() {
    super();
    this.#system.addEventListener("change", () => this.#apply());
    this.#apply();
  }

  get dark(): boolean {
    return this.#chosen === null ? this.#system.matches : this.#chosen === "dark";
  }

  #toggle(): void {
    this.#chosen = this.dark ? "light" : "dark";
    if (!embedding) store(this.#chosen);
    this.#apply();
  }

  #apply(): void {
    document.documentElement.dataset.theme = this.dark ? "dark" : "light";
    this.button.title = this.dark ? "Light theme" : "Dark theme";
    this.button.setAttribute("aria-label", this.button.title);
    this.dispatchEvent(new Event("change"));
  }
}

import { framed } from "./embedding.ts";

/** Whether any of a framed page is scrolled into view. Fires "change". */
export class Visibility extends EventTarget {
  visible = !framed;
  #release = () => {};
  /** Resolves once the page has been in view, or has been called for unseen. */
  readonly wanted = new Promise<void>((resolve) => (this.#release = resolve));

  constructor() {
    super();
    if (this.visible) this.want();
    if (!framed) return;
    new IntersectionObserver((entries) => {
      this.visible = entries.at(-1)?.isIntersecting ?? false;
      if (this.visible) this.want();
      this.dispatchEvent(new Event("change"));
    }).observe(document.documentElement);
  }

  want(): void {
    this.#release();
  }
}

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
    const root = document.documentElement;
    const observer = new IntersectionObserver((entries) => {
      const { isIntersecting, intersectionRect } = entries.at(-1) as IntersectionObserverEntry;
      if (isIntersecting) {
        // A frame may be far taller than the window. Messages and dialogs go where it is seen.
        root.style.setProperty("--seen-top", `${intersectionRect.top}px`);
        root.style.setProperty("--seen-bottom", `${intersectionRect.bottom}px`);
        this.want();
      }
      if (isIntersecting === this.visible) return;
      this.visible = isIntersecting;
      this.dispatchEvent(new Event("change"));
    });
    observer.observe(root);
    // The host's scrolling cannot be heard, but a new observation tells where it has led.
    const lookAgain = ({ target }: Event) => {
      if ((target as Element).closest?.("dialog, .messages, .load-card")) return;
      observer.unobserve(root);
      observer.observe(root);
    };
    for (const type of ["pointerdown", "keydown", "drop"]) addEventListener(type, lookAgain, true);
  }

  want(): void {
    this.#release();
  }
}

/** Does a piece of work at once, but no more often than once an interval. The last is never lost. */
export class Throttle {
  readonly #intervalMs: () => number;
  #pending: (() => void) | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(intervalMs: () => number) {
    this.#intervalMs = intervalMs;
  }

  get waiting(): boolean {
    return this.#pending !== undefined;
  }

  /** Takes the place of work that still waits. */
  run(work: () => void): void {
    this.#pending = work;
    if (this.#timer === undefined) this.flush();
  }

  flush(): void {
    const work = this.#pending;
    this.#pending = undefined;
    clearTimeout(this.#timer);
    this.#timer = work && setTimeout(() => this.flush(), this.#intervalMs());
    work?.();
  }

  cancel(): void {
    this.#pending = undefined;
  }
}

const sliceMs = 4;

/** Decides how many steps are due, and takes them in slices. It has no say in their results. */
export class Clock {
  #owed = 0;
  #last = performance.now();
  #batch = 1;
  #onlyOne = false;

  /** Forgets the time gone by. With a head start of 1, a step is due at once. */
  reset(headStart = 0): void {
    this.#owed = headStart;
    this.#last = performance.now();
    this.#batch = 1;
  }

  /** The next step is being worked out ahead. It will seem quick, but the one after it is not. */
  takeSingleSteps(): void {
    this.#batch = 1;
    this.#onlyOne = true;
  }

  /** `advance` says whether the run goes on. Returns whether any step was taken. */
  runSlice(speed: number, advance: (steps: number) => boolean): boolean {
    const start = performance.now();
    // A machine that falls behind does not race to catch up.
    const mostOwed = Math.max(1.5, speed / 20);
    const due = Number.isFinite(speed) ? (speed * (start - this.#last)) / 1000 : Infinity;
    this.#owed = Math.min(this.#owed + due, mostOwed);
    this.#last = start;
    if (this.#owed < 1) return false;

    for (let now = start; this.#owed >= 1 && now - start < sliceMs; ) {
      const steps = Math.min(this.#batch, Math.floor(this.#owed));
      if (!advance(steps)) break;
      this.#owed -= steps;
      if (this.#onlyOne) break;
      const took = performance.now() - now;
      now += took;
      if (took < sliceMs / 8 && steps === this.#batch) this.#batch *= 2;
      if (took > sliceMs / 2) this.#batch = Math.ceil(steps / 2);
    }
    this.#onlyOne = false;
    return true;
  }

  msUntilDue(speed: number): number {
    return this.#owed >= 1 ? 0 : Math.max((1000 * (1 - this.#owed)) / speed, sliceMs);
  }
}

/** Calls `work` again and again, while it returns true, for one slice of time. */
export function forOneSlice(work: () => boolean): void {
  const start = performance.now();
  while (work() && performance.now() - start < sliceMs);
}

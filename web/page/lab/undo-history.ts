/** Changes to one thing that follow each other this closely are one drag, and undo as one. */
const gestureGapMs = 800;
const mostStates = 200;

/** Earlier and undone states. The present one is the caller's. */
export class UndoHistory<State> {
  #past: State[] = [];
  #future: State[] = [];
  #last = { gesture: "", time: -Infinity };

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** Call before a change, with the state that it leaves. */
  note(state: State, gesture: string, time = performance.now()): void {
    const continues = gesture === this.#last.gesture && time - this.#last.time < gestureGapMs;
    this.#last = { gesture, time };
    this.#future = [];
    if (!continues) this.#past = [...this.#past.slice(1 - mostStates), state];
  }

  /** Call before the first change of a gesture whose end is known, and not before the rest. */
  begin(state: State): void {
    this.#last.gesture = "";
    this.note(state, "figure");
  }

  undo(present: State): State | undefined {
    return this.#move(this.#past, this.#future, present);
  }

  redo(present: State): State | undefined {
    return this.#move(this.#future, this.#past, present);
  }

  clear(): void {
    this.#past = [];
    this.#future = [];
  }

  #move(from: State[], to: State[], present: State): State | undefined {
    this.#last.gesture = "";
    // A change that was refused left a state like the present one.
    while (JSON.stringify(from.at(-1)) === JSON.stringify(present)) from.pop();
    const state = from.pop();
    if (state) to.push(present);
    return state;
  }
}

/** Browsers cap an element's size, some at 17 million pixels, and place it coarsely before that. */
const longestTrack = 4_000_000;

/** One direction of a list of equal items, which may be longer than the track that scrolls it. */
export class ScrollAxis {
  readonly itemSize: number;
  #count = 0;
  #view = 0;
  #offset = 0;

  constructor(itemSize: number) {
    this.itemSize = itemSize;
  }

  measure(count: number, view: number): void {
    this.#count = count;
    this.#view = Math.max(view, 0);
    this.moveBy(0);
  }

  /** How far the list can move. */
  get #range(): number {
    return Math.max(this.#count * this.itemSize - this.#view, 0);
  }

  /** How far the scroll bar can move. */
  get track(): number {
    return Math.min(this.#range, longestTrack);
  }

  get compressed(): boolean {
    return this.#range > longestTrack;
  }

  get position(): number {
    return this.#range > 0 ? (this.#offset / this.#range) * this.track : 0;
  }

  /** Scroll positions are rounded: the last pixel counts as the end, and an echo is not a move. */
  follow(position: number): void {
    if (this.compressed && Math.abs(position - this.position) < 1) return;
    const share = position > this.track - 1 && position > 0 ? 1 : position / (this.track || 1);
    this.#offset = Math.max(share, 0) * this.#range;
  }

  moveBy(pixels: number): void {
    this.#offset = Math.min(Math.max(this.#offset + pixels, 0), this.#range);
  }

  reveal(index: number): void {
    const start = index * this.itemSize - this.#offset;
    this.moveBy(start < 0 ? start : Math.max(start + this.itemSize - this.#view, 0));
  }

  get pageItems(): number {
    return Math.max(Math.floor(this.#view / this.itemSize), 1);
  }

  /** The items in view, and how far the first one has moved out of it. */
  get visible(): { indices: number[]; shift: number } {
    const first = Math.floor(this.#offset / this.itemSize);
    const end = Math.min(Math.ceil((this.#offset + this.#view) / this.itemSize), this.#count);
    return {
      indices: Array.from({ length: Math.max(end - first, 0) }, (_, at) => first + at),
      shift: this.#offset - first * this.itemSize,
    };
  }
}

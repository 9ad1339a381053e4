/** FNV-1a, with the high bits folded in since the low ones choose the slot. */
function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash ^ (hash >>> 15);
}

/**
 * Numbers distinct texts in order of appearance. With the million names of a large graph, a Map
 * is slower and larger than this flat table.
 */
export class Levels {
  readonly texts: string[] = [];
  /** Pairs of a hash and a code + 1, at most half of them in use. */
  #slots = new Int32Array(16);

  has(text: string): boolean {
    return this.#slots[this.#find(text, hashOf(text)) + 1] !== 0;
  }

  /** Adds the text if it is new. */
  codeOf(text: string): number {
    const hash = hashOf(text);
    const slot = this.#find(text, hash);
    const known = this.#slots[slot + 1];
    if (known) return known - 1;
    this.#slots[slot] = hash;
    this.#slots[slot + 1] = this.texts.push(text);
    if (4 * this.texts.length > this.#slots.length) this.#grow();
    return this.texts.length - 1;
  }

  /** The slot of a text, or the free one where it belongs. */
  #find(text: string | undefined, hash: number): number {
    const slots = this.#slots;
    const mask = slots.length - 1;
    for (let slot = (hash << 1) & mask; ; slot = (slot + 2) & mask) {
      const known = slots[slot + 1];
      if (!known || (slots[slot] === hash && this.texts[known - 1] === text)) return slot;
    }
  }

  #grow(): void {
    const old = this.#slots;
    this.#slots = new Int32Array(2 * old.length);
    for (let from = 0; from < old.length; from += 2) {
      const hash = old[from] ?? 0;
      const known = old[from + 1];
      if (!known) continue;
      const slot = this.#find(undefined, hash);
      this.#slots[slot] = hash;
      this.#slots[slot + 1] = known;
    }
  }
}

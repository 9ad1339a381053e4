import { strFromU8, unzipSync } from "fflate";

const looksToLand = 6;
const msToLand = 3000;

/** What data the page should hold: the last that it took, or whatever has been offered since. */
export class Ledger {
  #held = "";
  #offered = new Set();
  #anything = false;
  #lastOffer = { looks: 0, time: 0 };
  #looks = 0;
  readonly #contents = new Map();

  /** Without a file, the action may bring any data, as Back or a query does. */
  offer(file) {
    if (file) this.#offered.add(file.name);
    if (file) this.#contents.set(file.name, Buffer.from(file.bytes));
    else this.#anything = true;
    this.#lastOffer = { looks: this.#looks, time: performance.now() };
  }

  /** Edited cells keep the name of their file. */
  allowEdits() {
    this.#contents.clear();
  }

  /** Gives the fault, if there is one. The name is empty where the page shows no data. */
  check({ data: name, quiet }) {
    this.#looks++;
    if (name === undefined) return undefined;
    const held = this.#held;
    const expected = name === held || this.#offered.has(name) || (this.#anything && name !== "");
    const landed =
      quiet &&
      this.#looks > this.#lastOffer.looks + looksToLand &&
      performance.now() > this.#lastOffer.time + msToLand;
    if (name !== held) this.#offered.add(held);
    if (landed) [this.#offered, this.#anything] = [new Set(), false];
    this.#offered.delete("");
    this.#held = name;
    return expected ? undefined : `Lost data: ${held} gave way to ${name || "nothing"}`;
  }

  /** Saved work holds the file byte for byte. */
  checkSaved(bytes) {
    const entries = unzipSync(new Uint8Array(bytes));
    const name = JSON.parse(strFromU8(entries["work.json"])).data?.name;
    const same = this.#contents.get(name)?.equals(entries.data) ?? true;
    return same ? undefined : `Changed data: ${name} was saved with other content`;
  }
}

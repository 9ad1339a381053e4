import assert from "node:assert/strict";
import { randomInt } from "node:crypto";
import { test } from "node:test";
import { Worker } from "node:worker_threads";
import * as fc from "fast-check";
import { InputError } from "../../web/input-error.ts";

// A round is a fixed number of cases from one seed. FUZZ_SECONDS asks for rounds with fresh seeds
// until that time is up, and FUZZ_SEED repeats one of them.

const seconds = Number(process.env.FUZZ_SECONDS ?? 0);
const givenSeed = process.env.FUZZ_SEED;

const watchdog = new Worker(new URL("watchdog.ts", import.meta.url));
watchdog.unref();

/** The check must hold for every input. One that fails is shrunk, and shown with its seed. */
export function fuzz(name, cases, inputs, check) {
  test(name, async (context) => {
    const end = performance.now() + 1000 * seconds;
    let rounds = 0;
    do {
      const seed = Number(givenSeed ?? (seconds > 0 ? randomInt(2 ** 31) : 1));
      const label = `${name} (FUZZ_SEED=${seed})`;
      let trapped = false;
      const watched = async (input) => {
        // A module that has trapped is of no use for shrinking.
        if (trapped) return;
        watchdog.postMessage(`${label}: ${fc.stringify(input)}`);
        try {
          await check(input);
        } catch (error) {
          trapped = error instanceof WebAssembly.RuntimeError || error.name === "ExitStatus";
          throw error;
        }
      };
      await fc
        .assert(fc.property(inputs, watched), { seed, numRuns: cases })
        .catch((error) => {
          error.message = `${label}: ${error.message}`;
          throw error;
        })
        .finally(() => watchdog.postMessage(undefined));
      rounds++;
    } while (performance.now() < end && !givenSeed);
    if (seconds > 0) context.diagnostic(`${rounds * cases} cases`);
  });
}

/** What the program leaks into a sentence by mistake. A quotation is the user's own text. */
export function assertWorded(message, given = "") {
  assert.ok(message.trim() !== "" && message.length < 5000 + 3 * given.length, message);
  const leaks = message
    .replace(/“.*?”/gs, "")
    .match(/\b(?:NaN|nan|inf|Infinity)\b|\[object \w+\]|(?<=not |line |on )undefined/g);
  for (const leak of leaks ?? []) assert.ok(given.includes(leak), message);
}

/** The result, or undefined if the work is refused with a message for the student. */
export async function unlessRefused(work, given = "") {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    assertWorded(error.message, given);
    return undefined;
  }
}

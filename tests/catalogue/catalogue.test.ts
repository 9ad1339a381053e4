import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { linkKey } from "../../web/embed/attributes.ts";
import { findParameter } from "../../web/engine/value-text.ts";
import { sourceKeys } from "../../web/page/data/source.ts";
import { readLink, writeLink } from "../../web/page/link.ts";
import { drawings, engine, outcome, start } from "../support/engine.ts";

// What every lab must do, whatever its subject.

const bareNumber = /\b(nan|inf|infinity)\b/i;

function assertReadable(run) {
  const { sentence, notices, metrics } = run.report();
  assert.match(sentence, /\S.*[.?!]$/);
  const texts = [
    sentence,
    ...notices.map(({ message }) => message),
    ...metrics.map(({ label }) => label),
  ];
  for (const text of texts) assert.doesNotMatch(text, /\b(nan|NaN|inf|Infinity)\b/);
  for (const { columns } of run.tables(20)) {
    assert.equal(new Set(columns.map(({ values }) => values.length)).size, 1);
  }
  for (const svg of drawings(run)) {
    assert.doesNotMatch(svg.replace(/"data:[^"]*"/g, ""), bareNumber);
  }
}

/** The values of the first preset in which the parameter applies, or of a choice that shows it. */
function valuesShowing(lab, key) {
  const presets = lab.presets.map(({ id }) => engine.presetValues(lab.id, id));
  const variations = presets.flatMap((values) =>
    lab.params.flatMap((other) =>
      extremesOf(other)
        .filter(() => ["choice", "boolean"].includes(other.type))
        .map((value) => engine.changedValues(lab.id, values, { [other.key]: value })),
    ),
  );
  return [...presets, ...variations].find((values) =>
    engine.shownKeys(lab.id, values).includes(key),
  );
}

function extremesOf({ type, min, max, options }) {
  const ids = options.map(({ id }) => id);
  const odd = "<b>é, 数</b>";
  const filled = (side, entry) =>
    type === "matrix" && Array(side).fill(Array(side).fill(entry).join()).join(";");
  const extremes = {
    real: [min, max],
    integer: [min, max],
    boolean: [false, true],
    choice: ids,
    choices: [[], ids],
    point: [[min, min], [max, max], [max], [min, max, min]],
    numbers: [[min], [max]],
    texts: [[odd]],
    columns: [[odd]],
    matrix: ["", odd, filled(min, 0), filled(max, 1), filled(max, 1e300)],
  };
  return extremes[type] ?? ["", odd];
}

/** A result, or a message for the student; anything else fails. */
async function resultOrMessage(work) {
  try {
    await work();
  } catch (error) {
    if (error.name !== "InputError") throw error;
    assert.match(error.message, /^\S.{10,}[.?]$/s);
  }
}

for (const lab of engine.labs) {
  describe(lab.id, () => {
    test("is fully declared", () => {
      assert.match(lab.id, /^[a-z]+(-[a-z]+)*$/);
      assert.ok(lab.presets.length >= 3);
      for (const { id, description } of lab.presets) {
        assert.match(id, /^[a-z0-9]+(-[a-z0-9]+)*$/);
        assert.notEqual(description, "");
      }
      for (const { key, help } of lab.params) {
        assert.match(key, /^[a-z]+(_[a-z0-9]+)*$/);
        assert.ok(
          !["preset", "seed", "step", "play", "v", ...sourceKeys].includes(key),
          `${key} is the link's`,
        );
        assert.equal(linkKey(key), key, `${key} cannot be an attribute of the element`);
        assert.notEqual(help, "", `${key} has no help`);
      }
      const defaults = Object.fromEntries(lab.params.map((known) => [known.key, known.default]));
      assert.deepEqual(engine.presetValues(lab.id), defaults);
    });

    test("has notes whose links open as written", () => {
      const notes = readFileSync(
        new URL(`../../build/site/notes/${lab.id}.html`, import.meta.url),
        "utf8",
      );
      assert.match(notes, /Things to try/);
      assert.match(notes, /class="katex/);
      for (const [, hash, id] of notes.matchAll(/href="(#([\w-]+)[^"]*)"/g)) {
        if (process.env.LABS && !engine.labs.some((built) => built.id === id)) continue;
        const { preset, params, messages } = readLink(
          engine.lab(id),
          hash.replaceAll("&amp;", "&"),
        );
        assert.deepEqual(messages, []);
        engine.changedValues(id, engine.presetValues(id, preset), params);
      }
    });

    for (const preset of lab.presets) {
      const values = engine.presetValues(lab.id, preset.id);

      test(`${preset.id} runs to an end, the same however it is batched and watched`, async () => {
        const whole = await start(lab.id, values);
        assertReadable(whole);
        const steps = whole.advance(Infinity);
        assert.notEqual(whole.status, "running");
        assertReadable(whole);

        const watched = await start(lab.id, values);
        for (let batch = 1; watched.step < steps; batch = 2 * batch + 1) {
          watched.anticipate();
          watched.advance(batch);
          watched.report();
          watched.figures(false);
        }
        assert.deepEqual(outcome(watched), outcome(whole));
      });

      test(`${preset.id} comes back from its link`, () => {
        const shown = engine.shownKeys(lab.id, values);
        const link = readLink(
          lab,
          writeLink(lab, { scene: { values, seed: 42 }, shown, preset: lab.presets[0].id }),
        );
        const back = engine.changedValues(lab.id, engine.presetValues(lab.id), link.params);
        assert.deepEqual([link.seed, link.messages], [42, []]);
        for (const key of shown) assert.deepEqual(back[key], values[key], key);
      });
    }

    for (const { key } of lab.params) {
      test(`${key} gives a result or a message at its extremes`, async () => {
        const parameter = findParameter(lab, key);
        const base = valuesShowing(lab, key);
        assert.ok(base, "it is never shown");
        for (const value of extremesOf(parameter)) {
          await resultOrMessage(async () => {
            const run = await start(lab.id, engine.changedValues(lab.id, base, { [key]: value }));
            run.advance(30);
            assertReadable(run);
          });
          if (parameter.effect === "restart") continue;

          const [changed, untouched] = [await start(lab.id, base), await start(lab.id, base)];
          await resultOrMessage(() => {
            changed.advance(3);
            assert.equal(
              changed.change(engine.changedValues(lab.id, base, { [key]: value })),
              false,
            );
            changed.advance(20);
            assertReadable(changed);
            if (parameter.effect !== "view") return;
            changed.change(base);
            untouched.advance(23);
            assert.deepEqual(outcome(changed), outcome(untouched));
          });
        }
      });
    }

    test("replays a run with live changes exactly", async () => {
      let values = engine.presetValues(lab.id);
      const shown = engine.shownKeys(lab.id, values);
      const live = lab.params.find(
        (known) => known.effect === "live" && known.type === "real" && shown.includes(known.key),
      );
      const run = await start(lab.id, values);
      const seen = [];
      for (const factor of [0.5, 0.9, 1.5]) {
        run.advance(3);
        if (live) {
          const { key, min, max } = live;
          values = { ...values, [key]: Math.min(Math.max(factor * values[key], min), max) };
        }
        run.change(values);
        seen.push(outcome(run));
        run.advance(1);
        seen.push(outcome(run));
      }

      const { values: first, changes } = run.record();
      const fresh = await start(lab.id, first, changes);
      for (const expected of seen) {
        fresh.advance(expected.step - fresh.step);
        assert.deepEqual(outcome(fresh), expected);
      }
      for (const expected of seen.toReversed()) {
        run.rewind(expected.step);
        run.advance(expected.step - run.step);
        assert.deepEqual(outcome(run), expected);
      }
    });
  });
}

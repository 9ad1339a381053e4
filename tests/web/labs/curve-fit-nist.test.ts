import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { lab, needsSharedData, readPath, sharedData } from "../../support/lab.ts";

const folder = join(sharedData, "nist/nonlinear");

/** The model, the two starts and the certified values, as the file's own header gives them. */
function problemIn(path) {
  const text = readFileSync(path, "utf8");
  const [, y, model] = text.match(/^Model:.*?(log\[y\]|\by)\s*=(.*?)\+\s+e\s*$/ms);
  const rows = [...text.matchAll(/^\s*(b\d+) =(.*)$/gm)].map(([, name, rest]) => {
    const [first, second, value, error] = rest.trim().split(/\s+/).map(Number);
    return { name, starts: [first, second], value, error };
  });
  return { y: y === "y" ? y : "log(y)", model: model.replace(/\s+/g, " ").trim(), rows };
}

const digitsOf = (found, certified) =>
  Math.min(11, ...certified.map((value, k) => -Math.log10(Math.abs(found[k] / value - 1))));

async function fit(path, which) {
  const { y, model, rows } = problemIn(path);
  const start = rows.map(({ name, starts }) => `${name}=${starts[which]}`).join(",");
  const run = await lab.run("curve-fit", {
    data: await readPath(path),
    params: { model, start, y },
  });
  const { name, value, error } = run.tables.coefficients;
  const certified = (key) => rows.map((row) => row[key]);
  assert.deepEqual(name, certified("name"));
  return {
    ...run,
    values: digitsOf(value, certified("value")),
    errors: digitsOf(error, certified("error")),
  };
}

test(
  "NIST's nonlinear sets get their certified digits from both starts",
  needsSharedData,
  async (t) => {
    for (const file of readdirSync(folder)) {
      for (const which of [0, 1]) {
        await t.test(`${file}, start ${which + 1}`, async (t) => {
          const { status, sentence, metrics, values, errors } = await fit(
            join(folder, file),
            which,
          );
          t.diagnostic(
            `${values.toFixed(1)} digits, ${errors.toFixed(1)} in the errors, ${metrics.iterations} steps`,
          );
          assert.equal(status, "converged", sentence);
          assert.ok(values >= 6, `${values} digits`);
          // Its residuals are no more than the rounding of its data.
          if (file !== "Lanczos1.dat") assert.ok(errors >= 4, `${errors} digits in the errors`);
        });
      }
    }
  },
);

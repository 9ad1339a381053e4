import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import { dist, listen } from "../support/browser.ts";
import { lab as api } from "../support/lab.ts";
import { test, withoutFirefox } from "./firefox.ts";
import { expect } from "./student.ts";

// A served page has an engine for each lab, and Node one for all. EVERY_LAB=1 goes through them all.

// Its clocks go forward on 31 March 2024, and it writes 1,5 for 1.5.
test.use({ timezoneId: "Europe/Berlin", locale: "de-DE" });
test.skip(...withoutFirefox);

const rows = (head, count, row) =>
  [head, ...Array.from({ length: count }, (_, at) => row(at))].join("\n");
const noise = (at) => ((at * 7919) % 101) / 101;
const twoDigits = (number) => String(number).padStart(2, "0");

const awkward = [
  {
    lab: "regression",
    set: { x: "when", y: "level" },
    data: rows("when;level", 24, (at) => `31.03.2024 ${twoDigits(at)}:30:00,25;${at},${at % 7}`),
  },
  {
    lab: "curve-fit",
    set: {
      computed: "u = log(t + 1)^1.5",
      x: "u",
      y: "v",
      ready_model: "typed",
      model: "A*exp(-x/tau) + c*atan(x)",
      start: "A=4, tau=2, c=1",
    },
    data: rows("t,v", 30, (at) => `${at / 3},${5 / (1 + at / 6) + noise(at) / 10}`),
  },
  {
    lab: "pagerank",
    data: rows("from,to", 20, (at) => `${"äZzßİıÅa"[at % 8]},${"äZzßİıÅa"[(at * at + 1) % 7]}`),
  },
  {
    lab: "mcmc",
    preset: "formula",
    set: { formula: "x^4/4 + y^2 + sin(3*x)*tanh(y)", sampler: "hmc", step_size: 0.1 },
    steps: 2000,
  },
  { lab: "gradient-descent", preset: "formula", set: { formula: "cosh(x - 1) + erf(y)^2" } },
  { lab: "neural-network" },
  { lab: "pca", preset: "penguins" },
  { lab: "ising" },
  // Collisions magnify a difference in the last digit.
  { lab: "hard-spheres" },
];

const everyLab = api
  .list()
  .flatMap(({ id, presets }) =>
    [presets[0], presets.at(-1)].map((it) => ({ lab: id, preset: it.id })),
  );
const scenes = [...awkward, ...(process.env.EVERY_LAB ? everyLab : [])];

async function inNode({ lab, preset, set = {}, data, steps = 100 }) {
  const file = test.info().outputPath("data.csv");
  if (data) writeFileSync(file, data);
  const args = [
    ...[join(dist, "cli.js"), "run", lab, "--seed=7", `--steps=${steps}`],
    ...(preset ? [`--preset=${preset}`] : []),
    ...(data ? [`--data=${file}`] : []),
    ...Object.entries(set).map(([key, value]) => `--set=${key}=${value}`),
  ];
  const { stdout } = await promisify(execFile)(process.execPath, args, { maxBuffer: 2 ** 28 });
  return JSON.parse(stdout);
}

/** `--steps` lengthens a run that would end before, so the link takes its length from the result. */
function linkTo({ lab, preset, set, data }, { params, step }) {
  const { lengthKey } = api.list().find(({ id }) => id === lab);
  const inline = data && `inline:data.csv:${gzipSync(data).toString("base64url")}`;
  const pairs = { preset, ...set, [lengthKey]: params[lengthKey], seed: 7, step, data: inline };
  const written = Object.entries(pairs)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key}=${encodeURIComponent(value)}`);
  return `#${lab}?${written.join("&")}`;
}

/** An embed is the whole page in a frame, and gives its numbers with every digit. */
async function embedIn(page, host) {
  await page.goto(host.origin);
  const open = async (link) => {
    const embed = document.querySelector("converge-lab");
    await embed.open(link);
    return JSON.stringify(await embed.result());
  };
  return async (link) => JSON.parse(await page.evaluate(open, link));
}

const numbersOf = ({ step, status, metrics, tables }) => ({ step, status, metrics, tables });

test("a link gives the same numbers in Chromium, Firefox and Node", async ({
  page,
  firefox,
  site,
}) => {
  test.setTimeout(scenes.length * 30_000);
  const host = await listen((_, response) =>
    response.end(`<!doctype html><meta charset="utf-8"><script src="${site}element.js"></script>
      <converge-lab lab="entropy" step="0" style="width: 400px"></converge-lab>`),
  );
  const tab = await firefox.newPage();
  const browsers = { Chromium: await embedIn(page, host), Firefox: await embedIn(tab, host) };
  for (const scene of scenes) {
    const expected = await inNode(scene);
    const link = linkTo(scene, expected);
    expect(Object.values(expected.metrics).some(Number.isFinite), link).toBe(true);
    for (const [name, open] of Object.entries(browsers)) {
      expect.soft(numbersOf(await open(link)), `${name}: ${link}`).toEqual(numbersOf(expected));
    }
  }
  await tab.close();
  host.close();
});

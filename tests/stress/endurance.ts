import { chromium } from "@playwright/test";
import { dist, launchOptions, serveSite } from "../support/browser.ts";
import { lab as api } from "../support/lab.ts";
import { fitGauges } from "./gauges.ts";

// endurance.ts [MINUTES] [SITE_FOLDER]: runs and switches labs, and fails if memory keeps growing.

const [minutes = 30, folder = dist] = process.argv.slice(2);
const labs = api.list();
const home = "pagerank?step=5";
const labsBetweenReadings = 6;
const stayMs = 1200;
const leastReadings = 6;

/** The growth after the warm-up that still counts as flat. Compiled code and history add a little. */
const allowed = {
  "heap, MB": 2,
  "DOM nodes": 20,
  listeners: 5,
  "UI memory, MB": 1,
  "engine memory, MB": 1,
  workers: 0.5,
  "WebGL objects": 2,
  "resident, MB": 60,
};

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/** Theil and Sen's slope, which one step up to a new high-water mark hardly moves. */
function growth(readings, gauge) {
  const slopes = readings.flatMap((later, index) =>
    readings
      .slice(0, index)
      .map((one) => (later[gauge] - one[gauge]) / (later.minute - one.minute)),
  );
  return median(slopes) * (readings.at(-1).minute - readings[0].minute);
}

async function go(page, link) {
  await page.evaluate(async (link) => {
    location.hash = link;
    await new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
  }, link);
  await page.waitForFunction(() => !!document.querySelector(".lab[data-waiting=false]"), null, {
    polling: 200,
  });
}

const press = (page, selector) =>
  page.evaluate((selector) => document.querySelector(selector)?.click(), selector);

/** Two scenes, with the first pinned behind the second. The same each time, so peaks repeat. */
async function visit(page, { id, presets }) {
  await go(page, `${id}?preset=${presets[0].id}`);
  await page.waitForTimeout(stayMs);
  await press(page, ".toolbar button[title^='Keep this run']");
  await go(page, `${id}?preset=${presets[1].id}`);
  await page.waitForTimeout(stayMs);
}

async function nameTheWholeEngine(route) {
  const response = await route.fetch();
  const body = (await response.text()).replaceAll(/engines\/[\w-]+\.wasm/g, "engine.wasm");
  await route.fulfill({ response, body });
}

/** The served page starts a worker for each lab. The single file keeps one engine throughout. */
async function endure(site, name, oneEngine) {
  const browser = await chromium.launch(launchOptions);
  const page = await browser.newPage({
    viewport: { width: 1000, height: 600 },
    deviceScaleFactor: 0.5,
    serviceWorkers: "block",
  });
  const faults = [];
  page.setDefaultTimeout(300_000);
  page.on("pageerror", (error) => faults.push(error.stack));
  if (oneEngine) await page.route("**/*.json", nameTheWholeEngine);
  const read = await fitGauges(page);
  await page.goto(`${site}#course-map`);
  await page.waitForFunction(() => !!document.querySelector("main a"));

  const start = performance.now();
  const minute = () => (performance.now() - start) / 60_000;
  const readings = [];
  let visits = 0;
  while (minute() < Number(minutes)) {
    for (let count = 0; count < labsBetweenReadings; count++) {
      await visit(page, labs[visits++ % labs.length]);
    }
    await press(page, ".brand");
    await page.waitForFunction(() => !!document.querySelector(".card"));
    await go(page, home);
    await page.waitForTimeout(stayMs);
    const reading = { minute: minute(), visits, ...(await read()) };
    console.log(
      name,
      JSON.stringify(reading, (_, it) => (it.toFixed ? +it.toFixed(1) : it)),
    );
    if (visits >= labs.length && reading.minute > minutes / 3) readings.push(reading);
  }
  await browser.close();

  if (readings.length < leastReadings) return [...faults, `${name}: too short a run to judge.`];
  console.log(`\n${name}: ${visits} visits to labs, and ${readings.length} readings after warm-up`);
  for (const [gauge, most] of Object.entries(allowed)) {
    const [first, last] = [readings[0], readings.at(-1)].map((it) => it[gauge].toFixed(1));
    const grown = growth(readings, gauge);
    console.log(
      `  ${gauge}: from ${first} to ${last}, trend ${grown.toFixed(1)} (at most ${most})`,
    );
    if (grown > most) faults.push(`${name}: ${gauge} grows.`);
  }
  return faults;
}

const { url, close } = await serveSite({ folder });
const faults = await Promise.all([
  endure(url, "An engine for each lab", false),
  endure(url, "One engine", true),
]);
close();
console.log(faults.flat().join("\n") || "Memory is flat.");
process.exitCode = faults.flat().length > 0 ? 1 : 0;

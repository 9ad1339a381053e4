import { cpSync, globSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { chromium } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { dist, launchOptions, serveSite } from "../support/browser.ts";
import { lab as api } from "../support/lab.ts";
import { fitGauges, watchWebAssembly } from "./gauges.ts";

// endurance.ts [MINUTES] [SITE_FOLDER]: runs and switches labs, and fails if memory keeps growing.

const [minutes = 30, folder = dist] = process.argv.slice(2);
const labs = api.list();
const home = "pagerank?step=5";
const labsBetweenReadings = 6;
const stayMs = 1200;
const patienceMs = 180_000;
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

/** Unlike `waitForSelector`, this holds on to no element. */
const until = (page, selector) =>
  page.waitForFunction(
    (selector) => !!document.querySelector(selector),
    { polling: 200 },
    selector,
  );

async function go(page, link) {
  await page.evaluate(async (link) => {
    location.hash = link;
    await new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
  }, link);
  await until(page, ".lab[data-waiting=false]");
}

const press = (page, selector) =>
  page.evaluate((selector) => document.querySelector(selector)?.click(), selector);

/** Two scenes, with the first pinned behind the second. The same each time, so peaks repeat. */
async function visit(page, { id, presets }) {
  await go(page, `${id}?preset=${presets[0].id}`);
  await setTimeout(stayMs);
  await press(page, ".toolbar button[title^='Keep this run']");
  await go(page, `${id}?preset=${presets[1].id}`);
  await setTimeout(stayMs);
}

/** A copy of the site whose worker can be gauged, and whose labs may all use the whole engine. */
function gaugedSite(oneEngine) {
  const copy = mkdtempSync(join(tmpdir(), "converge-lab-"));
  cpSync(folder, copy, { recursive: true });
  const rewrite = (pattern, change) => {
    for (const path of globSync(join(copy, "site-*", pattern))) {
      writeFileSync(path, change(readFileSync(path, "utf8")));
    }
  };
  rewrite("engine-worker.js", (script) => `(${watchWebAssembly})();${script}`);
  if (oneEngine) rewrite("*.json", (json) => json.replaceAll(/engines\/[\w-]+/g, "engine"));
  return copy;
}

/** The served page starts a worker for each lab. The single file keeps one engine throughout. */
async function endure(name, oneEngine) {
  const copy = gaugedSite(oneEngine);
  const site = await serveSite({ folder: copy });
  // Playwright always watches the network, and for that the page keeps every file that it fetches.
  const browser = await puppeteer.launch({
    executablePath: launchOptions.executablePath ?? chromium.executablePath(),
    args: [...launchOptions.args, "--no-sandbox"],
    networkEnabled: false,
    timeout: patienceMs,
    defaultViewport: { width: 1000, height: 600, deviceScaleFactor: 0.5 },
  });
  const page = await browser.newPage();
  const faults = [];
  page.setDefaultTimeout(patienceMs);
  page.on("pageerror", (error) => faults.push(error.stack));
  // The offline copy would stand in for the small engines.
  await page.evaluateOnNewDocument(() => delete Navigator.prototype.serviceWorker);
  const read = await fitGauges(page);
  await page.goto(`${site.url}#course-map`);
  await until(page, "main a");

  const start = performance.now();
  const minute = () => (performance.now() - start) / 60_000;
  const readings = [];
  let visits = 0;
  while (minute() < Number(minutes)) {
    for (let count = 0; count < labsBetweenReadings; count++) {
      await visit(page, labs[visits++ % labs.length]);
    }
    await press(page, ".brand");
    await until(page, ".card");
    await go(page, home);
    await setTimeout(stayMs);
    const reading = { minute: minute(), visits, ...(await read()) };
    console.log(
      name,
      JSON.stringify(reading, (_, it) => (it.toFixed ? +it.toFixed(1) : it)),
    );
    if (visits >= labs.length && reading.minute > minutes / 3) readings.push(reading);
  }
  await browser.close();
  site.close();
  rmSync(copy, { recursive: true });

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

const faults = await Promise.all([
  endure("An engine for each lab", false),
  endure("One engine", true),
]);
console.log(faults.flat().join("\n") || "Memory is flat.");
process.exitCode = faults.flat().length > 0 ? 1 : 0;

import { spawn } from "node:child_process";
import { once } from "node:events";
import { decode } from "fast-png";
import puppeteer from "puppeteer-core";
import { lab } from "../support/lab.ts";
import { test as base, expect } from "./student.ts";

// Playwright drives only its own build of Firefox, so this goes through WebDriver BiDi.

/** On Linux, even a headless Firefox gets its WebGL through an X server. */
async function display() {
  if (process.platform !== "linux" || process.env.DISPLAY) return { env: process.env };
  const server = spawn("Xvfb", ["-displayfd", "1"], { stdio: ["ignore", "pipe", "ignore"] });
  await once(server, "spawn");
  const [number] = await once(server.stdout, "data");
  return { server, env: { ...process.env, DISPLAY: `:${Number(number)}` } };
}

const test = base.extend({
  firefox: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from it
    async ({}, use) => {
      const { server, env } = await display();
      const browser = await puppeteer.launch({
        browser: "firefox",
        executablePath: process.env.FIREFOX,
        env,
        timeout: 120_000,
        defaultViewport: { width: 1280, height: 800 },
        // Firefox would turn down a software renderer.
        extraPrefsFirefox: { "webgl.force-enabled": true },
      });
      await use(browser);
      await browser.close();
      server?.kill();
    },
    { scope: "worker", timeout: 180_000 },
  ],

  page: async ({ firefox }, use) => {
    const faults = [];
    const page = await firefox.newPage();
    page.setDefaultTimeout(90_000);
    page.on("pageerror", (error) => faults.push(error.message));
    await use(page);
    await page.close();
    expect(faults).toEqual([]);
  },
});

test.skip(!process.env.FIREFOX, "Firefox is not installed. Name a copy in FIREFOX.");

const textOf = (page, selector) => page.$eval(selector, ({ textContent }) => textContent);

async function converged(page) {
  const ended = await page.waitForSelector(".badge[data-state=converged], .waiting [role=alert]");
  expect(await ended.evaluate(({ textContent }) => textContent)).toBe("converged");
}

/** The share of the main figure that is coloured, and not paper, text or axes. */
async function colouredShare(page, path) {
  const clip = await (await page.$("[data-twin=figure]")).boundingBox();
  await page.screenshot({ path });
  const { data, channels, width, height } = decode(await page.screenshot({ clip }));
  let coloured = 0;
  for (let at = 0; at < data.length; at += channels) {
    if (Math.abs(data[at] - data[at + 2]) > 60) coloured++;
  }
  return coloured / (width * height);
}

test("in Firefox, a card of the gallery opens a lab that converges and is drawn", async ({
  page,
  site,
}) => {
  await page.goto(site);
  await (await page.waitForSelector('.card[href$="#pca"]')).click();
  await converged(page);
  expect(await colouredShare(page, test.info().outputPath("pca.png"))).toBeGreaterThan(0.005);
});

test("in Firefox, a link gives the numbers that Node does", async ({ page, site }) => {
  const params = { length: 4000 };
  const expected = await lab.run("mcmc", { preset: "tempering", params, seed: 7 });
  const link = "mcmc?preset=tempering&length=4000&seed=7&step=4000";
  await page.goto(`${site}third-party-notices.txt`);
  await page.addScriptTag({ url: `${site}element.js` });
  const metrics = await page.evaluate(
    (link) =>
      new Promise((resolve) => {
        const embed = document.createElement("converge-lab");
        embed.setAttribute("link", link);
        embed.addEventListener("result", ({ detail }) => {
          if (detail.status !== "running") resolve(detail.metrics);
        });
        document.body.replaceChildren(embed);
      }),
    `#${link}`,
  );
  expect(metrics).toEqual(expected.metrics);
});

test("in Firefox, the single file runs a lab and a lesson from disk", async ({ page }) => {
  const file = new URL("../../dist/converge-lab.html", import.meta.url);
  await page.goto(`${file}#lesson?name=pca`);
  await converged(page);
  expect(await textOf(page, ".sentence")).toContain("97.8");
  expect(await textOf(page, ".lesson")).toContain("What the first component sees");
  expect(await colouredShare(page, test.info().outputPath("single-file.png"))).toBeGreaterThan(
    0.005,
  );
});

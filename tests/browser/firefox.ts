import { spawn } from "node:child_process";
import { once } from "node:events";
import puppeteer from "puppeteer-core";
import { test as base } from "./student.ts";

// Playwright drives only its own build of Firefox, so this goes through WebDriver BiDi.

/** On Linux, even a headless Firefox gets its WebGL through an X server. */
async function display() {
  if (process.platform !== "linux" || process.env.DISPLAY) return { env: process.env };
  const server = spawn("Xvfb", ["-displayfd", "1"], { stdio: ["ignore", "pipe", "ignore"] });
  await once(server, "spawn");
  const [number] = await once(server.stdout, "data");
  return { server, env: { ...process.env, DISPLAY: `:${Number(number)}` } };
}

export const withoutFirefox = [
  !process.env.FIREFOX,
  "Firefox is not installed. Name a copy in FIREFOX.",
];

export const test = base.extend({
  firefox: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from it
    async ({}, use) => {
      const { server, env } = await display();
      const browser = await puppeteer.launch({
        browser: "firefox",
        executablePath: process.env.FIREFOX,
        // No number may depend on where the student lives.
        env: { ...env, TZ: "Asia/Kathmandu" },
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
});

import { defineConfig } from "@playwright/test";
import { launchOptions } from "../support/browser.ts";

export default defineConfig({
  outputDir: "../../build/browser-results",
  reporter: "list",
  forbidOnly: Boolean(process.env.CI),
  // Software WebGL and the engine's worker keep two cores busy.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  // The service worker would fetch the whole site in every test.
  use: { launchOptions, serviceWorkers: "block", viewport: { width: 1440, height: 900 } },
});

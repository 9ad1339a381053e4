import { decode } from "fast-png";
import { test as base, withoutFirefox } from "./firefox.ts";
import { expect } from "./student.ts";

const test = base.extend({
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

test.skip(...withoutFirefox);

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

import { cpSync, mkdtempSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { dist, serveSite } from "../support/browser.ts";
import { expect, Student, test } from "./student.ts";

const irisVariance = "4.22824";

async function findsIrisVariance(student) {
  await student.finish();
  await expect(student.column("spectrum", 1).first()).toHaveText(irisVariance);
}

test("the single file does everything from disk, with no network", async ({
  student,
  page,
  context,
  allowed,
}, { outputDir }) => {
  // Alone in a folder, so that it can lean on nothing beside it.
  const file = join(outputDir, "handed-out.html");
  cpSync(join(dist, "converge-lab.html"), file);
  const address = pathToFileURL(file).href;
  allowed.push(address);
  await context.setOffline(true);

  await page.goto(address);
  const thumbnail = page.locator(".card img:visible").first();
  await expect.poll(() => thumbnail.evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
  await page.getByRole("link", { name: "Course map" }).click();
  await page.locator('a[href="#pca?preset=cloud"]').first().click();
  await expect(page).toHaveTitle(/^Principal components/);

  await page.goto(`${address}#pca?preset=iris&standardize=false`);
  await findsIrisVariance(student);
  await expect(page.locator(".notes .katex").first()).toBeVisible();
  const loadedFonts = () =>
    page.evaluate(() =>
      [...document.fonts].filter(({ status }) => status === "loaded").map(({ family }) => family),
    );
  await expect.poll(loadedFonts).toEqual(expect.arrayContaining(["Converge Sans", "KaTeX_Main"]));

  await student.drop(join(import.meta.dirname, "../fixtures/as-saved/blank-cell.xlsx"));
  await expect(student.control("dataset")).toHaveValue("own");
  await student.drop({ name: "line.csv", text: "a,b\n1,2\n2,4\n3,6\n" });
  await expect(student.column("spectrum", 1).first()).toHaveText("5");
  await student.button("Data").click();
  await expect(page.getByRole("dialog")).toContainText(/mean\s*4/i);
  await student.button("SQL").click();
  await expect(page.getByRole("textbox", { name: "Query" })).toHaveValue(/from line/);
  await page.getByRole("textbox", { name: "Query" }).fill("select a, b * 1.5 from line");
  await student.button("Run").click();
  await student.button("Use as the data").click();
  await expect(student.column("spectrum", 1).first()).toHaveText("10");
  await page.reload();
  await expect(student.column("spectrum", 1).first()).toHaveText("10");
});

test.describe("the hosted site", () => {
  test.use({ serviceWorkers: "allow" });

  const controller = (page) => page.evaluate(() => navigator.serviceWorker.controller?.state);
  const releaseOf = (page) =>
    page.evaluate(() => document.querySelector("script").src.match(/site-\w+/)[0]);

  test("works offline after one visit, and takes a new release whole", async ({ page }) => {
    const folder = mkdtempSync(join(tmpdir(), "converge-lab-"));
    cpSync(dist, folder, { recursive: true });
    const host = await serveSite({ folder });
    const student = new Student(page, host.url);

    await page.goto(host.url);
    await expect.poll(() => controller(page)).toBe("activated");
    const first = await releaseOf(page);
    host.setReachable(false);
    await student.open("pca?preset=iris&standardize=false");
    await findsIrisVariance(student);
    for (const name of ["Data", "SQL", "Summarise"]) await student.button(name).click();
    await expect(page.getByRole("dialog")).toContainText("5.006");
    await page.keyboard.press("Escape");

    // A release in which every file has moved, and one has changed.
    const second = "site-000000000002";
    renameSync(join(folder, first), join(folder, second));
    writeFileSync(join(folder, second, "notes/mcmc.html"), "<p>Second edition</p>");
    for (const name of ["index.html", "offline.js"]) {
      const path = join(folder, name);
      writeFileSync(path, readFileSync(path, "utf8").replaceAll(first, second));
    }
    expect(readdirSync(folder)).not.toContain(first);
    host.setReachable(true);

    const newTab = await page.context().newPage();
    await new Student(newTab, host.url).open("mcmc?step=1");
    await expect(newTab.locator(".notes")).toHaveText("Second edition");
    const hasSecond = (name) => caches.match(`${name}/main.js`).then(Boolean);
    await expect.poll(() => newTab.evaluate(hasSecond, second)).toBe(true);
    const isSettled = async () => {
      const { installing, waiting, active } = await navigator.serviceWorker.ready;
      return !installing && !waiting && active.state === "activated";
    };
    await expect.poll(() => newTab.evaluate(isSettled)).toBe(true);
    await newTab.close();

    // The tab that stayed open goes on with its own release, though the host has dropped it.
    await student.open("mcmc?step=1");
    await expect(page.locator(".notes")).toContainText("Things to try");
    expect(await releaseOf(page)).toBe(first);

    host.setReachable(false);
    await page.reload();
    await expect(page.locator(".notes")).toHaveText("Second edition");
    host.close();
    await rm(folder, { recursive: true });
  });
});

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { decode } from "fast-png";
import { strToU8, unzipSync, zipSync } from "fflate";
import { expect, Student, test } from "./student.ts";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

const marked = { name: "marked.csv", text: "from,to\n=1+1,<b>B</b>\n" };
const points = {
  name: "points.csv",
  text: "t,v,err\n0,0.1,0.1\n1,0.9,0.1\n2,2.2,0.1\n3,2.9,0.1\n",
};
const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

async function saved(student, ...buttons) {
  const download = student.page.waitForEvent("download");
  for (const name of buttons) await student.page.getByRole("button", { name }).first().click();
  const file = await download;
  return { name: file.suggestedFilename(), text: readFileSync(await file.path()) };
}

/** Some steps on the student's own data, a change, and some more. */
async function workOnPoints(student) {
  await student.open("mcmc");
  await student.drop(points);
  await expect(student.control("dataset")).toHaveValue("own");
  await student.finish();
  await student.timeline.fill("900");
  await student.settled();
  await student.type("step_size", "0.7");
  await student.finishAfter("Play");
  await student.timeline.fill("3000");
  await student.settled();
  return student.page.locator(".metrics").innerText();
}

test("a figure is saved as SVG and PNG, with names as text", async ({ student, page }) => {
  await student.open("pagerank");
  await student.drop(marked);
  await expect(student.metric("nodes")).toHaveText("2");
  const png = decode((await saved(student, "Save the figure Top pages", "PNG")).text);
  expect(png.width).toBe(2880);
  expect(new Set(png.data).size).toBeGreaterThan(100);

  const svg = await saved(student, "Save the figure Top pages", "SVG");
  const texts = await page.evaluate((source) => {
    const parsed = new DOMParser().parseFromString(source, "image/svg+xml");
    return [...parsed.querySelectorAll("text, parsererror")].map((node) => node.textContent);
  }, svg.text.toString());
  expect(texts).toEqual(expect.arrayContaining(["Top pages", "score", "surfer", "<b>B</b>"]));
});

test("a table is saved whole, and opens again", async ({ student }) => {
  await student.open("pagerank?preset=us-flights");
  await student.finish();
  const files = [await saved(student, "Export", "CSV"), await saved(student, "Export", ".npy")];
  expect(files[0].text.toString()).toMatch(/,ATL,0\.0359501\d{8}/);
  await student.open("pca");
  for (const file of files) {
    await student.drop(file);
    await expect(student.page.locator(".scenes")).toContainText(file.name);
    await expect(student.metric("rows")).toHaveText("305");
  }
});

test("a result is copied, rounded to its uncertainty", async ({ student, page }) => {
  await student.open("mcmc");
  await student.finish();
  await student.metric("mean").click();
  await student.button("Copy as LaTeX").click();
  await expect.poll(() => clipboard(page)).toMatch(/^Mean of x = \$-0\.\d{3} \\pm 0\.0\d\d\$$/);
});

test("a copied link gives the same step, with small data", async ({
  student,
  page,
  browser,
  site,
}) => {
  const metrics = await workOnPoints(student);
  await student.button("Copy link").click();
  await expect(page.getByText("with your data in it")).toBeVisible();

  const other = new Student(await browser.newPage(), site);
  await other.open((await clipboard(page)).split("#")[1]);
  await expect(other.badge).toHaveText("paused");
  await expect(other.timeline).toHaveValue("3000");
  expect(await other.page.locator(".metrics").innerText()).toBe(metrics);
  await other.page.close();

  const rows = Array.from({ length: 2000 }, (_, row) => `${row},${Math.sin(row)}`);
  await student.drop({ name: "large.csv", text: `t,v\n${rows.join("\n")}\n` });
  await expect(page.locator(".scenes")).toContainText("large.csv");
  await student.press("Copy link");
  await expect(student.messages).toContainText("too large for a link");
});

test("work survives a reload, and a saved file brings it to another browser", async ({
  student,
  page,
  browser,
  site,
}) => {
  await workOnPoints(student);
  await student.press("Pin");
  await student.timeline.fill("2000");
  await student.settled();
  const metrics = await page.locator(".metrics").innerText();
  const file = await saved(student, /^Save$/);

  await expect.poll(() => page.evaluate(() => history.state.work.link)).toContain("step=2000");
  await page.reload();
  await student.settled();
  expect(await page.locator(".metrics").innerText()).toBe(metrics);

  const other = new Student(await browser.newPage(), site);
  await other.page.goto(site);
  await other.page.locator(".card").first().waitFor();
  await other.drop(file);
  await other.settled();
  expect(await other.page.locator(".metrics").innerText()).toBe(metrics);
  await other.page.close();
});

test("work saved in format 1 opens whole; damaged and newer work is refused", async ({
  student,
  page,
}) => {
  const text = readFileSync(join(import.meta.dirname, "../fixtures/formats/work-1.converge"));
  await student.open("pca");
  await student.drop({ name: "work.converge", text });
  const isWhole = async () => {
    await expect(student.entry("epsilon")).toHaveValue("0.5");
    await expect(student.column("ranking", 2)).toHaveText(["0.600000", "0.400000"]);
    await expect(page.locator(".comparison")).toContainText("ε was 0.15, and is now 0.5");
    await expect(student.column("sweep", 0)).toHaveCount(3);
  };
  await isWhole();

  const entries = unzipSync(text);
  const index = JSON.parse(Buffer.from(entries["work.json"]).toString());
  const rewritten = (changes) =>
    zipSync({ ...entries, "work.json": strToU8(JSON.stringify({ ...index, ...changes })) });
  for (const [name, bytes, cause] of [
    ["cut.converge", text.subarray(0, 300), "is damaged"],
    ["odd.converge", rewritten({ sweep: { sweep: 1 } }), "is damaged"],
    ["newer.converge", rewritten({ version: 3 }), "was saved by a newer release"],
  ]) {
    await student.drop({ name, text: bytes });
    await expect(student.messages).toContainText(`${name} ${cause}`);
    await isWhole();
  }
});

test("Back returns to the work that a dropped file took the place of", async ({
  student,
  page,
}) => {
  await student.open("pagerank");
  for (const [text, nodes] of [
    ["from,to\nA,B\n", "2"],
    ["from,to\nA,B\nB,C\n", "3"],
  ]) {
    await student.drop({ name: "links.csv", text });
    await expect(student.metric("nodes")).toHaveText(nodes);
  }
  for (const nodes of ["2", "5"]) {
    await page.goBack();
    await expect(student.metric("nodes")).toHaveText(nodes);
  }
});

test("where storage is forbidden, the page says so and goes on", async ({ student, page }) => {
  await page.addInitScript(() => {
    const forbid = () => {
      throw new DOMException("Denied", "SecurityError");
    };
    for (const name of ["indexedDB", "localStorage"]) {
      Object.defineProperty(window, name, { get: forbid });
    }
  });
  await student.open("pagerank");
  await student.drop(marked);
  await expect(student.messages).toContainText("storage is full or forbidden");
  await expect(student.metric("nodes")).toHaveText("2");
});

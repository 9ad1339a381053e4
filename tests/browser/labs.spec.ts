import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./student.ts";

const shared = join(import.meta.dirname, "../../../shared/data/real/genomes1000_aisnp.csv");
const dropped = existsSync(shared)
  ? { file: shared, rows: "2504", ratios: ["0.251286", "0.110742"] }
  : {
      file: join(import.meta.dirname, "../../dist/data/iris.csv"),
      rows: "150",
      ratios: ["0.924619", "0.0530665"],
    };

test(`PCA converges on a dropped file of ${dropped.rows} rows`, async ({ student }) => {
  await student.open("pca?preset=penguins&standardize=false");
  const before = await student.pixels();
  await student.drop(dropped.file);
  await expect(student.control("dataset")).toHaveValue("own");
  await expect(student.metric("rows")).toHaveText(dropped.rows);
  await student.finish();
  await expect(student.column("spectrum", 2).nth(0)).toHaveText(dropped.ratios[0]);
  await expect(student.column("spectrum", 2).nth(1)).toHaveText(dropped.ratios[1]);
  expect(await student.pixels()).not.toEqual(before);
});

for (const [link, key, share, table, column] of [
  ["pagerank", "epsilon", 0.6, "ranking", 2],
  ["gradient-descent?preset=ridge", "lambda", 0.85, "weights", 1],
  ["mcmc?target=double-well&sampler=tempering", "temperature", 0.65, "summary", 1],
]) {
  test(`dragging ${key} changes the result, the picture and the address`, async ({ student }) => {
    await student.open(link);
    await student.finish();
    const result = student.column(table, column).last();
    const [before, picture] = [await result.textContent(), await student.pixels()];

    await student.dragSlider(key, share);
    await expect(student.badge).toHaveText("converged");
    await expect(result).not.toHaveText(before);
    expect(await student.pixels()).not.toEqual(picture);
    const value = await student.entry(key).inputValue();
    await expect(student.page).toHaveURL(new RegExp(`[?&]${key}=${value}&`));
  });
}

test("dragging the learning rate past its limit diverges, and says why", async ({ student }) => {
  await student.open("gradient-descent?objective=quadratic");
  await student.finish();
  const picture = await student.pixels();
  await student.dragSlider("learning_rate", 1);
  await expect(student.badge).toHaveText("diverged");
  await expect(student.sentence).toContainText("2/L");
  await expect(student.page.locator("main")).not.toContainText("NaN");
  expect(await student.pixels()).not.toEqual(picture);
});

test("the start of a descent can be dragged", async ({ student, page }) => {
  await student.open("gradient-descent?objective=quadratic");
  const handle = page.locator("[data-twin=handle]");
  const { x, y } = await handle.boundingBox();
  const start = await student.figure().boundingBox();
  const target = { x: start.x + 0.7 * start.width, y: start.y + 0.4 * start.height };
  await student.drag({ x: x + 16, y: y + 16 }, target);
  const moved = await handle.boundingBox();
  expect(Math.hypot(moved.x + 16 - target.x, moved.y + 16 - target.y)).toBeLessThan(3);
  await expect(page).toHaveURL(/start=-?[\d.]+,-?[\d.]+&/);
});

test("a double click adds a page to the graph, and the address keeps it", async ({
  student,
  page,
}) => {
  await student.open("pagerank");
  await student.figure().dblclick({ position: { x: 60, y: 70 }, delay: 20 });
  await expect(student.metric("nodes")).toHaveText("6");
  await expect(page).toHaveURL(/edits=[^&]/);
  await page.reload();
  await expect(student.metric("nodes")).toHaveText("6");
});

import { readFileSync } from "node:fs";
import { dataInUse, Panel, pick } from "./data-student.ts";
import { expect, test } from "./student.ts";

// Simulated: a pendulum's length in cm and the time of ten swings in s, each with its error.
// In the fourth row, only nine swings were counted.
const readings = [
  [20.0, 0.05, 9.02, 0.08],
  [35.1, 0.05, 11.79, 0.08],
  [49.9, 0.05, 14.23, 0.1],
  [65.0, 0.05, 14.57, 0.1],
  [80.2, 0.05, 17.85, 0.1],
  [95.0, 0.05, 19.64, 0.15],
  [110.1, 0.05, 20.93, 0.15],
];
const file = { "pendulum.txt": readings.map((row) => row.join("\t")).join("\r\n") };

// NumPy's polyfit of T² on L without the fourth row, weighted by 1/(2TσT), with unscaled errors.
const slope = "3.986 ± 0.043";
const intercept = "0.011 ± 0.019";

test("from a file of raw readings to a weighted fit in a report", async ({ student, page }) => {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  const copied = () => page.evaluate(() => navigator.clipboard.readText());
  await student.open("regression");
  await pick(student, "Load data", file);
  await expect(dataInUse(student)).toContainText("pendulum.txt");

  const panel = await Panel.open(student);
  const computed = panel.field("Computed columns");
  await computed.fill(
    '"L (m)" = (column1 +/- column2)/100; "T² (s²)" = ((column3 +/- column4)/10)^2',
  );
  await computed.press("Enter");
  await expect(panel.cells(1).last()).toHaveText("0.014432");
  await expect(panel.role("x")).toContainText("L (m)");
  await expect(panel.role("error")).toContainText("T²_error (s²)");
  await panel.close();
  await student.finish();
  await expect(student.sentence).toContainText("too small");

  await student.clickPoint(0, 0.54);
  await expect(page.getByRole("dialog", { name: "Row 4" })).toBeVisible();
  await student.press("Exclude this row");
  await expect(page.locator("[data-code=excluded-rows]")).toContainText("row 4");
  await student.finish();
  await expect(student.sentence).toContainText("consistent");
  await expect(student.metric("slope")).toHaveText(slope);
  await expect(student.metric("intercept")).toHaveText(intercept);

  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Save the figure" }).first().click();
  await student.button("SVG").click();
  const svg = readFileSync(await (await download).path(), "utf8");
  for (const label of ["L (m)", "T² (s²)"]) expect(svg).toContain(`>${label}<`);

  await student.metric("slope").click();
  await student.button("Copy as text").click();
  await expect.poll(copied).toBe(`Slope (s²/m) = ${slope}`);
});

test("a result of the error-propagation lab is fitted with its errors", async ({
  student,
  page,
}) => {
  await student.open("error-propagation?step=0");
  await pick(student, "Load data", file);
  await expect(student.sentence).toContainText("The data has no column “L”");
  await student.type("inputs", "L=column1+-column2, t=column3+-column4");
  const formula = page.getByRole("textbox", { name: "Formula", exact: true });
  await formula.fill("T2 = (t/10)^2");
  await formula.press("Enter");
  await expect(student.metric("value")).toHaveText("0.814 ± 0.014");
  await student.press("Keep as a column");
  await expect(formula).toHaveValue("T2");
  await expect(page.locator("[data-code=is-a-column]")).toContainText("T2_error");
  await expect(student.metric("value")).toHaveText("0.814 ± 0.014");

  await page.evaluate(() => (location.hash = "regression"));
  await expect(student.control("y")).toBeAttached();
  const panel = await Panel.open(student);
  await panel.field("Role of T2").selectOption("y");
  await panel.field("Role of L").selectOption("x");
  await panel.grid.locator('[aria-rowindex="5"]').getByRole("checkbox").uncheck();
  await panel.close();
  await student.finish();
  await expect(student.metric("slope")).toHaveText("0.03986 ± 0.00043");
});

import { dataInUse, Panel, pause, pick } from "./data-student.ts";
import { expect, test } from "./student.ts";

test("the panel describes the lab's bundled data, without excluded rows", async ({ student }) => {
  await student.open("pca?dataset=iris");
  await pause(student);
  const panel = await Panel.open(student);
  await expect(panel.title).toHaveText("Iris");
  await expect(panel.role("features")).toContainText("picked by the lab");
  // From pandas, on scikit-learn's copy.
  const first = (line) => panel.grid.locator(`[aria-colindex="2"] [data-line=${line}] span`);
  await expect(first("mean")).toHaveText("5.84333");
  await expect(first("sd")).toHaveText("0.828066");
  await panel.field("Use row 1").uncheck();
  await expect(first("mean")).toHaveText("5.84832");
  await student.button("Restore all").click();
  await student.button("Correlations").click();
  const firstRow = panel.dialog.locator(".matrix tbody tr").first().locator("td");
  await expect(firstRow).toHaveText(["1.000", "−0.118", "0.872", "0.818"]);
});

test("roles and exclusions follow the data from lab to lab", async ({ student, page }) => {
  const text = "t,u,v\n1,5,2.1\n2,3,3.9\n3,8,6.2\n4,1,7.8\n5,2,90\n";
  await student.open("gradient-descent");
  await student.drop({ name: "run.csv", text });
  await expect(dataInUse(student)).toHaveText("run.csv");
  await pause(student);
  const panel = await Panel.open(student);
  await panel.field("Role of u").selectOption("y");
  await expect(panel.role("y")).toContainText(/u. Let the lab pick/);
  await panel.field("Use row 5").uncheck();
  await expect(page).toHaveURL(/y=u&.*exclude=5/);
  await panel.close();

  await student.open("pca");
  await expect(page.locator(".lab [data-code=excluded-rows]")).toContainText("row 5");
  await student.open("mcmc");
  await expect(page).toHaveURL(/#mcmc.*y=u&.*exclude=5/);
  await student.drop({ name: "other.csv", text });
  await expect(dataInUse(student)).toHaveText("other.csv");
  await expect(page).toHaveURL(/y=&.*exclude=&/);
});

test("a click on a point offers to exclude its row", async ({ student, page }) => {
  // A lattice so dense that any click finds a point. Row 100 a + b + 1 lies at (a, b).
  const lattice = Array.from({ length: 6000 }, (_, at) => [Math.floor(at / 100), at % 100]);
  await student.open("pca");
  await student.drop({ name: "lattice.csv", text: ["a,b", ...lattice].join("\n") });
  await expect(dataInUse(student)).toHaveText("lattice.csv");
  await student.finish();
  await student.figure().click();
  const offer = page.getByRole("dialog", { name: /^Row/ }).locator("strong");
  const row = Number((await offer.textContent()).replace(/\D/g, ""));
  const [a, b] = lattice[row - 1];
  expect(Math.hypot(a - 30, b - 50)).toBeLessThan(12);
  await student.press("Exclude this row");
  await expect(page.locator(".lab [data-code=excluded-rows]")).toContainText(`row ${row}`);

  await student.finish();
  await student.figure().click();
  await student.button("Show in the table").click();
  const panel = new Panel(student);
  await expect(panel.grid.getByRole("row", { selected: true })).toBeInViewport();
  await expect(panel.dialog).toContainText(`from the figures below: row ${row}.`);
});

test("the preview reaches every one of a million rows", async ({ student, page }) => {
  const numbers = Array.from({ length: 1_000_000 }, (_, row) => row + 1);
  await page.goto(student.site);
  await pick(student, "Load data", { "long.csv": `n\n${numbers.join("\n")}` });
  await expect(student.messages).toContainText("long.csv is loaded");
  const panel = await Panel.open(student);
  await expect(panel.figure("n", "mean")).toHaveAttribute("title", "500000.5");

  await panel.grid.hover();
  await page.mouse.wheel(0, 260);
  await expect(panel.grid.getByRole("gridcell").first()).toHaveText("11");
  await panel.grid.evaluate((grid) => grid.scrollTo(0, grid.scrollHeight));
  await expect(panel.cells(1_000_000)).toBeInViewport({ ratio: 0.95 });
  await panel.field("Go to row").fill("654321");
  await page.keyboard.press("Enter");
  await expect(panel.cells(654_321)).toHaveText(["654321"]);
  await panel.grid.press("ArrowUp");
  await panel.grid.press("Space");
  await expect(panel.field("Use row 654320")).not.toBeChecked();
});

test("wide data fits a phone, and names stay text", async ({ student, page }) => {
  const names = ["<img src=x>", ...Array.from({ length: 2998 }, (_, at) => `c${at}`), "温度 🌡️"];
  const lines = [names, ...[1, 2, 4].map((row) => names.map((_, column) => row * column))];
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto(student.site);
  await student.drop({ name: "<b>wide.csv", text: lines.join("\n") });
  await expect(student.messages).toContainText("<b>wide.csv is loaded");
  const panel = await Panel.open(student);
  await expect(panel.head("<img src=x>")).toContainText("<img src=x>");
  await expect(panel.dialog.locator("img")).toHaveCount(0);
  expect(await panel.dialog.evaluate((dialog) => dialog.scrollWidth)).toBeLessThanOrEqual(390);

  await panel.grid.press("Control+ArrowRight");
  await expect(panel.figure("温度 🌡️", "mean")).toHaveText("6997.67");
  await student.button("Correlations").click();
  await expect(panel.dialog).toContainText("Only columns 1 to 16 of 3,000 are shown.");
  await panel.close();
  await expect(student.button("Data")).toBeFocused();
});

import { awkwardNames } from "../support/awkward-names.ts";
import { dataInUse, Panel } from "./data-student.ts";
import { expect, test } from "./student.ts";

const [markup, formula, prototype, closing] = awkwardNames;
const fileName = `${markup}.json`;
const records = awkwardNames.map((node, row) => ({
  [markup]: node,
  [formula]: awkwardNames[(row + 1) % awkwardNames.length],
  [prototype]: row + 1,
  [closing]: 1 + (row % 5),
}));

test("awkward names stay text in every view", async ({ student, page }) => {
  const showsAsText = async (view, ...names) => {
    for (const name of names) await expect(view).toContainText(name);
    await expect(page.locator('[onerror], body script, [href^="javascript" i]')).toHaveCount(0);
    expect(await page.evaluate(() => globalThis.ran)).toBeUndefined();
  };
  const dialog = page.getByRole("dialog");
  const visible = awkwardNames.map((name) => name.trim());
  const link = new URLSearchParams({ [markup]: closing, preset: markup });
  await student.open(`pagerank?${link.toString().replaceAll("+", "%20")}`);
  await showsAsText(student.messages, markup);

  await student.drop({ name: fileName, text: JSON.stringify(records) });
  await expect(dataInUse(student)).toHaveText(fileName);
  await student.finish();
  await showsAsText(page.locator("[data-table=ranking]"), ...visible);
  await page.getByRole("button", { name: "The numbers of Top pages" }).click();
  await showsAsText(dialog, markup);
  await page.keyboard.press("Escape");

  const panel = await Panel.open(student);
  await showsAsText(panel.grid, markup, formula, prototype, closing);
  await student.button("Correlations").click();
  await showsAsText(dialog.locator(".matrix"), prototype, closing);
  for (const name of ["SQL", "All rows"]) await student.button(name).click();
  await showsAsText(dialog.locator(".sql-rows"), ...visible);
  await student.button("Summarise").click();
  await showsAsText(dialog.locator(".sql-rows"), "mean", markup);
  await page.keyboard.press("Escape");

  await student.open("regression");
  await student.finish();
  await student.press("Pin");
  await student.control("x").click();
  await showsAsText(dialog, prototype, closing);
  await page.keyboard.press("Escape");
  await student.control("y").selectOption(prototype);
  await showsAsText(page.locator(".comparison"), prototype);
  await page.reload();
  await expect(student.control("y")).toHaveValue(prototype);
  await showsAsText(page.locator(".tables"), closing);
});

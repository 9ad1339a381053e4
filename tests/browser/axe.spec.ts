import AxeBuilder from "@axe-core/playwright";
import { lab } from "../support/lab.ts";
import { expect, test } from "./student.ts";

const wcag22aa = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];

async function violations(page) {
  // The legacy mode spares a second page for each run, and this page has no frames.
  const { violations } = await new AxeBuilder({ page })
    .options({ runOnly: wcag22aa, resultTypes: ["violations"], preload: false })
    .setLegacyMode()
    .analyze();
  return violations.flatMap(({ id, nodes }) =>
    nodes.slice(0, 3).map(({ html, failureSummary }) => ({ id, html, failureSummary })),
  );
}

async function showAll(student) {
  await expect(student.page.locator(".notes h2").first()).toBeVisible();
  const more = student.page.locator("[data-twin=control][data-id=more]");
  if (await more.count()) await more.dispatchEvent("click");
  await student.settled();
}

test("no lab breaks WCAG 2.2 AA", async ({ student, page }) => {
  const labs = lab.list();
  test.setTimeout(30_000 * labs.length);
  for (const { id, title } of labs) {
    await student.open(`${id}?step=1`);
    await expect(page).toHaveTitle(`${title} · Converge Lab`);
    await showAll(student);
    expect.soft(await violations(page), id).toEqual([]);
  }
});

for (const [colorScheme, width] of [
  ["light", 1440],
  ["dark", 390],
]) {
  test(`nor do the gallery and the dialogs, ${colorScheme} and ${width} wide`, async ({
    student,
    page,
    site,
  }) => {
    const check = async (what) => expect.soft(await violations(page), what).toEqual([]);
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    await page.goto(site);
    await page.getByRole("searchbox").fill("pen");
    await check("the gallery");
    await page.getByRole("link", { name: "Course map" }).click();
    await expect(page.getByRole("heading", { name: "Course map" })).toBeVisible();
    await check("the course map");
    await student.open("pca?step=1&unknown=1");
    await showAll(student);
    await student.press("Sweep");
    await check("a lab with a message and a sweep");
    for (const name of [/^Data$/, /^The numbers of/, /^Save the figure/, /^Columns/, /^Embed$/]) {
      await page.getByRole("button", { name }).first().click();
      await expect(page.getByRole("dialog")).toBeVisible();
      await student.frames(10);
      await check(String(name));
      await page.keyboard.press("Escape");
    }
    for (const name of ["Data", "SQL", "Change rows"]) await student.button(name).click();
    await expect(page.getByRole("region", { name: "Result", exact: true })).toBeVisible();
    await check("SQL");
  });
}

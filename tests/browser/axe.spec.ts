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

test("the gallery leads to each lab, which runs, has typeset notes and meets WCAG 2.2 AA", async ({
  student,
  page,
  site,
}) => {
  const labs = lab.list();
  test.setTimeout(30_000 * labs.length);
  await page.goto(site);
  await expect(page.locator("footer")).toContainText("Horst, Hill and Gorman");
  // Where nothing iterates, a lab has finished as soon as it opens.
  const hasRun = async () =>
    (await student.badge.textContent()) === "finished" || (await student.timeline.inputValue()) > 0;
  for (const { id, title } of labs) {
    await page.locator(`.card[href$="#${id}"]`).click();
    await expect(page).toHaveTitle(`${title} · Converge Lab`);
    await student.settled();
    await expect.poll(hasRun, { intervals: [100] }).toBe(true);
    await student.open(`${id}?step=1`);
    await expect(page.locator(".notes .katex-display").first()).toBeVisible();
    await showAll(student);
    expect.soft(await violations(page), id).toEqual([]);
    await page.locator("a.brand").click();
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
    if (width < 560) await student.press("Tools");
    await student.press("Sweep");
    await check("a lab with a message and a sweep");
    for (const name of [/^Data$/, /^The numbers of/, /^Save the figure/, /^Columns/, /^Embed$/]) {
      await page.getByRole("button", { name }).first().click();
      await expect(page.getByRole("dialog")).toBeVisible();
      await student.frames(10);
      await check(String(name));
      await page.keyboard.press("Escape");
    }
    await student.open("regression?preset=small-error-bars&step=12");
    await page.locator(".state .warning-line").click();
    await check("a warning");
    await student.open("pca?step=1");
    await page.keyboard.press("Escape");
    for (const name of ["Data", "SQL", "Change rows"]) await student.button(name).click();
    await expect(page.getByRole("region", { name: "Result", exact: true })).toBeVisible();
    await check("SQL");
  });
}

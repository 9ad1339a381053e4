import { readFileSync } from "node:fs";
import { expect, test } from "./student.ts";

const addressed = (page, key) => new URLSearchParams(page.url().split("?")[1]).get(key);

async function type(student, ...keys) {
  for (const key of keys) await student.page.keyboard.press(key);
  await student.settled();
}

test.describe("by keyboard alone", () => {
  test("Tab reaches every control and figure once, each with a visible focus", async ({
    student,
    page,
  }) => {
    await student.open("gradient-descent?step=5");
    const twins = await page
      .locator("[data-twin]:not([data-twin=slot], [data-twin=handle])")
      .evaluateAll((all) => all.map(({ dataset }) => `${dataset.twin} ${dataset.id}`));
    const reached = [];
    for (let presses = 0; presses < 120 && reached.length < twins.length; presses++) {
      await page.keyboard.press("Tab");
      const { twin, id, outline } = await page.evaluate(() => ({
        ...document.activeElement.dataset,
        outline: getComputedStyle(document.activeElement).outline,
      }));
      expect(outline).toMatch(/solid 2px/);
      if (twin) reached.push(`${twin} ${id}`);
    }
    expect(reached).toEqual(twins);
  });

  test("a handle is picked up, moved and put down, as one step to undo", async ({
    student,
    page,
  }) => {
    await student.open("gradient-descent?objective=quadratic&start=-2,1&step=0");
    await student.figure().focus();
    await type(student, "n");
    await expect(page.locator(".stage > [aria-live]")).toHaveText("start, w₁: −2, w₂: 1");
    await type(student, "Space", "ArrowRight");
    await page.waitForTimeout(900);
    await type(student, "ArrowRight", "ArrowRight", "Space", "ArrowUp");
    await expect.poll(() => addressed(page, "start")).toMatch(/^-1\.\d+,1$/);
    await student.press("Undo");
    await expect.poll(() => addressed(page, "start")).toBe("-2,1");
  });

  test("a network is edited", async ({ student }) => {
    await student.open("pagerank?step=0");
    const links = Number(await student.metric("links").textContent());
    await student.figure().focus();
    await type(student, "Enter", "Enter");
    await expect(student.metric("nodes")).toHaveText("6");
    await type(student, "p", "Enter", "n", "Enter");
    await expect(student.metric("links")).toHaveText(String(links + 1));
    await type(student, "p", "Delete");
    await expect(student.metric("nodes")).toHaveText("5");
    await expect(student.metric("links")).toHaveText(String(links));
  });

  test("a row is left out, and the focus comes back", async ({ student, page }) => {
    await student.open("pca?step=0");
    await student.figure().focus();
    await type(student, "n", "n", "n", "Enter");
    const row = (await page.getByRole("dialog").getAttribute("aria-label")).replace("Row ", "");
    await type(student, "Enter");
    await expect(student.metric("rows")).toHaveText("149");
    await expect.poll(() => addressed(page, "exclude")).toBe(row);
    await expect(student.figure()).toBeFocused();
  });
});

test("a figure gives its description, and its numbers as a table and a file", async ({
  student,
  page,
}) => {
  await student.open("pagerank?step=9999");
  const ranks = await student.column("ranking", 2).allTextContents();
  const opener = student.button("The numbers of Top pages");
  await opener.press("Enter");
  const dialog = page.getByRole("dialog", { name: "Top pages" });
  await expect(dialog.locator("p:visible")).toHaveText(/\w+ \w+ \w+/);
  await expect(student.column("figure", 1)).toHaveText(ranks);
  const saving = page.waitForEvent("download");
  await dialog.getByRole("button", { name: "Save as CSV" }).click();
  const [, ...rows] = readFileSync(await (await saving).path(), "utf8")
    .trim()
    .split("\r\n");
  expect(rows.reduce((sum, row) => sum + Number(row.split(",")[1]), 0)).toBeCloseTo(1, 12);
  await page.keyboard.press("Escape");
  await expect(opener).toBeFocused();
});

test("with reduced motion, a lab waits for Play", async ({ student, page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await student.open("pagerank");
  await expect(student.badge).toHaveText("paused");
  await expect(student.timeline).toHaveValue("0");
  await student.finishAfter("Play");
});

test("presenting enlarges the stage, keeps it workable, and stays in the address", async ({
  student,
  page,
}) => {
  await student.open("gradient-descent?objective=quadratic&step=0");
  const heightOf = async (name) => (await student.button(name).boundingBox()).height;
  const plain = await heightOf("Step");
  await student.press("Present");
  expect(await heightOf("Step")).toBeCloseTo(1.25 * plain, 1);
  await expect(page).toHaveURL(/&present=true/);

  const middle = async (locator) => {
    const { x, y, width, height } = await locator.boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  };
  const handle = page.locator("[data-twin=handle]");
  const target = await middle(student.figure());
  await student.drag(await middle(handle), target);
  const moved = await middle(handle);
  expect(Math.hypot(moved.x - target.x, moved.y - target.y)).toBeLessThan(4);

  await page.reload();
  await student.settled();
  await expect(student.button("Present")).toHaveAttribute("aria-pressed", "true");
  await expect(student.messages).toBeEmpty();
  await student.press("Present");
  await expect(page).not.toHaveURL(/present/);
});

test("the gallery finds a lab by one of its scenes, and leads there", async ({
  student,
  page,
  site,
}) => {
  await page.goto(site);
  const field = page.getByRole("searchbox");
  await field.fill("nothing like this");
  await expect(page.getByRole("search")).toContainText("No lab");
  await expect(page.locator(".card:visible")).toHaveCount(0);
  await field.fill("Levenberg");
  await expect(page.getByRole("link", { name: /^Curve fitting.*In its notes/ })).toBeVisible();
  await field.fill("descent rosenb");
  await expect(page.getByRole("heading", { name: "Optimisation", exact: true })).toBeVisible();
  await expect(page.getByRole("heading", { name: "Linear algebra" })).toBeHidden();
  await page.getByRole("link", { name: /^Gradient descent.*Scene: Rosenbrock/ }).click();
  await expect(student.control("objective")).toHaveValue("rosenbrock");
  await page.goBack();
  await expect(field).toHaveValue("descent rosenb");
});

for (const zoom of [2, 4]) {
  test.describe(`a window of 1280 by 1024 zoomed to ${zoom}00 %`, () => {
    test.use({ viewport: { width: 1280 / zoom, height: 1024 / zoom }, deviceScaleFactor: zoom });

    test("needs no scrolling sideways, and no control covers another", async ({
      student,
      page,
      site,
    }) => {
      const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
      await page.goto(site);
      await expect(page.locator(".card").first()).toBeVisible();
      expect(await overflow()).toBeLessThanOrEqual(0);
      await student.open("pagerank?step=3");
      expect(await overflow()).toBeLessThanOrEqual(0);
      const boxes = await page
        .locator("[data-twin=control], [data-twin=entry], [data-twin=figure]")
        .evaluateAll((all) => all.map((twin) => twin.getBoundingClientRect().toJSON()));
      const meet = (a, b) =>
        a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      expect(boxes.filter((a) => boxes.some((b) => a !== b && meet(a, b)))).toEqual([]);
      expect(boxes.filter(({ left, right }) => left < 0 || right > 1280 / zoom)).toEqual([]);
    });
  });
}

import { expect, test } from "./student.ts";

const stepOf = async (student) => Number(await student.timeline.inputValue());

test("a warning is in sight beside the sentence, the tables and what is copied", async ({
  student,
  page,
}) => {
  const doubt = "are too small, or the model is wrong";
  await student.open("regression?preset=small-error-bars&step=12");
  const line = page.locator(".state .warning-line");
  await expect(line).toBeInViewport();
  await expect(page.locator(".tables .warning-line")).toContainText(doubt);
  for (const opener of [line, page.locator("[data-metric]").first()]) {
    await opener.click();
    await expect(page.getByRole("dialog")).toContainText(doubt);
    await page.keyboard.press("Escape");
  }

  await student.open("regression?preset=train&step=12");
  await expect(line).toBeHidden();
  await student.timeline.fill("0");
  await page.getByRole("button", { name: "no value" }).first().click();
  await expect(page.getByRole("dialog")).toContainText("has no value");
  await expect(student.button("Copy as text")).toBeHidden();
});

test("pause, step, reset and seed do what they say", async ({ student, page }) => {
  await student.open("mcmc?preset=step-by-step");
  await student.press("Pause");
  await expect(page.getByRole("status")).toContainText("paused");
  const walk = async () => {
    await student.press("Reset");
    expect(await stepOf(student)).toBe(0);
    for (let step = 0; step < 3; step++) await student.press("Step");
    expect(await stepOf(student)).toBe(3);
    await page.waitForTimeout(600);
    return student.pixels();
  };
  const first = await walk();
  expect(await walk()).toEqual(first);
  await page.getByRole("textbox", { name: "Seed" }).fill("2");
  expect(await walk()).not.toEqual(first);
  await expect(page).toHaveURL(/seed=2/);
});

test("controls work by keyboard, and a bad value is explained and not taken", async ({
  student,
}) => {
  await student.open("pagerank");
  await student.control("epsilon").press("ArrowRight");
  await expect(student.entry("epsilon")).toHaveValue("0.16");
  await student.type("epsilon", "0,25");
  await expect(student.control("epsilon")).toHaveValue("0.25");
  await student.type("epsilon", "7");
  await expect(student.messages).toContainText("between 0 and 1");
  await expect(student.entry("epsilon")).toHaveValue("0.25");
});

test("a link with faults opens as far as it can, and says what was left out", async ({
  student,
}) => {
  await student.open("pagerank?epsilon=0.3&tolerance=9&colour=<b>red</b>");
  await expect(student.entry("epsilon")).toHaveValue("0.3");
  await expect(student.messages).toContainText("tolerance must be between");
  await expect(student.messages).toContainText("no parameter “colour”");
});

test("a file that cannot be read gets a message, and the work stays", async ({ student }) => {
  await student.open("pca");
  await student.drop({ name: "good.csv", text: "a,b\n1,2\n2,5\n4,6\n" });
  await expect(student.metric("rows")).toHaveText("3");
  await student.drop({ name: "empty.csv", text: "" });
  await expect(student.page.getByRole("alert").filter({ hasText: "empty.csv" })).toBeVisible();
  await expect(student.metric("rows")).toHaveText("3");
});

test("figures pan, zoom and turn, and an idle page draws nothing", async ({ student, page }) => {
  await student.open("pca");
  await student.finish();
  await page.waitForTimeout(1000);
  for (const index of [0, 1]) {
    const before = await student.pixels(index);
    const { x, y } = await student.figure(index).boundingBox();
    await student.drag({ x: x + 100, y: y + 60 }, { x: x + 160, y: y + 90 });
    expect(await student.pixels(index)).not.toEqual(before);
    await page.getByRole("button", { name: "Reset the view" }).click();
    expect(await student.pixels(index)).toEqual(before);
  }
  await student.figure().hover();
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, -100);
  await page.keyboard.up("Control");
  await expect(page.getByRole("button", { name: "Reset the view" })).toBeVisible();

  await student.frames(5);
  const draws = await page.evaluate(async () => {
    let count = 0;
    WebGL2RenderingContext.prototype.clear = () => count++;
    await new Promise((resolve) => setTimeout(resolve, 1500));
    return count;
  });
  expect(draws).toBe(0);
});

test("a worker that dies is replaced, with data and settings intact", async ({ student, page }) => {
  await student.open("pagerank?epsilon=0.15");
  await student.drop({ name: "links.csv", text: "from,to\nA,B\n" });
  await expect(student.metric("nodes")).toHaveText("2");
  const worker = page.workers().find((candidate) => candidate.url().includes("engine-worker"));
  await worker.evaluate(() => setTimeout(() => close()));
  await expect(student.messages).toContainText("restarted", { timeout: 60_000 });
  await student.finish();
  await expect(student.column("ranking", 2)).toHaveText(["0.649123", "0.350877"]);
});

test("the picture comes back after the WebGL context is lost", async ({ student, page }) => {
  await student.open("pagerank");
  await student.finish();
  await page.waitForTimeout(1000);
  const before = await student.pixels();
  await page.locator(".stage canvas").evaluate(async (canvas) => {
    const context = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    const event = (name) => new Promise((resolve) => canvas.addEventListener(name, resolve));
    context.loseContext();
    await event("webglcontextlost");
    setTimeout(() => context.restoreContext());
    await event("webglcontextrestored");
  });
  expect(await student.pixels()).toEqual(before);
});

for (const [need, cripple] of [
  ["WebGL 2", () => (HTMLCanvasElement.prototype.getContext = () => null)],
  ["SIMD", () => (WebAssembly.validate = () => false)],
]) {
  test(`without ${need} the page says so`, async ({ page, site }) => {
    await page.addInitScript(cripple);
    await page.goto(`${site}#pca`);
    await expect(page.locator("main")).toContainText(new RegExp(`The labs need .*${need}`));
  });
}

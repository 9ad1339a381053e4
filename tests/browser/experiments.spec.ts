import { expect, test } from "./student.ts";

const wellAt = (temperature) =>
  `mcmc?target=double-well&sampler=tempering&temperature=${temperature}`;

test("a sweep fills in beside the theory, and a point opens its run", async ({ student, page }) => {
  await student.open(`${wellAt(2)}&length=4000`);
  await student.press("Sweep");
  await page.getByRole("combobox", { name: "Sweep" }).selectOption("temperature");
  await student.frames(2);
  await page.getByRole("textbox", { name: "From" }).fill("1");
  await page.getByRole("textbox", { name: "To", exact: true }).fill("16");
  await page.getByRole("textbox", { name: "Points, typed" }).fill("3");
  await student.press("Start the sweep");
  await expect(student.column("sweep", 4)).toHaveText(["3", "3", "3"]);
  await expect(student.column("sweep", 0)).toHaveText(["1", "4", "16"]);
  await expect(student.column("sweep", 3).nth(0)).toHaveText("−1.77438");
  await expect(student.column("sweep", 3).nth(1)).toHaveText("−1.10206");

  await student.clickPoint(0, 0.545);
  await expect(student.entry("temperature")).toHaveValue("4");
  await expect(page.getByRole("textbox", { name: "Seed" })).toHaveValue("2");
  await student.type("chains", "2");
  await expect(student.figure()).toHaveAccessibleName(/with Chains = 4 \(now 2\)/);
});

test("a long sweep can be cancelled, and keeps what it has", async ({ student, page }) => {
  await student.open(wellAt(2));
  await student.press("Sweep");
  await page.getByRole("slider", { name: "Repeats" }).press("End");
  await student.press("Start the sweep");
  await expect(student.column("sweep", 4).first()).toHaveText(/[1-9]/);
  await student.press("Cancel the sweep");
  await expect(student.figure()).toHaveAttribute("aria-description", /Stopped after/);
  await expect
    .poll(() => page.workers().some((worker) => worker.url().includes("sweep")))
    .toBe(false);
});

test("a pinned run stays on the axes, with what differs", async ({ student, page }) => {
  await student.open(wellAt(1));
  await student.finish();
  const cold = await student.metric("mean").textContent();
  await student.press("Pin");
  await student.type("temperature", "4");
  await expect(student.badge).toHaveText("converged");
  await expect(page.locator(".comparison")).toContainText("T was 1, and is now 4");
  await expect(page.locator("[data-pinned=mean]")).toHaveText(`pinned: ${cold}`);
  const both = await student.pixels(1);
  await student.press("Unpin");
  expect(await student.pixels(1)).not.toEqual(both);
});

test("the timeline replays a run with its changes", async ({ student }) => {
  await student.open("pagerank?epsilon=0.15&step=3");
  const residual = () => student.metric("residual").textContent();
  const early = await residual();
  await student.press("Step");
  await student.type("epsilon", "0.6");
  await student.finishAfter("Play");
  const [last, end] = [await student.timeline.inputValue(), await residual()];

  await student.timeline.fill("3");
  await student.settled();
  await expect(student.entry("epsilon")).toHaveValue("0.15");
  expect(await residual()).toBe(early);
  await student.timeline.press("End");
  await student.settled();
  await expect(student.timeline).toHaveValue(last);
  await expect(student.entry("epsilon")).toHaveValue("0.6");
  expect(await residual()).toBe(end);

  await student.timeline.fill("2");
  await student.settled();
  await student.press("Undo");
  await student.finishAfter("Play");
  await expect(student.entry("epsilon")).toHaveValue("0.15");
  await student.press("Redo");
  await expect(student.entry("epsilon")).toHaveValue("0.6");
});

test("undo takes back a whole drag, a choice and a preset", async ({ student, page }) => {
  await student.open("pagerank");
  await student.dragSlider("epsilon", 0.8);
  const dragged = await student.entry("epsilon").inputValue();
  await student.control("directed").click();
  await student.settled();
  await page.getByRole("link", { name: "Les Misérables", exact: true }).first().click();
  await expect(student.metric("nodes")).toHaveText("77");

  await student.press("Undo");
  await expect(student.metric("nodes")).toHaveText("5");
  await expect(student.control("directed")).not.toBeChecked();
  await page.keyboard.press("Control+z");
  await expect(student.control("directed")).toBeChecked();
  await student.press("Undo");
  await expect(student.entry("epsilon")).toHaveValue("0.15");
  await page.keyboard.press("Control+Shift+z");
  await expect(student.entry("epsilon")).toHaveValue(dragged);
});

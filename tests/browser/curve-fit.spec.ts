import { expect, test } from "./student.ts";

test("a click on the contours, or the offered start, leaves the wrong valley", async ({
  student,
}) => {
  await student.open("curve-fit?preset=wrong-valley&step=1000");
  await expect(student.sentence).toContainText("local minimum");
  const { x, y, width, height } = await student.figure(1).boundingBox();
  await student.page.mouse.move(x + 0.38 * width, y + 0.4 * height);
  await student.frames(2);
  await student.page.mouse.click(x + 0.38 * width, y + 0.4 * height);
  await expect(student.page).toHaveURL(/omega(=|%3D)2\./);

  await student.open("curve-fit?preset=wrong-valley&step=999");
  await student.press("Start from the better fit");
  if (await student.button("Play").isVisible()) await student.press("Play");
  await expect(student.sentence).toContainText("ω = 2.40", { timeout: 60_000 });
});

test("the panel tells a model's parameters from its x", async ({ student, page }) => {
  await student.open("curve-fit?step=0");
  await page.getByRole("textbox", { name: /^Model/ }).fill("f(x) = a*x + b");
  await expect(page.getByText("A function of x. Parameters: a and b.")).toBeVisible();
});

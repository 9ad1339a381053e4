import { expect, test } from "./student.ts";

const cell = (page, row, column) => page.getByLabel(`Row ${row}, column ${column}`);

const paste = (field, text) =>
  field.evaluate((target, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    target.dispatchEvent(
      new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }),
    );
  }, text);

test("a matrix is typed, pasted and resized, and a bad cell loses nothing", async ({
  student,
  page,
}) => {
  await student.open("power-method?matrix=2,0;0,1&step=0");
  const largest = student.metric("exact_eigenvalue");
  const message = page.locator(".matrix").getByRole("alert");
  await cell(page, 1, 1).fill("7/2");
  await page.keyboard.press("ArrowDown");
  await expect(cell(page, 2, 1)).toBeFocused();
  await expect(largest).toHaveText("3.5");

  await cell(page, 1, 2).fill("one");
  await cell(page, 2, 2).fill("4,5");
  await page.keyboard.press("Enter");
  await expect(message).toContainText("Row 1, column 2: “one” is not a number");
  await expect(largest).toHaveText("3.5");
  await cell(page, 1, 2).fill("1");
  await page.keyboard.press("Enter");
  await expect(largest).toHaveText("4.5");
  await expect(message).toBeEmpty();

  await paste(cell(page, 1, 1), "1\t0\t0\r\n0\t2\t0\r\n0\t0\t-9\r\n");
  await expect(largest).toHaveText("−9");
  await paste(cell(page, 1, 1), "1\t2\n".repeat(500));
  await expect(message).toContainText("500 × 2");
  await page.waitForTimeout(900);
  await student.press("Remove a row and a column");
  await expect(largest).toHaveText("2");
  await student.press("Undo");
  await expect(cell(page, 3, 3)).toHaveValue("-9");

  await cell(page, 1, 1).fill("[6 1; 0 2]");
  await page.keyboard.press("Enter");
  await expect(largest).toHaveText("6");
  await student.open("power-method?matrix=[[8,1],[0,2]]&step=0");
  await expect(largest).toHaveText("8");
  await expect(cell(page, 1, 2)).toHaveValue("1");
});

test("quick moves that each restart the lab end where the point was put down", async ({
  student,
  page,
}) => {
  await student.open("regression?step=999");
  await student.figure().press("n");
  await page.keyboard.press("Space");
  await student.figure().evaluate((figure) => {
    for (let move = 0; move < 9; move++) {
      figure.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowUp" }));
    }
  });
  await student.settled();
  const spoken = await page.locator(".stage > [aria-live]").textContent();
  const height = Number(spoken.split(": ").at(-1).replace("−", "-"));
  const moved = () => Number(page.url().match(/moved=[^,]*,[^,]*,([^&]*)/)?.[1]);
  await expect.poll(() => moved() / height).toBeCloseTo(1, 1);
  await student.press("Undo");
  await expect(page).toHaveURL(/moved=&/);
});

test("every piece of a quick stroke is drawn, and it undoes as one", async ({ student, page }) => {
  await student.open("neural-network?preset=digits&step=0");
  const pad = page.locator("[data-twin=figure][data-id=drawing]");
  await pad.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await pad.boundingBox();
  await page.mouse.move(x + 0.35 * width, y + 0.2 * height);
  await page.mouse.down();
  await page.mouse.move(x + 0.35 * width, y + 0.7 * height, { steps: 8 });
  await page.mouse.up();
  await student.settled();

  await page.locator("[data-twin=table][data-id=drawing]").click();
  await page.getByLabel("Series").selectOption({ index: 1 });
  await expect(student.column("figure", 0)).toHaveCount(9);
  await page.keyboard.press("Escape");
  await student.press("Undo");
  await expect(page).toHaveURL(/drawing=&/);
});

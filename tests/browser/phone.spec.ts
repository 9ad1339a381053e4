import { expect, test } from "./student.ts";

test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

/** Each finger goes in a line from its first place to its second. */
async function swipe(student, ...fingers) {
  const session = await student.page.context().newCDPSession(student.page);
  const send = async (type, touchPoints) => {
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await student.frames(1);
  };
  for (let step = 0; step <= 4; step++) {
    const places = fingers.map(([from, to], id) => ({
      id,
      x: from.x + ((to.x - from.x) * step) / 4,
      y: from.y + ((to.y - from.y) * step) / 4,
    }));
    await send(step === 0 ? "touchStart" : "touchMove", places);
  }
  await send("touchEnd", []);
  await student.settled();
}

async function within(locator) {
  await locator.evaluate((element) => element.scrollIntoView({ block: "center" }));
  const { x, y, width, height } = await locator.boundingBox();
  return (across, down) => ({ x: x + across * width, y: y + down * height });
}

const scrolled = (page) => page.evaluate(() => scrollY);

test("every control is finger-sized, and the page fits the width", async ({ student, page }) => {
  await student.open("gradient-descent?step=5");
  await student.control("objective").waitFor();
  await expect(student.button("Undo")).toBeHidden();
  await expect(student.figure()).toBeInViewport({ ratio: 1 });
  await student.press("Tools");
  await expect(student.button("Embed")).toBeInViewport({ ratio: 1 });
  await student.press("More");
  const small = await page
    .locator("button, input, select, nav a")
    .evaluateAll((all) =>
      all
        .filter(({ offsetWidth: w, offsetHeight: h }) => w > 0 && Math.min(w, h) < 44)
        .map((control) => control.ariaLabel ?? control.textContent),
    );
  expect(small).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test("a keypad is asked for only where it has every key that is needed", async ({
  student,
  page,
}) => {
  await student.open("gradient-descent?step=0");
  await student.press("More");
  await expect(page.getByRole("textbox", { name: "Seed" })).toHaveAttribute("inputmode", "numeric");
  await expect(student.entry("tolerance")).toHaveAttribute("inputmode", "text");
  await expect(student.control("start")).toHaveAttribute("inputmode", "text");
  await student.open("pagerank?step=0");
  await expect(student.entry("epsilon")).toHaveAttribute("inputmode", "decimal");
});

test("two fingers zoom a figure, and one scrolls the page over it", async ({ student, page }) => {
  await student.open("gradient-descent?objective=quadratic&start=-1,0&step=0");
  const at = await within(student.figure());
  const [top, handle] = [await scrolled(page), page.locator("[data-twin=handle]")];
  const { x } = await handle.boundingBox();
  await swipe(student, [at(0.55, 0.7), at(0.5, 0.7)], [at(0.75, 0.7), at(0.8, 0.7)]);
  const middle = at(0.65, 0).x - 16;
  expect(Math.abs((await handle.boundingBox()).x - middle - 1.5 * (x - middle))).toBeLessThan(4);
  expect([await scrolled(page), await page.evaluate(() => visualViewport.scale)]).toEqual([top, 1]);

  await page.getByRole("button", { name: "Reset the view" }).tap();
  await swipe(student, [at(0.8, 0.7), at(0.8, 0.3)]);
  expect(await scrolled(page)).toBeGreaterThan(top + 50);
  await expect(page.getByRole("button", { name: "Reset the view" })).toBeHidden();
});

test("two taps move a handle", async ({ student, page }) => {
  await student.open("gradient-descent?objective=quadratic&start=-1,0&step=0");
  const to = (await within(student.figure()))(0.7, 0.3);
  const handle = page.locator("[data-twin=handle]");
  await handle.tap();
  await student.settled();
  await page.touchscreen.tap(to.x, to.y);
  await expect(page).toHaveURL(/start=[\d.]+,[\d.]+&/);
});

test("a finger drags a node upwards without scrolling the page", async ({ student, page }) => {
  await student.open("pagerank?step=0");
  const at = await within(student.figure());
  const top = await scrolled(page);
  await student.figure().press("Enter");
  await student.figure().press("Enter");
  await expect(student.metric("nodes")).toHaveText("6");
  await student.figure().press("Escape");
  await student.settled();
  const before = page.url();
  await swipe(student, [at(0.5, 0.45), at(0.5, 0.2)]);
  await expect(page).not.toHaveURL(before);
  expect(await scrolled(page)).toBe(top);
});

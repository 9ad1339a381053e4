import { expect, test } from "./student.ts";

function formula(page, key, within = ".stage") {
  const field = page.locator(`${within} [data-formula=${key}]`);
  const input = field.getByRole("textbox");
  return {
    input,
    latex: field.locator("annotation"),
    error: field.getByRole("alert"),
    place: field.locator("mark"),
    remarks: field.locator(".remarks"),
    async enter(text) {
      await input.fill(text);
      await input.press("Enter");
    },
  };
}

const swings = {
  name: "swings.csv",
  text: "length,period,bob\n1,2,brass\n4,4,brass\n5,1,cork\n9,6,brass\n16,8,brass\n20,0,\n",
};

test("a typed loss is typeset, minimised and kept in the link", async ({ student, page }) => {
  await student.open("gradient-descent?preset=formula");
  const loss = formula(page, "formula");
  await loss.input.fill("");
  await loss.input.pressSequentially("(theta - 3)^2 + (a + 1)²/2");
  await expect(loss.latex).toContainText("\\left({\\theta} - 3\\right)^{2} + \\frac");
  await expect(loss.remarks).toHaveText("Variables, in order: a and theta. Press Enter to use it.");
  await loss.input.press("Enter");
  await expect(student.column("weights", 0)).toHaveText(["a", "theta"]);
  await student.finish();
  await expect(student.sentence).toContainText("(a, theta) = (−1, 3)");

  await expect(page).toHaveURL(/theta/);
  await page.reload();
  await expect(loss.input).toHaveValue("(theta - 3)^2 + (a + 1)²/2");
});

test("an error points at its place, and loses neither text nor run", async ({ student, page }) => {
  await student.open("gradient-descent?preset=formula&formula=x^2%2By^2");
  await student.finish();
  const loss = formula(page, "formula");
  const sentence = await student.sentence.textContent();
  await loss.enter("θ² + 1/2x");
  await expect(loss.place).toHaveText("x");
  await expect(loss.error).toContainText("Write 1/(2x)");
  await expect(loss.input).toHaveAttribute("aria-invalid", "true");

  await loss.input.blur();
  await student.settled();
  await expect(loss.input).toHaveValue("θ² + 1/2x");
  await expect(student.sentence).toHaveText(sentence);
  await expect(student.figure()).toBeVisible();
  const [error, next] = await Promise.all(
    [loss.error, student.control("optimizer")].map((part) => part.boundingBox()),
  );
  expect(next.y).toBeGreaterThan(error.y + error.height);

  await loss.input.press("Escape");
  await expect(loss.input).toHaveValue("x^2+y^2");
  await expect(loss.error).toBeEmpty();
});

test("names stay text, and KaTeX comes only when needed", async ({ student, page }) => {
  const asked = [];
  page.on("request", (request) => asked.push(request.url()));
  await student.open("mcmc");
  expect(asked.filter((url) => /\/katex-.*\.js$/.test(url))).toEqual([]);
  await student.control("target").selectOption("formula");
  const energy = formula(page, "formula");
  await energy.enter('"}\\href{a}{<b>$%^~_#&"^2 + 質量^2');
  await expect(energy.latex).toContainText("textbackslash");
  await expect(student.column("summary", 0)).toHaveText(["}\\href{a}{<b>$%^~_#&", "質量"]);
  await expect(page.locator(".formula :is(a, b)")).toHaveCount(0);
  expect(asked.filter((url) => /\/katex-.*\.js$/.test(url))).toHaveLength(1);
});

test("a typed energy is sampled, unless it cannot be normalised", async ({ student, page }) => {
  await student.open("mcmc?preset=formula&temperature=4");
  const energy = formula(page, "formula");
  await energy.enter("w⁴ − 6w² + 2w");
  await expect(student.metric("exact_mean")).toContainText("−1.102");
  await student.finish();
  await energy.enter("w^3");
  await expect(page.locator("[data-code=not-normalisable]")).toBeVisible();
  await student.finish("finished");
});

test("a computed column is fitted on the rows of a filter", async ({ student, page }) => {
  await student.open("gradient-descent");
  await student.drop(swings);
  await expect(student.control("dataset")).toHaveValue("own");
  await student.press("More");
  await formula(page, "computed").enter("T2 = period^2");
  await student.control("y").selectOption("T2");
  await student.control("x").click();
  await page.getByRole("checkbox", { name: "period" }).uncheck();
  await page.keyboard.press("Escape");

  const filter = formula(page, "filter");
  await filter.enter('bob == "Brass"');
  await expect(filter.error).toContainText("Did you mean “brass”?");
  await filter.enter('bob == "brass"');
  await expect(page.locator("[data-code=filter-missing]")).toContainText("row 6");
  await student.finish();
  await expect(student.column("weights", 1).last()).toHaveText("4.00000");
});

test("the data panel shows what formulas do, and they follow the data", async ({
  student,
  page,
}) => {
  await student.open("mcmc");
  await student.drop(swings);
  await expect(student.control("dataset")).toHaveValue("own");
  await student.press("Data");
  await formula(page, "computed", "dialog").enter("f = 1/period");
  await expect(page.getByRole("columnheader").last()).toContainText("f");
  await expect(page.locator("#preview-row-1 [role=gridcell]").last()).toHaveText("0.25");
  await expect(formula(page, "computed", "dialog").remarks).toContainText("divides by zero");

  await formula(page, "filter", "dialog").enter("length != 5");
  await expect(page.locator("[data-filtered=true]")).toHaveId("preview-row-2");
  await page.keyboard.press("Escape");

  await page.evaluate(() => (location.hash = "pca"));
  await expect(page.locator("[data-code=filtered-rows]")).toContainText("keeps 5 of 6 rows");
  await expect(page.locator("[data-code=computed-missing]")).toContainText("“f”");
});

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import AxeBuilder from "@axe-core/playwright";
import { listen } from "../support/browser.ts";
import { expect, test } from "./student.ts";

const short = `# Short

[The bowl](#gradient-descent?preset=bowl&step=0), and $x^2$.

> **Question.** Why?

> **Question.** How many?
> - Answer: 0.5 ± 0.1
> - Why: Because it is half.

## Second

> **Question.** Which?
> - [x] This
> - [ ] That
`;

const panelOf = (page) => page.getByRole("complementary", { name: "Lesson" });
const why = (page) => page.getByRole("textbox", { name: "Why?" });
const goTo = (page, index) => page.getByLabel("Step of the lesson").selectOption({ index });

async function openShort(student, text = short) {
  await student.page.goto(student.site);
  await expect(student.page.locator(".lesson-shelf li").first()).toBeVisible();
  await student.drop({ name: "short.md", text });
  await expect(panelOf(student.page)).toBeVisible();
  await student.settled();
}

async function handIn(student, lastStep, path) {
  const { page } = student;
  await goTo(page, lastStep);
  await page.getByLabel("Your name").fill("A <b>Student</b>");
  const [saved] = await Promise.all([
    page.waitForEvent("download"),
    student.button("Save my answers").click(),
  ]);
  await saved.saveAs(path);
  const teacher = await page.context().newPage();
  await teacher.goto(pathToFileURL(path).href);
  return teacher;
}

test("a student passes a task, and the teacher opens that very run", async ({
  student,
  page,
}, info) => {
  await page.goto(student.site);
  await page.getByRole("link", { name: "How long a step?" }).click();
  await student.settled();
  await student.press("Next");
  const task = page.getByRole("group", { name: "Find the largest" });
  await student.finish();
  await expect(task.getByRole("img", { name: "Not met:" })).toHaveCount(1);

  await student.timeline.fill("160");
  await student.settled();
  await student.type("learning_rate", "0.98");
  await expect(task).toContainText("The settings changed during this run");
  await student.press("Run again with these settings");
  await student.finish();
  await expect(task.getByRole("status")).toHaveText("Passed.");
  const sentence = await student.sentence.textContent();

  await page.reload();
  await expect(task.getByRole("status")).toHaveText("Passed.");
  const teacher = await handIn(student, 5, info.outputPath("answers.html"));
  await expect(teacher.locator("main")).toContainText("A <b>Student</b>");
  await expect(teacher.locator("main")).toContainText("1 of 7 right or passed.");
  await expect(teacher.locator(".right")).toContainText("Learning rate: 0.98");
  await teacher.getByRole("link", { name: "Open this run" }).click();
  await expect(teacher.locator(".sentence")).toHaveText(sentence);
});

test("answers outlast steps, another lesson, a reload and an edit", async ({
  student,
  page,
}, info) => {
  await openShort(student);
  await why(page).fill("It is\n<so>.");
  const number = page.getByRole("group", { name: "How many?" });
  for (const [typed, verdict] of [
    ["half", /must be a number/],
    ["2", /Not yet/],
    ["0,5", /Right/],
  ]) {
    await expect(number.getByText("Because it is half.")).toBeHidden();
    await number.getByRole("textbox").fill(typed);
    await page.keyboard.press("Enter");
    await expect(number.getByRole("status")).toHaveText(verdict);
  }
  await student.press("Next");
  await page.getByRole("radio", { name: "That" }).check();
  await page.reload();
  await expect(page.getByRole("radio", { name: "That" })).toBeChecked();

  await student.drop({ name: "other.md", text: short.replace("Short", "Other") });
  await expect(why(page)).toHaveValue("");
  await student.drop({ name: "broken.md", text: short.replace("0.5 ±", "half ±") });
  await expect(student.messages).toContainText("broken.md. Line 8: The answer must be a number");
  await student.drop({ name: "short.md", text: short.replace("Why?", "Why so?") });
  await expect(number.getByText("Because it is half.")).toBeVisible();
  const teacher = await handIn(student, 2, info.outputPath("answers.html"));
  await expect(teacher.locator("blockquote")).toHaveText(["0,5", "That", "It is\n<so>."]);
  await expect(teacher.locator("section strong").filter({ hasText: /Right|Wrong/ })).toHaveText([
    "Right",
    "Wrong",
  ]);
});

test("without storage, answers last as long as the page, which says so", async ({
  student,
  page,
}) => {
  await page.addInitScript(() => {
    for (const name of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, { get: () => null.forbidden });
    }
  });
  await openShort(student);
  await why(page).fill("Kept");
  await expect(panelOf(page)).toContainText("will not keep your answers across a reload");
  await student.drop({ name: "other.md", text: short.replace("Short", "Other") });
  await expect(why(page)).toHaveValue("");
  await student.drop({ name: "short.md", text: short });
  await expect(why(page)).toHaveValue("Kept");
});

test("a lesson opens by address, runs no script and fetches nothing by itself", async ({
  student,
  page,
  allowed,
}) => {
  const asked = [];
  const host = await listen(({ url }, response) => {
    asked.push(url);
    response.writeHead(200, { "access-control-allow-origin": "*" }).end(`# Marked up
## One
[Data](#pca?data=${host.origin}/table.csv) ![A plot](plot.png) [Run](javascript:window.ran=1)
<img src="${host.origin}/a.png" onerror="window.ran=1"><script>window.ran=1</script>
<style>@import "${host.origin}/a.css";</style><iframe src="${host.origin}/frame"></iframe>
<p style="background:url(${host.origin}/b.png)" id="bundledFiles">Styled</p>

$\\href{javascript:window.ran=1}{x} \\includegraphics{${host.origin}/c.png}$`);
  });
  allowed.push(host.origin);
  await page.goto(`${student.site}#lesson?url=${host.origin}/week%201.md?a=1&b=2`);
  const panel = panelOf(page);
  await expect(panel.getByRole("link")).toHaveText([/^Data \(fetches data from 127/]);
  await panel.getByText("Run", { exact: true }).click();
  await expect(panel.locator("script, style, iframe, img, p[style], [id], [onerror]")).toHaveCount(
    0,
  );
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
  expect(asked).toEqual(["/week%201.md?a=1&b=2"]);
  await panel.getByRole("button", { name: "A plot" }).click();
  await expect.poll(() => asked.at(-1)).toBe("/plot.png");
  host.close();
});

test("a Markdown table is still data, and the file dialog opens a lesson", async ({
  student,
  page,
}) => {
  await page.goto(student.site);
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    student.button("Open a lesson file").click(),
  ]);
  const buffer = Buffer.from("\ufeff# No lab\r\nWords.", "utf16le");
  await chooser.setFiles({ name: "a.txt", mimeType: "text/plain", buffer });
  await expect(panelOf(page)).toContainText("Words.");
  await student.button("Close the lesson").click();
  await student.drop({ name: "table.md", text: "| x | y |\n|---|---|\n| 1 | 2 |\n| 3 | 5 |\n" });
  await expect(student.messages).toContainText("table.md is loaded");
  await expect(panelOf(page)).toBeHidden();
});

test("on a phone, under a strict policy, every step fits and passes axe", async ({
  student,
  page,
}) => {
  const policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
  await page.route(student.site, (route) =>
    route.fulfill({
      body: readFileSync(new URL("../../dist/index.html", import.meta.url)),
      headers: { "content-type": "text/html", "content-security-policy": policy },
    }),
  );
  const refused = [];
  page.on("console", (said) => /Content Security/.test(said.text()) && refused.push(said.text()));
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto(`${student.site}#lesson?name=pca`);
  await expect(page.locator(".lesson .katex-display")).toBeVisible();
  const covered = async () => {
    const { y, height } = await student.figure().boundingBox();
    return Math.max(-y, y + height - (await panelOf(page).boundingBox()).y);
  };
  await expect.poll(covered).toBeLessThanOrEqual(1);
  for (const step of [0, 1, 2, 5]) {
    await goTo(page, step);
    await student.finish();
    const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
    const { violations } = await new AxeBuilder({ page })
      .include(".lesson")
      .withTags(tags)
      .analyze();
    expect(violations).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
      390,
    );
  }
  await student.button("Hide").click();
  expect((await panelOf(page).boundingBox()).height).toBeLessThan(60);
  expect(refused).toEqual([]);
});

test("the single file has the lessons and the third-party notices", async ({ page }) => {
  await page.goto(new URL("../../dist/converge-lab.html", import.meta.url).href);
  await page.getByText("Third-party notices").click();
  await expect(page.getByRole("region", { name: "Third-party notices" })).toContainText(
    "Dear ImGui",
  );
  await page.getByRole("link", { name: "What the first component sees" }).click();
  await expect(page.locator(".lesson .katex-display")).toBeVisible();
  await goTo(page, 2);
  await page.getByLabel("Standardise", { exact: true }).click();
  await page.getByRole("slider", { name: "Speed" }).press("End");
  await expect(page.getByRole("group", { name: "equal say" })).toContainText("Passed.");
});

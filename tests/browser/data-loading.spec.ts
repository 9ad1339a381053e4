import { listen } from "../support/browser.ts";
import { dataInUse, Panel, paste, pick } from "./data-student.ts";
import { expect, test } from "./student.ts";

const points = "a,b,c\n1,2,9\n2,4,7\n3,6,8\n4,8,1\n50,-9,3\n";

test("a drop loads; a bad file leaves the data and the run", async ({ student, page }) => {
  await student.open("pca");
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([""], "dragged.csv"));
    return transfer;
  });
  await page.dispatchEvent("main", "dragenter", { dataTransfer });
  await expect(page.getByText("Drop to load")).toBeVisible();
  await student.drop({ name: "points.csv", text: `A title\n${points}` });
  await expect(page.getByText("Drop to load")).toBeHidden();
  await expect(dataInUse(student)).toHaveText("points.csv");
  await expect(page.locator(".lab [data-code=lines-skipped]")).toContainText("line 1");
  await student.finish();

  await student.drop({ name: "report.csv", text: "%PDF-1.7" });
  await expect(student.messages).toContainText("report.csv is a PDF document");
  await expect(dataInUse(student)).toHaveText("points.csv");
  await expect(student.badge).toHaveText("converged");
});

test("labels come with the data, or later", async ({ student }) => {
  const labels = "u\nv\nu\nv\nw\n";
  await student.page.goto(student.site);
  await pick(student, "Load data", { "labels.txt": labels, "points.csv": points });
  await expect(student.messages).toContainText("points.csv is loaded");
  const panel = await Panel.open(student);
  await expect(panel.cells(5)).toHaveText(["50", "−9", "3", "w"]);

  await pick(student, "Add labels…", { "few.txt": "1\n2\n" });
  await expect(student.messages).toContainText("few.txt has 2 labels, but points.csv has 5 rows");
  await student.drop({ name: "kinds.txt", text: "0\n0\n1\n1\n7\n" });
  await student.button("Add as labels").click();
  await expect(panel.cells(5)).toHaveText(["50", "−9", "3", "7"]);
});

test("an ambiguous file gets a question, and the reading can be corrected", async ({ student }) => {
  await student.page.goto(student.site);
  await student.drop({ name: "mass.csv", text: "n;mass\n1;1,250\n2;2,500\n" });
  const question = student.page.getByRole("region", { name: "Loading data" });
  await question.getByRole("button", { name: "decimal comma" }).click();
  await expect(student.messages).toContainText("mass.csv is loaded");
  const panel = await Panel.open(student);
  await expect(panel.cells(1)).toHaveText(["1", "1.25"]);

  await panel.field("Decimal mark").selectOption(".");
  await expect(panel.cells(1)).toHaveText(["1", "1250"]);
  await panel.field("Separator").selectOption("none");
  await expect(panel.cells(1)).toHaveText(["1;1,250"]);
  await panel.field("Header row (0 for none)").fill("0");
  await student.page.keyboard.press("Enter");
  await expect(panel.cells(1)).toHaveText(["n;mass"]);
});

test("another table of the same file can be chosen", async ({ student }) => {
  await student.page.goto(student.site);
  const runs = {
    first: [
      { t: 1, u: 2 },
      { t: 2, u: 3 },
    ],
    second: [{ v: 8, w: 9 }],
  };
  await student.drop({ name: "runs.json", text: JSON.stringify(runs) });
  await expect(student.messages).toContainText("runs.json is loaded");
  const panel = await Panel.open(student);
  await panel.field("Sheet").selectOption("second");
  await expect(panel.cells(1)).toHaveText(["8", "9"]);
});

test("cells are pasted, corrected and typed", async ({ student, page }) => {
  await page.goto(student.site);
  await paste(student, "t (s)\tU (V)\n0,5\t1,25\n1,5\t2,5\n");
  await expect(student.messages).toContainText("Pasted data is loaded");
  const panel = await Panel.open(student);
  await expect(panel.head("U (V)")).toContainText("number · V");
  await panel.field("Use row 1").uncheck();

  await student.button("Edit cells").click();
  await panel.field("Row 2, column 2").fill("2,75");
  await student.button("Use this data").click();
  await expect(panel.cells(2)).toHaveText(["1.5", "2.75"]);
  await expect(panel.field("Use row 1")).not.toBeChecked();

  await student.button("Type or paste…").click();
  for (const key of ["x", "Tab", "y", "Enter", "1", "Tab", "2", "Enter"]) {
    await page.keyboard.press(key);
  }
  await paste(student, "3\t4\r\n5\t\r\n");
  await page.keyboard.press("Control+Enter");
  await expect(panel.cells(3)).toHaveText(["5", ""]);
  await expect(panel.figure("x", "mean")).toHaveText("3");
  await expect(panel.figure("y", "missing")).toHaveText("1");

  await student.button("Back to Pasted data (edited)").click();
  await expect(panel.cells(2)).toHaveText(["1.5", "2.75"]);
});

/** Another site, which holds data files. */
const linkTest = test.extend({
  server: async ({ allowed }, use) => {
    const requests = [];
    const { origin, close } = await listen((request, response) => {
      requests.push(request.headers);
      if (request.url !== "/closed.csv") response.setHeader("Access-Control-Allow-Origin", "*");
      if (request.url === "/absent.csv") return response.writeHead(404).end();
      if (request.url !== "/slow.csv") return response.end(points.replaceAll(",", ";"));
      response.writeHead(200, { "Content-Length": 100_000 }).write("1\n".repeat(25_000));
    });
    allowed.push(origin);
    await use({ origin, requests });
    close();
  },
});

linkTest("linked data is fetched anonymously", async ({ student, page, server }) => {
  await page.context().addCookies([{ name: "session", value: "1", url: server.origin }]);
  await student.open(`pca?data=${server.origin}/p.csv&separator=semicolon&columns=a,b&exclude=5`);
  await expect(dataInUse(student)).toHaveText("p.csv");
  expect(server.requests).toHaveLength(1);
  expect(server.requests[0].cookie ?? server.requests[0].referer).toBeUndefined();
  for (const pair of ["data=http%3A", "separator=semicolon", "columns=a,b&", "exclude=5"]) {
    await expect(page).toHaveURL(new RegExp(`&${pair}`));
  }

  await page.reload();
  await expect(page.locator(".lab [data-code=excluded-rows]")).toContainText("row 5");
  await student.control("dataset").selectOption("iris");
  await expect(page).not.toHaveURL(/data=/);
  await student.open("pca?data=data/penguins.csv");
  await expect(dataInUse(student)).toHaveText("penguins.csv");
});

linkTest("linked data may fail, or be cancelled", async ({ student, page, server }) => {
  const causes = {
    [`${server.origin}/absent.csv`]: "no such file (status 404)",
    [`${server.origin}/closed.csv`]: "(CORS)",
    "data:text/csv,1": "http or https",
  };
  for (const [address, cause] of Object.entries(causes)) {
    await page.goto(`${student.site}#?data=${address}`);
    await expect(student.messages).toContainText(cause);
  }

  await page.goto(`${student.site}#pca?data=${server.origin}/slow.csv&exclude=2`);
  await expect(page.getByRole("progressbar", { name: /Fetching/ })).toHaveAttribute("value", /0\./);
  await student.press("Cancel");
  await expect(page.getByRole("progressbar")).toBeHidden();
  await expect(student.control("dataset")).not.toHaveValue("own");
  await expect(page.locator("[data-code=excluded-rows]")).toHaveCount(0);
});

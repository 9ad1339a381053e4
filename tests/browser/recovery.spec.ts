import { randomBytes } from "node:crypto";
import { addEngineScript } from "../support/engine-script.ts";
import { dataInUse } from "./data-student.ts";
import { expect, Student, test } from "./student.ts";

// Labs then open paused, and small, so there is little to draw.
test.use({
  reducedMotion: "reduce",
  viewport: { width: 1100, height: 700 },
  deviceScaleFactor: 0.5,
});

const chain = (links, name = "links.csv") => ({
  name,
  text: `from,to\n${Array.from({ length: links }, (_, at) => `n${at},n${at + 1}\n`).join("")}`,
});
/** A chain of three nodes, with a column that makes the file large and does not pack. */
const heavy = {
  name: "heavy.csv",
  text: `from,to,note\nA,B,x${randomBytes(500_000).toString("hex")}\nB,C,x\n`,
};
const lesson = {
  name: "two.md",
  text: "# Two\n\n> **Question.** Why?\n\n> **Question.** How?\n",
};

const answer = (page, name) => page.getByRole("textbox", { name });
const engineOf = (page) => page.workers().findLast((worker) => worker.url().includes("engine-w"));
const results = (page) => page.locator(".metrics, .comparison").allInnerTexts();

async function load(student, file) {
  await student.drop(file);
  await expect(dataInUse(student)).toHaveText(file.name);
  await student.settled();
}

/** A file, a setting and an answer. Gives a check that they are all still there. */
async function doSomeWork(student, file, epsilon = "0.3") {
  await student.open("pagerank");
  await student.drop(lesson);
  await answer(student.page, "Why?").fill("Because");
  await load(student, file);
  await student.type("epsilon", epsilon);
  const nodes = await student.metric("nodes").textContent();
  return async () => {
    await expect(dataInUse(student)).toHaveText(file.name);
    await expect(student.metric("nodes")).toHaveText(nodes);
    await expect(student.entry("epsilon")).toHaveValue(epsilon);
    await expect(answer(student.page, "Why?")).toHaveValue("Because");
  };
}

/** Gives whether the page warned first. The student goes ahead regardless. */
async function reload(page) {
  let warned = false;
  const accept = (dialog) => {
    warned = true;
    dialog.accept();
  };
  page.on("dialog", accept);
  await page.reload();
  page.off("dialog", accept);
  return warned;
}

/** Makes the worker fail at its next snapshot. */
function breakSnapshots() {
  const { postMessage } = globalThis;
  globalThis.postMessage = (reply, options) => {
    if (reply.snapshot?.run) throw new RangeError("Out of memory");
    postMessage(reply, options);
  };
}

test("a new worker has the pinned run, the timeline and what was asked of the old one", async ({
  student,
  page,
}) => {
  const isWhole = await doSomeWork(student, chain(6), "0.1");
  await student.finishAfter("Play");
  await student.press("Pin");
  await student.timeline.fill("3");
  await student.settled();
  await student.type("epsilon", "0.2");
  await student.finishAfter("Play");
  await student.timeline.fill("2");
  await student.settled();
  const early = await results(page);
  await student.timeline.fill("6");
  await student.settled();
  const late = await results(page);

  await engineOf(page).evaluate(breakSnapshots);
  await student.timeline.fill("2");
  await expect(student.messages).toContainText("The engine was restarted (Out of memory)");
  await expect.poll(() => results(page)).toEqual(early);
  await isWhole();
  for (let step = 2; step < 6; step++) await student.button("Step").click();
  await expect.poll(() => results(page)).toEqual(late);
  await expect(student.entry("epsilon")).toHaveValue("0.2");
});

test("a scene that kills every worker is stopped, and can be started again", async ({
  student,
  page,
}) => {
  const isWhole = await doSomeWork(student, chain(2));
  await addEngineScript(page, breakSnapshots);
  await engineOf(page).evaluate(breakSnapshots);
  await student.button("Reset").click();
  await expect(student.sentence).toContainText("The engine fails on this scene (Out of memory)");
  await page.unrouteAll();
  await student.press("Play again");
  await isWhole();
});

test("a worker that cannot start is given up, and a reload has the work", async ({
  student,
  page,
}) => {
  const isWhole = await doSomeWork(student, chain(2));
  await expect(page).toHaveURL(/epsilon=0.3/);
  await addEngineScript(page, () => {
    // More than any machine has.
    WebAssembly.instantiate = async () => new ArrayBuffer(2 ** 52);
  });
  await engineOf(page).evaluate(breakSnapshots);
  await student.button("Reset").click();
  await expect(student.messages).toContainText("The engine cannot be started");
  await expect.poll(() => engineOf(page)).toBeUndefined();
  await page.unrouteAll();
  await page.reload();
  await isWhole();
});

test("when the engine's memory cannot grow, the lab says so, and less will do", async ({
  student,
  page,
}) => {
  await addEngineScript(page, () => {
    const { grow } = WebAssembly.Memory.prototype;
    WebAssembly.Memory.prototype.grow = function () {
      return grow.call(this, 2 ** 16);
    };
  });
  const isWhole = await doSomeWork(student, chain(2));
  await expect(page).toHaveURL(/epsilon=0.3/);
  // The second is too large even to be held as a table.
  for (const links of [150_000, 500_000]) {
    await load(student, chain(links, `${links}.csv`));
    await expect(student.sentence).toContainText("There is not enough memory");
    await page.goBack();
    await isWhole();
  }
});

test("without its WebGL context the page says so, and goes on", async ({ student, page }) => {
  const isWhole = await doSomeWork(student, chain(2));
  const extension = await page
    .locator(".stage canvas")
    .evaluateHandle((canvas) => canvas.getContext("webgl2").getExtension("WEBGL_lose_context"));
  await extension.evaluate((extension) => extension.loseContext());
  await expect(student.messages).toContainText("stopped drawing");
  await isWhole();
  await load(student, chain(3, "more.csv"));
  const blank = await student.pixels();
  await extension.evaluate((extension) => extension.restoreContext());
  await expect.poll(async () => (await student.pixels()).length).toBeGreaterThan(2 * blank.length);
  await expect(student.metric("nodes")).toHaveText("4");
});

async function limitStorage({ page, site }, quotaSize) {
  const session = await page.context().newCDPSession(page);
  await session.send("Storage.overrideQuotaForOrigin", { origin: new URL(site).origin, quotaSize });
}

test("with the storage full, small data outlasts a reload, and large data is warned of", async ({
  student,
  page,
}) => {
  await limitStorage(student, 1);
  const isWhole = await doSomeWork(student, chain(2));
  await expect.poll(() => page.evaluate(() => "packed" in history.state)).toBe(true);
  expect(await reload(page)).toBe(false);
  await isWhole();

  await load(student, heavy);
  await expect(student.messages).toContainText("will be gone after a reload");
  expect(await reload(page)).toBe(true);
  await expect(student.messages).toContainText("has not kept heavy.csv. Load it again.");
  await page.goBack();
  await isWhole();

  await page.evaluate(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage[size] = "x".repeat(size);
      } catch {}
    }
  });
  await answer(page, "How?").fill("In this way");
  await expect(page.locator(".lesson")).toContainText("will not keep your answers");
  expect(await reload(page)).toBe(true);
  await isWhole();
});

test("a reload at the moment of storing, or of saving, loses nothing", async ({
  student,
  page,
}) => {
  const isWhole = await doSomeWork(student, chain(2));
  await student.button("Save").click();
  await page.reload({ waitUntil: "commit" });
  // This file comes while the data is still on its way back, and is refused.
  await page.locator("header").waitFor();
  await student.drop({ name: "empty.csv", text: "" });
  await expect(student.messages).toContainText("empty.csv");
  await isWhole();

  await student.type("epsilon", "0.4");
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...args) {
      location.reload();
      return put.apply(this, args);
    };
  });
  const [warning, loaded] = [page.waitForEvent("dialog"), page.waitForEvent("load")];
  await student.drop(heavy);
  await (await warning).accept();
  await loaded;
  await expect(dataInUse(student)).toHaveText("heavy.csv");
  await expect(student.metric("nodes")).toHaveText("3");
  await expect(student.entry("epsilon")).toHaveValue("0.4");
});

test("a reload that comes before the address has caught up keeps the data and the change", async ({
  student,
  page,
}) => {
  await doSomeWork(student, chain(2));
  const loaded = page.waitForEvent("load");
  await student.entry("epsilon").evaluate(async (field) => {
    const shown = () => document.querySelector(".lab").dataset.waiting === "false";
    for (const value of ["0.41", "0.42"]) {
      field.value = value;
      for (const type of ["input", "blur"]) field.dispatchEvent(new Event(type));
      do await new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame));
      while (!shown());
    }
    location.reload();
  });
  await loaded;
  await expect(dataInUse(student)).toHaveText("links.csv");
  await expect(student.entry("epsilon")).toHaveValue("0.42");
});

test("data that cannot be read back after one reload is there after the next", async ({
  student,
  page,
}) => {
  await doSomeWork(student, chain(2));
  await page.route("**/read-worker.js", (route) => route.abort(), { times: 1 });
  await page.reload();
  await expect(student.messages).toContainText("The file reader stopped");
  await student.settled();
  await page.reload();
  await student.press("links.csv");
  await expect(student.metric("nodes")).toHaveText("3");
});

test("two tabs keep their own work, and share their answers", async ({ student, page, site }) => {
  const isWhole = await doSomeWork(student, chain(2));
  const other = new Student(await page.context().newPage(), site);
  const otherIsWhole = await doSomeWork(other, chain(3, "other.csv"), "0.5");
  await answer(other.page, "How?").fill("Thus");
  // More than a tab keeps of its own.
  for (let count = 0; count < 9; count++) await load(other, chain(3, `other-${count}.csv`));
  await load(other, chain(3, "other.csv"));

  await page.reload();
  await isWhole();
  await expect(answer(page, "How?")).toHaveValue("Thus");
  await other.page.reload();
  await otherIsWhole();
});

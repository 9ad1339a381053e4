import { readFileSync } from "node:fs";
import { join } from "node:path";
import { listen, serveSite } from "../support/browser.ts";
import { test as base, expect } from "./student.ts";

const manual = readFileSync(join(import.meta.dirname, "../../docs/embedding.md"), "utf8");
const [documentedPolicy] = manual.match(/^default-src .*$/m);

/** Serves a teacher's page from an origin of its own, and opens it. */
const test = base.extend({
  host: async ({ page, student: _, allowed }, use) => {
    const servers = [];
    await use(async (body, headers = {}) => {
      const server = await listen((_, response) =>
        response
          .writeHead(200, { "content-type": "text/html; charset=utf-8", ...headers })
          .end(`<!doctype html><title>Course</title>${body(address)}`),
      );
      const address = server.origin.replace("127.0.0.1", "localhost");
      servers.push(server);
      allowed.push(address);
      await page.goto(`${address}/week-3#here`);
      return address;
    });
    for (const { close } of servers) close();
  },
});

const script = (site) => `<script src="${site}element.js"></script>`;
const call = (lab, method, ...args) =>
  lab.evaluate(
    (element, [method, args]) => element[method](...args).catch(({ message }) => ({ message })),
    [method, args],
  );
const frameOf = (lab) => lab.locator("iframe").contentFrame();

/** Whether the stage shows more than bare paper. */
const isPainted = (frame) =>
  frame.locator(".stage canvas").evaluate((canvas) => {
    const { width, height } = canvas;
    const pixels = width * height > 0 && canvas.getContext("2d").getImageData(0, 0, width, height);
    return pixels && new Set(new Uint32Array(pixels.data.buffer)).size > 50;
  });

/** Collects what a page hears, and gives it a way to command its iframe. */
function listenInPage() {
  globalThis.heard = [];
  addEventListener("message", ({ data }) => heard.push(data));
  globalThis.command = (message) => frames[0].postMessage({ convergeLab: 1, ...message }, "*");
}
const heardWith = (page, key, value) =>
  page.evaluate(([key, value]) => heard.findLast((data) => data[key] === value), [key, value]);

test("the element shows what the teacher chose, and obeys its page", async ({
  page,
  site,
  host,
}) => {
  await host(
    () => `${script(site)}<converge-lab lab="pca" preset="iris" standardize="false"
      controls="standardize" figures="scree" play="false"></converge-lab>`,
  );
  const lab = page.locator("converge-lab");
  const frame = frameOf(lab);
  await expect(frame.locator("[data-twin=figure]")).toHaveAttribute("data-id", "scree");
  await expect(frame.locator("[data-twin=control][data-id^=param]")).toHaveCount(1);
  await expect(frame.locator(".scenes")).toBeHidden();
  await expect(frame.locator(".notes")).toHaveCount(0);
  const overflow = () => frame.locator("html").evaluate((root) => root.scrollHeight - innerHeight);
  await expect.poll(overflow).toBe(0);

  expect(await call(lab, "step")).toMatchObject({ step: 1, playing: false });
  await lab.evaluate((element) => {
    element.addEventListener("result", ({ detail }) => (globalThis.latest = detail));
  });
  await frame.getByRole("slider", { name: "Speed" }).press("End");
  await call(lab, "play");
  await expect.poll(() => page.evaluate(() => globalThis.latest?.status)).toBe("converged");
  expect((await call(lab, "result")).tables.spectrum.variance[0]).toBeCloseTo(4.22824171, 7);

  await lab.evaluate((element) => element.setAttribute("standardize", "true"));
  expect((await call(lab, "result")).params.standardize).toBe(true);
  expect((await call(lab, "set", { tolerance: -1 })).message).toMatch(/tolerance must be between/);
  expect((await call(lab, "set", { colour: 1 })).message).toMatch(/no parameter “colour”/);

  expect((await call(lab, "load", "empty.csv", "")).message).toMatch(/empty/);
  const loaded = await call(lab, "load", "line.csv", "a,b\n1,2\n2,4\n3,7\n");
  expect(loaded).toMatchObject({ metrics: { rows: 3 }, params: { standardize: true } });
  expect(await call(lab, "open", "#pagerank?step=2")).toMatchObject({ lab: "pagerank", step: 2 });
});

test("an embed leaves the page its wheel, Tab, address, history and styles", async ({
  page,
  site,
  host,
}) => {
  await page.addInitScript(() => {
    for (const name of ["indexedDB", "localStorage", "caches"]) {
      Object.defineProperty(globalThis, name, { get: () => (globalThis.usedStorage = name) });
    }
  });
  const address = await host(
    () => `<button>before</button>${script(site)}<converge-lab lab="pagerank" step="3"
      navigation="true" tables="false"></converge-lab><button>after</button>
      <div style="height: 3000px"></div>`,
  );
  const footprint = () =>
    page.evaluate(() => [
      history.length,
      location.href,
      document.styleSheets.length + document.adoptedStyleSheets.length,
    ]);
  const before = await footprint();
  expect(before.slice(1)).toEqual([`${address}/week-3#here`, 0]);
  const lab = page.locator("converge-lab");
  const frame = frameOf(lab);
  await frame.locator(".chip").nth(1).click();
  await expect(frame.locator(".chip").nth(1)).toHaveAttribute("aria-current", "true");
  await call(lab, "load", "links.csv", "from,to\na,b\nb,c\n");
  await call(lab, "pause");
  expect(await footprint()).toEqual(before);
  expect(await frame.locator("html").evaluate(() => globalThis.usedStorage)).toBeUndefined();

  const figure = frame.locator("[data-twin=figure]").first();
  const keepsZoom = (twin) =>
    twin.dispatchEvent(new WheelEvent("wheel", { ctrlKey: true, bubbles: true, cancelable: true }));
  expect(await figure.evaluate(keepsZoom)).toBe(true);
  await figure.hover();
  await page.mouse.wheel(0, 200);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(100);

  const after = page.getByRole("button", { name: "after" });
  await page.getByRole("button", { name: "before" }).focus();
  for (let presses = 0; presses < 150; presses++) {
    await page.keyboard.press("Tab");
    if (await after.evaluate((button) => button === document.activeElement)) break;
  }
  await expect(after).toBeFocused();
});

test("a tall embed puts its messages and dialogs where the student is looking", async ({
  page,
  site,
  host,
}) => {
  await host(
    () => `${script(site)}<converge-lab lab="pagerank" step="1" notes style="width: 500px">`,
  );
  const frame = frameOf(page.locator("converge-lab"));
  await frame.getByRole("textbox", { name: "Seed" }).fill("one");
  await page.keyboard.press("Enter");
  await expect.poll(() => page.evaluate(() => document.body.offsetHeight)).toBeGreaterThan(2000);
  await expect(frame.locator(".message")).toBeInViewport({ ratio: 0.99 });
  await frame.locator("[data-twin=table]").last().click();
  await expect(frame.getByRole("dialog")).toBeInViewport({ ratio: 0.99 });
});

test("an embed starts in view and rests out of it", async ({ page, site, host }) => {
  await host(
    () => `${script(site)}<div style="height: 1300px"></div>
      <converge-lab lab="mcmc" length="1000000" figures="landscape"></converge-lab>`,
  );
  const lab = page.locator("converge-lab");
  const step = async () => (await call(lab, "set", {})).step;
  const stepsInASecond = async () => {
    const first = await step();
    await page.waitForTimeout(1000);
    return (await step()) - first;
  };
  await page.waitForTimeout(1000);
  expect(page.workers()).toEqual([]);
  // A command is answered even so.
  expect(await call(lab, "set", { temperature: 2 })).toMatchObject({ step: 0, playing: true });

  await lab.scrollIntoViewIfNeeded();
  await expect.poll(step).toBeGreaterThan(0);
  await page.evaluate(() => scrollTo(0, 0));
  await expect.poll(stepsInASecond).toBe(0);
});

test("twenty embeds in view at once all draw", async ({ page, site, host }) => {
  test.slow();
  const patient = { timeout: 200_000 };
  await page.setViewportSize({ width: 1650, height: 1300 });
  const one = `<converge-lab lab="pagerank" controls="" figures="graph" tables="false"
    style="height: 300px"></converge-lab>`;
  await host(
    () => `${script(site)}<div style="display: grid; grid-template-columns: repeat(5, 1fr)">
      ${one.repeat(20)}</div>`,
  );
  const labs = await page.locator("converge-lab").all();
  for (const lab of labs) {
    await expect(frameOf(lab).locator(".badge")).toHaveText("converged", patient);
    await expect.poll(() => isPainted(frameOf(lab)), patient).toBe(true);
  }
});

test("only the origin that an embed names can command it or hear it", async ({
  page,
  site,
  host,
}) => {
  await page.addInitScript(listenInPage);
  const frame = page.locator("iframe").contentFrame();
  const embed = (query) =>
    `<iframe src="${site}?embed${query}#pagerank?step=2" height=600></iframe>`;
  for (const query of ["", "&origin=*", "&origin=null", `&origin=${new URL(site).origin}`]) {
    await host(() => embed(query));
    await expect(frame.locator(".badge")).toHaveText("paused");
    await page.evaluate(() => command({ id: 1, command: "play" }));
    await page.waitForTimeout(500);
    await expect(frame.locator(".badge")).toHaveText("paused");
    expect(await page.evaluate(() => heard.filter(({ event }) => event !== "ready"))).toEqual([]);
  }

  await host((address) => embed(`&origin=${address}`));
  await expect.poll(() => heardWith(page, "event", "ready")).toBeTruthy();
  await page.evaluate(() => command({ id: "mine", command: "step" }));
  await expect.poll(() => heardWith(page, "id", "mine")).toMatchObject({ result: { step: 3 } });
});

for (const [name, sandbox, policy] of [
  ["under the documented policy", "", documentedPolicy],
  [
    "in a sandbox without storage",
    'sandbox="allow-scripts"',
    documentedPolicy.replace(/(script|font|worker)-src/g, "$& blob:"),
  ],
]) {
  test(`an embed works ${name}`, async ({ page, host, allowed }) => {
    const site = await serveSite({ headers: { "content-security-policy": policy } });
    allowed.push(site.url);
    const violations = [];
    page.on("console", (message) => {
      if (/Content.Security.Policy/.test(message.text())) violations.push(message.text());
    });
    await page.addInitScript(listenInPage);
    await host(
      (address) => `<iframe ${sandbox} width=1200 height=800
        src="${site.url}?embed&notes=true&origin=${address}#gradient-descent?preset=formula&step=5"></iframe>`,
    );
    const frame = page.locator("iframe").contentFrame();
    await expect(frame.locator(".formula .katex").first()).toBeVisible();
    await expect(frame.locator(".notes [data-style^=height]").first()).toHaveCSS(
      "height",
      /^[1-9]/,
    );
    await expect.poll(() => isPainted(frame)).toBe(true);

    await page.evaluate(() => {
      command({ command: "open", link: "#pca?preset=iris&standardize=false" });
      command({ id: 1, command: "load", name: "line.csv", content: "a,b\n1,2\n2,4\n3,6\n" });
    });
    await expect(frame.locator("[data-table=spectrum] td:nth-child(2)").first()).toHaveText("5");
    await expect.poll(() => heardWith(page, "id", 1)).toMatchObject({ result: { lab: "pca" } });
    await frame.getByRole("button", { name: "Data", exact: true }).click();
    await expect(frame.getByRole("dialog")).toContainText(/mean\s*4/i);
    await frame.getByRole("button", { name: "SQL", exact: true }).click();
    await expect(frame.getByRole("textbox", { name: "Query" })).toHaveValue(/from line/);
    await frame.getByRole("textbox", { name: "Query" }).fill("select a, b * 1.5 from line");
    await frame.getByRole("button", { name: "Run", exact: true }).click();
    await frame.getByRole("button", { name: "Use as the data" }).click();
    await expect(frame.locator("[data-table=spectrum] td:nth-child(2)").first()).toHaveText("10");
    await expect(frame.locator(".messages")).toBeEmpty();
    expect(violations).toEqual([]);
    site.close();
  });
}

test("the Embed button's snippets give the present state, even under a host's policy", async ({
  student,
  page,
  site,
  host,
}) => {
  await student.open("pca?preset=iris&standardize=false");
  await student.drop({ name: 'a "b" <i>&.csv', text: "x,<y>\n1,2\n2,4\n3,6\n" });
  await expect(student.metric("rows")).toHaveText("3");
  await student.finish();
  await student.button("Embed").click();
  const dialog = page.getByRole("dialog", { name: "Embed this lab" });
  await dialog
    .getByRole("group", { name: "Controls" })
    .getByRole("button", { name: "None" })
    .click();
  await dialog.getByLabel("Notes").check();
  const snippets = await Promise.all(
    (await dialog.locator("textarea").all()).map((field) => field.inputValue()),
  );
  expect(snippets).toHaveLength(2);

  const policy = `default-src 'none'; script-src ${site}; frame-src ${site}`;
  for (const snippet of snippets) {
    await host(() => snippet, { "content-security-policy": policy });
    const frame = page.locator("iframe").contentFrame();
    await expect(frame.locator("[data-table=spectrum] td:nth-child(2)").first()).toHaveText("5");
    await expect(frame.locator(".notes")).toContainText("Things to try");
    await expect(frame.locator("[data-twin=control][data-id^=param]")).toHaveCount(0);
  }
});

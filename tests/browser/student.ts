import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { test as base, expect } from "@playwright/test";
import { serveSite } from "../support/browser.ts";

/** The page as a student works it: by labels, with the mouse and the keys. */
export class Student {
  constructor(page, site) {
    this.page = page;
    this.site = site;
    this.badge = page.locator(".badge");
    this.sentence = page.locator(".sentence");
    this.timeline = page.getByRole("slider", { name: "Timeline" });
    this.messages = page.locator(".messages");
  }

  async open(link) {
    await this.page.goto(`${this.site}index.html#${link}`);
    await this.settled();
  }

  /** Until the picture reflects all that was asked. */
  async settled() {
    await this.frames(2);
    await expect(this.page.locator(".lab")).toHaveAttribute("data-waiting", "false");
    // A run that goes on is always ahead of its numbers.
    await expect(
      this.page.locator('.lab:is([data-lagging=false], :has([aria-label="Pause"]))'),
    ).toBeAttached();
    await expect(this.badge).not.toHaveText(/preparing|replaying/);
  }

  frames(count) {
    return this.page.evaluate(async (count) => {
      for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
    }, count);
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  control(key) {
    return this.page.locator(`[data-twin=control][data-id="param-${key}"]`);
  }

  entry(key) {
    return this.page.locator(`[data-twin=entry][data-id="param-${key}"]`);
  }

  figure(index = 0) {
    return this.page.locator("[data-twin=figure]").nth(index);
  }

  metric(key) {
    return this.page.locator(`[data-metric=${key}]`);
  }

  /** A column of a result table, as shown. */
  column(table, index) {
    return this.page.locator(`[data-table=${table}] td:nth-child(${index + 1})`);
  }

  async press(name) {
    await this.button(name).click();
    await this.settled();
  }

  async type(key, text) {
    const field = (await this.entry(key).count()) ? this.entry(key) : this.control(key);
    await field.fill(text);
    await field.press("Enter");
    await this.settled();
  }

  /** Runs flat out until the run ends. */
  async finish(state = "converged") {
    await this.page.getByRole("slider", { name: "Speed" }).press("End");
    await this.settled();
    await expect(this.badge).toHaveText(state, { timeout: 90_000 });
  }

  async finishAfter(name) {
    await this.press(name);
    await this.finish();
  }

  /** Feels down a figure, at a share of its width, for a point that can be clicked. */
  async clickPoint(index, across) {
    const { x, y, width, height } = await this.figure(index).boundingBox();
    const stage = this.page.locator(".stage");
    for (let down = 0; down < height; down += 12) {
      await this.page.mouse.move(x + across * width, y + down);
      await this.frames(1);
      if ((await stage.evaluate(({ style }) => style.cursor)) !== "pointer") continue;
      await this.page.mouse.click(x + across * width, y + down);
      return this.settled();
    }
    throw new Error("There is no point to click.");
  }

  async drag(from, to) {
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down();
    await this.frames(2);
    await this.page.mouse.move(to.x, to.y, { steps: 5 });
    await this.frames(2);
    await this.page.mouse.up();
    await this.settled();
  }

  /** Takes a slider by its thumb, and drags it to a share of its track. */
  async dragSlider(key, share) {
    const slider = this.control(key);
    const box = await slider.boundingBox();
    const now = await slider.evaluate(({ value, min, max }) => (value - min) / (max - min));
    const at = (fraction) => ({
      x: box.x + 8 + fraction * (box.width - 16),
      y: box.y + box.height / 2,
    });
    await this.drag(at(now), at(share));
  }

  /** A path, or {name, text}. */
  async drop(file) {
    const name = file.name ?? basename(file);
    const base64 = (file.name ? Buffer.from(file.text) : readFileSync(file)).toString("base64");
    const dataTransfer = await this.page.evaluateHandle(
      ({ name, base64 }) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], name));
        return transfer;
      },
      { name, base64 },
    );
    await this.page.dispatchEvent("main", "drop", { dataTransfer });
  }

  async pixels(index = 0) {
    await this.page.mouse.move(0, 0);
    await this.frames(2);
    return this.page.screenshot({ clip: await this.figure(index).boundingBox() });
  }
}

export const test = base.extend({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from it
    async ({}, use) => {
      const { url, close } = await serveSite();
      await use(url);
      close();
    },
    { scope: "worker" },
  ],

  /** Addresses besides the site that a test lets the page ask for. */
  // biome-ignore lint/correctness/noEmptyPattern: as above
  allowed: ({}, use) => use([]),

  // Every test also holds the page to no script error and no request beyond its own folder.
  student: async ({ page, site, allowed }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (message) => {
      if (/^WebGL: (?!CONTEXT_LOST)|GL_INVALID/.test(message.text())) faults.push(message.text());
    });
    page.on("request", (request) => {
      const known = [site, "blob:", "data:", ...allowed];
      if (!known.some((start) => request.url().startsWith(start))) faults.push(request.url());
    });
    await use(new Student(page, site));
    expect(faults).toEqual([]);
  },
});

export { expect };

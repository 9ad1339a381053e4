import { chromium } from "@playwright/test";
import { launchOptions, serveSite } from "../support/browser.ts";
import { lab } from "../support/lab.ts";

const budgetMs = 1000 / 60 / 4;
const mostFramesOfDelay = 3;
const watchMs = 4000;
const heavyScenes = ["pca?preset=many-points", "pca?preset=digits", "pagerank?preset=us-flights"];

const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/**
 * Runs in the page before its own scripts. It times every callback of theirs, and the style and
 * layout that a frame's callback leaves to be done; all since the last picture counts to the next.
 */
function instrument() {
  const probe = { pictures: [], work: 0, fresh: false, frame: requestAnimationFrame.bind(window) };
  window.probe = probe;
  const timed = (callback) =>
    function (...args) {
      const start = performance.now();
      callback.apply(this, args);
      probe.work += performance.now() - start;
    };

  window.requestAnimationFrame = (callback) =>
    probe.frame((time) => {
      timed(() => {
        callback(time);
        document.body.getBoundingClientRect();
      })();
      if (!probe.fresh) return;
      probe.pictures.push(probe.work);
      Object.assign(probe, { work: 0, fresh: false });
    });
  const { setTimeout } = window;
  probe.sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  window.setTimeout = (callback, ...rest) => setTimeout(timed(callback), ...rest);
  const { set } = Object.getOwnPropertyDescriptor(Worker.prototype, "onmessage");
  Object.defineProperty(Worker.prototype, "onmessage", {
    set(handler) {
      const noting = (event) => {
        probe.fresh ||= event.data.type === "snapshot";
        handler(event);
      };
      set.call(this, timed(noting));
    },
  });
}

/** A run that ends is started again with another seed, so that pictures keep coming. */
async function watchFlatOut(duration) {
  const { probe } = window;
  probe.pictures = [];
  probe.work = 0;
  for (const end = performance.now() + duration; performance.now() < end; ) {
    await new Promise(probe.frame);
    const ended = document.querySelector("[data-id=play]").ariaLabel === "Play again";
    const waiting = document.querySelector(".lab").dataset.waiting === "true";
    if (ended && !waiting) document.querySelector("[data-id=reseed]").click();
  }
  return probe.pictures;
}

/** Frames from a move of the first slider until the picture that reflects it is drawn. */
async function sliderDelays() {
  const { probe } = window;
  const slider = document.querySelector("input[type=range][data-id^=param-]");
  // A timer set in a frame runs once all that frame's callbacks have.
  const afterFrame = () => new Promise(probe.frame).then(() => probe.sleep(0));
  const delays = [];
  for (let move = 0; move < 15; move++) {
    await probe.sleep(100);
    if (move % 2 === 0) slider.stepUp();
    else slider.stepDown();
    slider.dispatchEvent(new Event("input"));
    let frames = 0;
    do {
      await afterFrame();
      frames++;
    } while (document.querySelector(".lab").dataset.waiting === "true");
    delays.push(frames);
  }
  return delays;
}

async function measure(browser, address, withDelay) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.addInitScript(instrument);
  await page.goto(address);
  await page.locator("[data-twin=figure]").first().waitFor();
  const delays = withDelay ? await page.evaluate(sliderDelays) : [];
  await page.getByRole("slider", { name: "Speed" }).press("End");
  await page.evaluate(watchFlatOut, 1000);
  const pictures = await page.evaluate(watchFlatOut, watchMs);
  await page.close();
  return { work: median(pictures), rate: (1000 * pictures.length) / watchMs, delays };
}

export default async function () {
  const site = await serveSite();
  const browser = await chromium.launch(launchOptions);
  const defaults = lab.list().map(({ id }) => id);
  const margins = [];
  console.log("Median main-thread work a picture, flat out; pictures a second; slider to picture");
  for (const scene of [...defaults, ...heavyScenes]) {
    const { work, rate, delays } = await measure(
      browser,
      `${site.url}#${scene}`,
      defaults.includes(scene),
    );
    const delay =
      delays.length > 0 ? `${median(delays)} frames (at most ${Math.max(...delays)})` : "";
    console.log(
      `  ${scene.padEnd(30)} ${work.toFixed(2)} ms  ${rate.toFixed(0).padStart(3)}/s  ${delay}`,
    );
    margins.push(budgetMs / work);
    // A slow slider fails the benchmark, however cheap the frames are.
    if (median(delays) > mostFramesOfDelay) margins.push(mostFramesOfDelay / median(delays));
  }
  await browser.close();
  site.close();
  return { name: "frame", ratio: Math.min(...margins), target: 1 };
}

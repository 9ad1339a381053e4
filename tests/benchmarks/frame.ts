import { chromium } from "@playwright/test";
import { Student } from "../browser/student.ts";
import { launchOptions, serveSite } from "../support/browser.ts";
import { clumps } from "../support/datasets.ts";
import { lab } from "../support/lab.ts";

const budgetMs = 1000 / 60 / 4;
const mostFramesOfDelay = 3;
const watchMs = 3000;
const millionRows = "pca, 10⁶ rows";
const heavyScenes = [
  ...["pca?preset=many-points", "pca?preset=digits", "pagerank?preset=us-flights"],
  ...["ising?size=1024", "random-graph?nodes=1000000", millionRows],
];

const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** A run that ends is started again with another seed, so that pictures keep coming. */
async function keepRunning(duration) {
  for (const end = performance.now() + duration; performance.now() < end; ) {
    await new Promise(requestAnimationFrame);
    const ended = document.querySelector("[data-id=play]").ariaLabel === "Play again";
    const waiting = document.querySelector(".lab").dataset.waiting === "true";
    if (ended && !waiting) document.querySelector("[data-id=reseed]").click();
  }
}

/** Frames from a move of the first slider until the picture that reflects it is drawn. */
async function sliderDelays() {
  const slider = document.querySelector("input[type=range][data-id^=param-]");
  const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const delays = [];
  for (let move = 0; slider && move < 15; move++) {
    await sleep(100);
    if (move % 2 === 0) slider.stepUp();
    else slider.stepDown();
    slider.dispatchEvent(new Event("input"));
    let frames = 0;
    do {
      // A timer set in a frame runs once all that frame's callbacks have.
      await new Promise(requestAnimationFrame).then(() => sleep(0));
      frames++;
    } while (document.querySelector(".lab").dataset.waiting === "true");
    delays.push(frames);
  }
  return delays;
}

/**
 * For each frame that shows a new picture, all that the page did since the frame before: scripts,
 * messages, garbage collection, style and layout. `work` is the thread's processor time. `elapsed`
 * also counts the time in which other threads, such as software WebGL's, had the processor.
 */
function picturesIn(trace, site) {
  const kinds = ["HandlePostMessage", "MinorGC", "MajorGC", "UpdateLayoutTree", "Layout"];
  const isOurs = ({ name, args }) =>
    kinds.includes(name) || (name === "FunctionCall" && args.data?.url?.startsWith(site));
  const { pid, tid } = trace.find(({ name }) => name === "FireAnimationFrame");
  const events = trace
    .filter((event) => event.pid === pid && event.tid === tid)
    .sort((a, b) => a.ts - b.ts || (b.dur ?? 0) - (a.dur ?? 0));

  const frames = [{ work: 0, elapsed: 0, heard: false }];
  let countedUntil = 0;
  for (const event of events) {
    // The browser does this once a frame, after scripts, style and layout.
    if (event.name === "Layerize") frames.push({ work: 0, elapsed: 0, heard: false });
    if (event.ph !== "X" || event.ts < countedUntil || !isOurs(event)) continue;
    countedUntil = event.ts + event.dur;
    const frame = frames.at(-1);
    frame.work += (event.tdur ?? event.dur) / 1000;
    frame.elapsed += event.dur / 1000;
    frame.heard ||= event.name === "HandlePostMessage";
  }
  return frames.filter(({ heard }) => heard);
}

async function loadMillionRows(page) {
  const { columns } = clumps(1e6, 2);
  const line = (_, row) => columns.map(({ values }) => values[row].toFixed(3)).join();
  const text = `a,b,c\n${Array.from({ length: 1e6 }, line).join("\n")}`;
  await new Student(page).drop({ name: "million.csv", text });
  await page.locator("[data-metric=rows]", { hasText: /^1\D?000\D?000$/ }).waitFor();
}

async function measure(browser, site, scene, withDelay) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(`${site}#${scene.split(",")[0]}`);
  await page.locator("[data-twin=figure]").first().waitFor();
  if (scene === millionRows) await loadMillionRows(page);
  const delays = withDelay ? await page.evaluate(sliderDelays) : [];
  await page.getByRole("slider", { name: "Speed" }).press("End");
  await page.evaluate(keepRunning, 1500);
  await browser.startTracing(page, { categories: ["devtools.timeline"] });
  await page.evaluate(keepRunning, watchMs);
  const pictures = picturesIn(JSON.parse(await browser.stopTracing()).traceEvents, site);
  await page.close();
  return {
    work: median(pictures.map(({ work }) => work)),
    elapsed: median(pictures.map(({ elapsed }) => elapsed)),
    rate: (1000 * pictures.length) / watchMs,
    delays,
  };
}

export default async function () {
  const site = await serveSite();
  const browser = await chromium.launch(launchOptions);
  const defaults = lab.list().map(({ id }) => id);
  const margins = [];
  console.log("Flat out, at the median          work   elapsed  pictures  slider to picture");
  for (const scene of [...defaults, ...heavyScenes]) {
    const { work, elapsed, rate, delays } = await measure(
      browser,
      site.url,
      scene,
      defaults.includes(scene),
    );
    const times = [work, elapsed].map((ms) => `${ms.toFixed(1)} ms`.padStart(8)).join("  ");
    const delay =
      delays.length > 0 ? `${median(delays)} frames, at most ${Math.max(...delays)}` : "";
    console.log(`  ${scene.padEnd(27)}${times}  ${rate.toFixed(0).padStart(6)}/s  ${delay}`);
    margins.push(budgetMs / work);
    // A slow slider fails the benchmark, however cheap the frames are.
    const slowest = Math.max(...delays);
    if (slowest > mostFramesOfDelay) margins.push(mostFramesOfDelay / slowest);
  }
  await browser.close();
  site.close();
  return { name: "frame", ratio: Math.min(...margins), target: 1 };
}

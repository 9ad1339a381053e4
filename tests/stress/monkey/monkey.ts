import { seededRandom } from "../../support/random.ts";
import { openEyes } from "./eyes.ts";
import { lendHands } from "./hands.ts";
import { Ledger } from "./ledger.ts";
import { moves } from "./moves.ts";
import { formulas, makeFile, oddTexts, queries } from "./supplies.ts";

const actionsInLab = 90;
const flurryLength = 4;
const actionsShown = 12;
const patienceMs = 90_000;

const inPage = (move) => typeof move !== "function";
const targets = Object.values(moves)
  .flatMap(Object.values)
  .flatMap(([, move]) => move.target ?? []);

/** Runs in the page. Every frame is laid out and sent to WebGL, but few are filled in. */
function drawSeldom() {
  const gl = WebGL2RenderingContext.prototype;
  let frames = 0;
  for (const name of ["clear", "drawArrays", "drawElements"]) {
    const draw = gl[name];
    gl[name] = function (...args) {
      if (name === "clear") frames++;
      if (frames % 40 === 0) draw.apply(this, args);
    };
  }
}

/** Fewer pixels for software WebGL to fill. */
export const smallWindow = { viewport: { width: 1000, height: 560 }, deviceScaleFactor: 0.5 };

/**
 * Works the page at random, and collects what goes wrong. The seed fixes its dice. What they land
 * on also depends on how far the page has got, so a fault comes with its address and last actions.
 */
export class Monkey {
  count = 0;
  figuresRead = 0;
  ledger = new Ledger();
  readonly tally = new Map();
  readonly visited = new Set();
  readonly faults = new Map();
  onFault = () => {};
  #trail = [];
  #seen = { address: "", place: "elsewhere", absent: [] };
  #stay = () => {};

  constructor(context, site, seed) {
    this.context = context;
    this.site = site;
    this.seed = seed;
    this.random = seededRandom(seed);
  }

  pick(list) {
    return list[Math.floor(this.random() * list.length)];
  }

  #dice() {
    return Array.from({ length: 5 }, this.random);
  }

  hand(deed, argument) {
    return this.page.evaluate(
      ([deed, dice, argument]) => hands[deed](dice, argument),
      [deed, this.#dice(), argument],
    );
  }

  wait(mostMs) {
    return this.page.evaluate((mostMs) => hands.wait(mostMs), mostMs);
  }

  /** Like a careful student, it stays if the page warns that something would be lost. */
  async reload() {
    const over = new Promise((resolve) => {
      this.page.once("load", () => resolve("done"));
      this.#stay = () => resolve("warned, so stayed");
    });
    await this.page.evaluate(() => void setTimeout(() => location.reload()));
    return over;
  }

  async run(actions) {
    await this.#openPage();
    const labs = await this.#readSite("catalogue.json");
    this.lessons = (await this.#readSite("lessons/index.json")).map(({ name }) => name);
    const tour = labs
      .map(({ id }) => ({ id, order: this.random() }))
      .sort((a, b) => a.order - b.order);
    // A short run still sees several labs.
    const stay = Math.min(actionsInLab, Math.ceil(actions / 8));
    while (this.count < actions) {
      const next = this.count % stay === 0 && tour[(this.count / stay) % tour.length];
      const left = Math.min(stay - (this.count % stay), actions - this.count);
      await this.#inTime(next ? this.#moveOn(next.id) : this.#act(left)).catch(async (error) => {
        this.#report(`The page is stuck or gone: ${error.message.split("\n")[0]}`);
        this.count++;
        await this.#openPage();
      });
    }
    await this.#inTime(this.#catchUp());
    await this.page.close();
  }

  async #readSite(path) {
    const script = await this.page.evaluate(() => document.querySelector("script[src]").src);
    return (await fetch(new URL(path, script))).json();
  }

  async #openPage() {
    await this.page?.close();
    const page = await this.context.newPage();
    this.page = page;
    this.ledger = new Ledger();
    page.on("pageerror", (error) => this.#report(`Page error: ${error.stack ?? error}`));
    page.on("console", (message) => {
      const text = message.text();
      if (message.type() === "error" || /^WebGL:|GL_INVALID/.test(text)) this.#report(text);
    });
    page.on("dialog", async (dialog) => {
      if (dialog.type() !== "beforeunload") return dialog.accept();
      await dialog.dismiss();
      this.#stay();
    });
    page.on("filechooser", (chooser) => {
      const { name, bytes } = makeFile(seededRandom(this.seed + this.count), `${this.count}p`);
      this.ledger.offer({ name, bytes });
      // A reload may have closed the dialog.
      chooser.setFiles({ name, mimeType: "text/csv", buffer: Buffer.from(bytes) }).catch(() => {});
    });
    await page.addInitScript(drawSeldom);
    await page.addInitScript(openEyes);
    await page.addInitScript(lendHands, { oddTexts, formulas, queries });
    await page.goto(this.site);
    await page.waitForSelector(".card");
  }

  #inTime(work) {
    let timer = null;
    const late = new Promise((_, reject) => {
      timer = setTimeout(() => reject(new Error("it does not answer")), 2 * patienceMs);
    });
    return Promise.race([work, late]).finally(() => clearTimeout(timer));
  }

  async #catchUp() {
    if (!(await this.wait(patienceMs))) this.#report("The page never catches up");
    await this.#look();
  }

  async #moveOn(lab) {
    await this.#catchUp();
    await this.hand("saveFigures");
    await this.page.keyboard.press("Escape");
    await this.page.setViewportSize(smallWindow.viewport);
    this.#note("switch", await this.hand("follow", `#${lab}`));
    await this.#catchUp();
  }

  /** By weight, from the moves that the page has a target for. */
  #choose(isWanted = () => true) {
    return Object.entries(moves[this.#seen.place])
      .filter(([, [, move]]) => !this.#seen.absent.includes(move.target) && isWanted(move))
      .map(([name, [weight, move]]) => ({ name, move, due: -Math.log(this.random()) / weight }))
      .sort((a, b) => a.due - b.due)[0];
  }

  /** Mostly none, sometimes one frame, and sometimes until the page has caught up. */
  #someWait() {
    const haste = this.random();
    return haste < 0.55 ? undefined : haste < 0.85 ? 0 : 500;
  }

  async #act(most) {
    const { name, move } = this.#choose();
    if (inPage(move)) await this.#flurry(Math.min(most, flurryLength));
    else this.#note(name, await move(this));
    await this.#look(this.#someWait());
  }

  async #flurry(length) {
    const turns = Array.from({ length }, () => {
      const { name, move } = this.#choose(inPage);
      return { name, target: move.target, dice: this.#dice(), waitMs: this.#someWait() };
    });
    const done = await this.hand("workSeveral", turns);
    for (const [at, { name }] of turns.entries()) this.#note(name, done[at]);
  }

  #note(name, done) {
    if (done === undefined) return;
    this.count++;
    this.tally.set(name, (this.tally.get(name) ?? 0) + 1);
    this.#trail = [...this.#trail.slice(1 - actionsShown), `${this.count}. ${name}: ${done}`];
  }

  async #look(waitMs) {
    const seen = await this.page.evaluate(
      async ([waitMs, targets]) => {
        if (waitMs !== undefined) await hands.wait(waitMs);
        return look(targets);
      },
      [waitMs, targets],
    );
    this.#seen = seen;
    if (seen.quiet) this.visited.add(this.#lab);
    this.figuresRead += seen.figuresRead;
    this.savedWork = seen.savedWork ?? this.savedWork;
    this.#report(seen.complaint);
    this.#report(this.ledger.check(seen));
    this.#report(seen.savedWork && this.ledger.checkSaved(seen.savedWork));
  }

  get #lab() {
    return this.#seen.address.split("?")[0];
  }

  /** Faults that differ only in their numbers are one. */
  #report(fault) {
    const key = `${this.#lab} ${fault?.replace(/[-−]?\d[\d.,e+-]*/g, "0")}`;
    if (!fault || this.faults.has(key)) return;
    const where = `With seed ${this.seed}, at ${this.#seen.address}, after:`;
    this.faults.set(key, [fault, where, ...this.#trail].join("\n    "));
    this.onFault(this.faults.get(key));
  }
}

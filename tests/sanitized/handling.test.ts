import * as fc from "fast-check";
import { readPasted } from "../../web/import/read.ts";
import { headlessUi, svgOptions } from "../../web/tools/headless-ui.ts";
import { fuzz, unlessRefused } from "../fuzz/fuzz.ts";
import { inSession, look } from "../fuzz/scenes.ts";
import { engine, loadAsset, tables } from "../support/bare-engine.ts";

// What the catalogue suite leaves out: a hand in the figures, and awkward data in every lab.

const ui = await headlessUi(loadAsset);
const screen = {
  ...{ width: 1100, viewHeight: 800, leastFigureHeight: 440, statusHeight: 40, resultsHeight: 80 },
  ...{ pixelRatio: 1, elapsedSeconds: 0.02, dark: false, slow: true },
  ...{ touch: false, presenting: false },
};
/** As in KeyCommand of src/plot/key_cursor.h. */
const keys = { move: 1, next: 2, hold: 4, click: 5, remove: 6, leave: 7 };

/** A session with the UI before it, as on the page. */
class Student {
  #session;
  #lab;
  #places = [];
  #pinned;

  constructor(session, lab) {
    this.#session = session;
    this.#lab = lab;
    ui.clearFigures();
    ui.forgetTwins();
  }

  async show() {
    const { run } = look(this.#session, "", this.#pinned);
    if (run) ui.receiveFigures(run.figures, 0);
    await this.#frame();
  }

  async #frame() {
    const { twins, gestures } = ui.frame(screen);
    this.#places = twins?.filter(({ kind }) => /^(?:figure|handle)$/.test(kind)) ?? this.#places;
    for (const { kind, name, args } of gestures) {
      if (kind === "action") await unlessRefused(() => this.#session.act(name, args));
    }
  }

  async #point({ x, y, width, height }, [across, down], pressed) {
    ui.movePointer(x + (across * width) / 10, y + (down * height) / 10);
    await this.#frame();
    ui.pressPointer(pressed);
    await this.#frame();
  }

  async make({ kind, which, from, to }) {
    const pick = (list) => list[which % list.length];
    const session = this.#session;
    const place = pick(this.#places);
    const figure = place?.id.split("/")[0];
    if (kind === "step") session.advance(3 * which);
    if (kind === "back") {
      session.seek(which);
      session.advance(which);
    }
    if (kind === "pin") this.#pinned ??= session.pin();
    if (kind === "choose") {
      const { shown, scene } = look(session);
      const choices = this.#lab.params.filter(
        ({ key, type }) => /^(?:choice|boolean)$/.test(type) && shown.includes(key),
      );
      const { key, options } = pick(choices) ?? {};
      const value = options?.[(from[0] + 11 * from[1]) % options.length]?.id ?? !scene.values[key];
      if (key) await unlessRefused(() => session.change({ [key]: value }));
    }
    if (!place) return;
    if (kind === "zoom") ui.zoom(figure, 10 ** (from[0] - 5), undefined);
    if (kind === "drag" || kind === "click") {
      await this.#point(place, from, true);
      await this.#point(place, kind === "drag" ? to.map((share) => 3 * share - 10) : from, false);
    }
    if (kind === "carry" || kind === "remove") {
      const presses =
        kind === "carry" ? ["hold", "move", "hold"] : ["click", "next", "click", "remove"];
      for (const key of ["next", ...presses, "leave"]) {
        ui.moveCursor(figure, keys[key], 20 * to[0] - 100, 20 * to[1] - 100);
        await this.#frame();
      }
    }
  }

  leave() {
    for (const id of ui.figureIds()) {
      ui.svg(id, svgOptions);
      ui.tables(id, 20);
    }
    this.#session.whole();
    this.#pinned?.run.dispose();
  }
}

/** In tenths of a figure. */
const spot = fc.noBias(fc.tuple(fc.nat(10), fc.nat(10)));
const kinds = [
  "step",
  "back",
  "pin",
  "choose",
  "choose",
  "zoom",
  "drag",
  "click",
  "carry",
  "remove",
];
const move = fc.record({
  kind: fc.noBias(fc.constantFrom(...kinds)),
  which: fc.nat(9),
  from: spot,
  to: spot,
});

const handle = (lab, values, moves) =>
  inSession({ lab: lab.id, values }, async (session) => {
    const student = new Student(session, lab);
    session.advance(2);
    await student.show();
    for (const each of moves) {
      await student.make(each);
      session.advance(1);
      await student.show();
    }
    student.leave();
  });

const columnKinds = {
  rising: (row) => row + 1,
  scattered: (row) => (row * 37) % 11,
  fractions: (row) => Math.sin(row + 1),
  binary: (row) => row % 2,
  constant: () => 3,
  zero: () => 0,
  huge: (row) => 1e300 * Math.cos(row),
  tiny: (row) => 1e-300 * (row + 1),
  offset: (row) => 1e15 + row,
  gaps: (row) => (row % 3 ? "NA" : row),
  groups: (row) => ["oak", "elm", "ash"][row % 3],
};
const awkwardTable = fc.record({
  rows: fc.constantFrom(1, 2, 3, 7, 30),
  columns: fc.noBias(
    fc.array(fc.constantFrom(...Object.keys(columnKinds)), { minLength: 1, maxLength: 5 }),
  ),
});

function datasetOf({ rows, columns }) {
  const lines = Array.from({ length: rows }, (_, row) =>
    columns.map((kind) => columnKinds[kind](row)),
  );
  const names = columns.map((kind, at) => `${kind}_${at}`);
  return readPasted([names, ...lines].join("\n"), { headerRow: 1, separator: ",", decimal: "." });
}

for (const lab of engine.labs) {
  const preset = fc.noBias(fc.constantFrom(...lab.presets.map(({ id }) => id)));
  const moves = fc.array(move, { maxLength: 8 });

  fuzz(`${lab.id} bears any handling`, 6, fc.tuple(preset, moves), ([id, made]) =>
    handle(lab, engine.presetValues(lab.id, id), made),
  );

  if (!lab.params.some(({ key }) => key === "dataset")) continue;
  const few = fc.array(move, { maxLength: 3 });
  fuzz(
    `${lab.id} bears awkward data`,
    12,
    fc.tuple(preset, awkwardTable, few),
    async ([id, table, made]) => {
      tables.setOwn(await datasetOf(table));
      const values = engine.ownDataValues(lab.id, engine.presetValues(lab.id, id));
      await handle(lab, values, made);
    },
  );
}

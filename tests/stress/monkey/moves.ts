import { makeFile } from "./supplies.ts";

// A move says what it did, or nothing if it could not be made. Each comes with its weight.

const fields = ":is(input:not([type=file]), textarea, select, button, summary)";
const parameter = "[data-id^=param-]";
const figure = "[data-twin=figure]";
const keys = "ArrowLeft ArrowRight ArrowUp ArrowDown Enter Enter Space Delete n p + - 0".split(" ");
const windows = [
  [1000, 560],
  [1000, 560],
  [390, 700],
  [700, 400],
  [1440, 900],
];

/** Such a move is not tried on a page that lacks its target. */
const needing = (target, move) => Object.assign(move, { target });

/** The page makes these by itself, several at a time. */
const work = (target) => ({ target });

/** For controls that may bring other data. */
const workOnData = (selector) =>
  needing(selector, async (monkey) => {
    const done = await monkey.hand("work", selector);
    if (done) monkey.ledger.offer();
    if (done === "Use this data") monkey.ledger.allowEdits();
    return done;
  });

/** With the real mouse or keys, and a source of places in the target. */
const at = (selector, act) =>
  needing(selector, async (monkey) => {
    const box = await monkey.hand("aim", selector);
    if (!box) return undefined;
    const places = [];
    const place = () => {
      const [across, down] = [monkey.random(), monkey.random()];
      places.push(`${across.toFixed(2)},${down.toFixed(2)}`);
      return [box.x + across * box.width, box.y + down * box.height];
    };
    const how = await act(monkey.page, place, monkey);
    return [box.name, ...places, how].join(" ");
  });

async function drag({ mouse }, place, { random }) {
  await mouse.move(...place());
  await mouse.down();
  const [x, y] = place();
  await mouse.move(x + 300 * (random() - 0.5), y + 300 * (random() - 0.5), { steps: 2 });
  await mouse.up();
}

async function wheel({ mouse, keyboard }, place, { random }) {
  await mouse.move(...place());
  await keyboard.down("Control");
  await mouse.wheel(0, random() < 0.5 ? -100 : 100);
  await keyboard.up("Control");
}

async function pressKeys({ keyboard }, _, monkey) {
  const pressed = Array.from({ length: 4 }, () => monkey.pick(keys));
  for (const key of pressed) await keyboard.press(key);
  return pressed.join(" ");
}

const press = (choices) => async (monkey) => {
  const key = monkey.pick(choices);
  await monkey.page.keyboard.press(key);
  return key;
};

function load(monkey) {
  const file = makeFile(monkey.random, monkey.count);
  monkey.ledger.offer(file);
  return monkey.hand("drop", file);
}

function openSaved(monkey) {
  if (!monkey.savedWork) return undefined;
  monkey.ledger.offer();
  return monkey.hand("drop", { name: "work.converge", bytes: monkey.savedWork });
}

function travel(monkey) {
  monkey.ledger.offer();
  return monkey.hand("travel");
}

async function resize(monkey) {
  const [width, height] = monkey.pick(windows);
  await monkey.page.setViewportSize({ width, height });
  return `${width} by ${height}`;
}

const anywhere = {
  load: [2, load],
  "open saved work": [0.2, openSaved],
  history: [0.8, travel],
  reload: [0.4, (monkey) => monkey.reload()],
  resize: [1.5, resize],
  answer: [6, workOnData(".load-card[data-state=question] button")],
};

export const moves = {
  lab: {
    ...anywhere,
    slider: [16, work(`${parameter}[type=range]`)],
    type: [12, work(`${parameter}:is([type=text], textarea), [data-id=seed]`)],
    choose: [12, work(`${parameter}:is(select, button, [type=checkbox])`)],
    formula: [5, work(".formula textarea")],
    matrix: [4, work(`[role=group]${parameter} :is(input, button)`)],
    more: [2, work("[data-twin=control][aria-expanded=false]")],
    preset: [4, work(".scenes nav a")],
    "own data": [1, work(".scenes nav button")],
    notes: [1, workOnData(".notes a[href^='#']")],
    transport: [6, work(":is([data-id=play], [data-id=step], [data-id=reset], [data-id=reseed])")],
    speed: [2, work("[data-id=speed]")],
    timeline: [3, work("[data-id=timeline]")],
    toolbar: [5, work(".toolbar button, .tools-opener")],
    undo: [2, press(["Control+z", "Control+z", "Control+Shift+z"])],
    "open the sweep": [1, work(".toolbar button[aria-expanded=false]")],
    sweep: [8, work("[data-id^=sweep-]")],
    "start or cancel": [6, work("[data-id=sweep-start]")],
    save: [1, work(".toolbar button[title^=Save]")],
    figures: [4, (monkey) => monkey.hand("saveFigures")],
    export: [1.5, work(`[data-twin=table], [data-twin=reset-view], [data-metric], .tables button`)],
    popover: [25, work(`:popover-open ${fields}`)],
    drag: [3, at(figure, drag)],
    "drag a handle": [3, at("[data-twin=handle]", drag)],
    "drag a slider": [0.7, at("[data-twin][type=range]", drag)],
    click: [3, at(figure, ({ mouse }, place) => mouse.click(...place()))],
    "double click": [1.5, at(figure, ({ mouse }, place) => mouse.dblclick(...place()))],
    wheel: [1.5, at(figure, wheel)],
    keys: [2.5, at(figure, pressKeys)],
    "data panel": [1, work(".data-tools > button:not(.load-data)")],
    theme: [0.5, work("button.theme")],
    "open a lesson": [
      0.15,
      (monkey) => monkey.hand("follow", `#lesson?name=${monkey.pick(monkey.lessons)}`),
    ],
    lesson: [4, work(`.lesson ${fields}`)],
    gallery: [0.15, work("a.brand")],
  },
  dialog: {
    ...anywhere,
    "in a dialog": [40, workOnData(fields)],
    "data tools": [35, workOnData(":modal > .actions button")],
    sql: [40, workOnData(".sql-query :is(textarea, button)")],
    leave: [10, press(["Escape"])],
  },
  elsewhere: {
    ...anywhere,
    gallery: [10, work("main :is(a[href^='#'], input)")],
    wait: [10, async (monkey) => String(await monkey.wait(5000))],
  },
};

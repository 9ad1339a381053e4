import assert from "node:assert/strict";
import { test } from "node:test";
import { AnswerBook } from "../../../web/page/lesson/answers.ts";
import { judge } from "../../../web/page/lesson/judge.ts";
import { attempt, questions, read, verdictAtEnd } from "./support.ts";

const taskOf = (link, ...bullets) =>
  questions(read(`# T\n> **Task.** [Go](${link}).\n> - ${bullets.join("\n> - ")}`))[0];
const edge = taskOf("#gradient-descent", "Check: status = converged", "Check: learning_rate > 0.9");

test("a run that converged under another rate does not pass", async () => {
  const { session, verdict } = await attempt(edge);
  session.advance(Infinity);
  await session.change({ learning_rate: 1.5 });
  assert.equal(verdict(false).obstacle.remedy, "run-again");
  session.advance(Infinity);
  assert.equal(verdict().passed, false);
});

test("a change during the run spoils it, and one before its first step does not", async () => {
  for (const [steps, passed] of [
    [0, true],
    [1, false],
    [150, false],
  ]) {
    const { session, verdict } = await attempt(edge);
    session.advance(steps);
    await session.change({ learning_rate: 0.95 });
    session.advance(Infinity);
    assert.equal(verdict().passed, passed);
  }
});

test("another scene, another lab or no lab does not pass", async () => {
  assert.equal((await verdictAtEnd(edge, { learning_rate: 0.95 })).passed, true);
  for (const easier of [{ tolerance: 0.1 }, { condition_number: 1 }, { start: [1, 0.5] }]) {
    const { passed, obstacle } = await verdictAtEnd(edge, { learning_rate: 0.95, ...easier });
    assert.deepEqual([passed, obstacle.remedy], [false, "open-scene"]);
  }
  const { verdict } = await attempt(taskOf("#pca", "Vary: nothing", "Check: step > 0"));
  assert.match(verdict(true, edge).obstacle.text, /in the lab “Gradient descent”/);
  assert.equal(judge(edge, undefined).passed, false);
});

test("a view is the student's to choose, and so is what a free choice brings with it", async () => {
  assert.ok((await verdictAtEnd(edge, { learning_rate: 0.95, view: "surface" })).passed);
  const task = taskOf("#gradient-descent", "Check: objective = double-well");
  assert.ok((await verdictAtEnd(task, { objective: "double-well" })).passed);
});

test("numbers on the way do not count, even when the run is paused", async () => {
  const { session, verdict } = await attempt(
    taskOf("#gradient-descent", "Vary: nothing", "Check: step < 50"),
  );
  session.advance(10);
  assert.deepEqual([verdict(true).passed, verdict(false).passed], [false, false]);
});

test("what is undefined, not in use or not reported meets no check", async () => {
  const passes = async (check, settings) =>
    verdictAtEnd(
      taskOf("#gradient-descent", "Vary: optimizer, learning_rate", `Check: ${check}`),
      settings,
    );
  assert.equal((await passes("predicted_steps != 3", { learning_rate: 1.1 })).passed, false);
  assert.equal((await passes("learning_rate > 0", { optimizer: "newton" })).passed, false);
  assert.match((await passes("los < 1")).obstacle.text, /Line 4 .*“los”.*It reports loss,/);
});

function storage(items = new Map()) {
  return {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, text) => items.set(key, text),
  };
}

test("two tabs add to the same answers, and another lesson has its own", () => {
  const shared = storage();
  const [one, two, other] = ["A", "A", "B"].map((title) => new AnswerBook(title, () => shared));
  one.note({ id: "1", text: "First" }, { typed: "a" });
  two.note({ id: "2", text: "Second" }, { typed: "b" });
  assert.deepEqual(
    Object.values(one.answers).map(({ typed }) => typed),
    ["a", "b"],
  );
  assert.deepEqual([other.answers, one.atRisk], [{}, false]);
});

test("answers stay in memory when the storage is full or forbidden", () => {
  const refuse = () => assert.fail("refused");
  for (const reach of [refuse, () => ({ ...storage(), setItem: refuse })]) {
    const book = new AnswerBook("A", reach);
    book.note({ id: "1", text: "First" }, { typed: "a" });
    book.note({ id: "1", text: "First" }, { tries: 1 });
    assert.deepEqual(book.answers, { 1: { asked: "First", typed: "a", tries: 1 } });
    assert.ok(book.atRisk);
  }
});

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { outcomeOf } from "../../../web/page/lesson/answers.ts";
import { looksLikeLesson, textOfFile } from "../../../web/page/lesson/fetch-lesson.ts";
import { otherHosts } from "../../../web/page/lesson/scene.ts";
import { attempt, questions, read, verdictAtEnd } from "./support.ts";

// Teachers hold lessons like this sample. It is never rewritten: a new format gets a new file.
const sample = readFileSync(new URL("../../fixtures/formats/lesson-1.md", import.meta.url), "utf8");

const formulasIn = (html) =>
  [...html.matchAll(/data-(inline|display)="(.*?)"/g)].map(
    ([, kind, tex]) => `${kind} ${decodeURIComponent(tex).trim()}`,
  );

test("a lesson in format 1 has the same steps, scenes and mathematics", () => {
  const { title, steps } = read(sample);
  assert.equal(title, "A sample of format 1");
  const bowl = "#gradient-descent?preset=bowl&condition_number=20";
  assert.deepEqual(
    steps.map(({ scene }) => scene.link),
    [bowl, bowl, bowl, "#mcmc?v=1.1&preset=trapped&temperature=2"],
  );
  const opening = steps[0].parts.map(({ html }) => html).join("");
  assert.match(opening, /costs \$5 and \$6/);
  assert.deepEqual(formulasIn(opening), [
    "inline x_1",
    "inline y_2",
    "display a\n- b",
    "display c = d",
  ]);
  assert.deepEqual(formulasIn(steps[1].title), ["inline \\gamma"]);
  assert.match(steps[3].parts[0].html, /<a href="#mcmc\?v=1.1&amp;[^>]*>this scene</);
});

test("an answer too large for a number is the teacher's mistake", () => {
  assert.throws(
    () => read("# A\n\n> **Question.** B?\n>\n> - Answer: 1e999"),
    /Line 5: The answer/,
  );
});

test("a lesson in format 1 marks the same answers right", async () => {
  const [edge, noisy, number, choice, text, end] = questions(read(sample));
  assert.equal((await verdictAtEnd(edge, { learning_rate: 0.9 })).passed, true);
  assert.equal((await verdictAtEnd(edge, { learning_rate: 0.89 })).passed, false);
  assert.deepEqual([end.scene.values.temperature, end.varied], [2, []]);

  const { session, verdict } = await attempt(noisy, { batch_size: 2 });
  session.advance(50);
  await session.change({ learning_rate: 0.01 });
  session.advance(60);
  assert.deepEqual([verdict(false).passed, verdict(true).passed], [true, false]);
  session.advance(1);
  assert.equal(verdict(false).passed, false);

  const outcomes = (question, key, given) =>
    given.map((one) => outcomeOf(question, { [key]: one }));
  for (const typed of ["1.02", "0,98", " 1 m/s", "1e0", "99 / 100 m/s"])
    assert.equal(outcomeOf(number, { typed }), "right");
  for (const typed of ["1.021", "1,000", "one", "1/2", "1/0"])
    assert.equal(outcomeOf(number, { typed }), "wrong");
  assert.deepEqual(outcomes(choice, "chosen", [["4", "$2$"], ["4"], ["$2$", "3", "4"], []]), [
    "right",
    "wrong",
    "wrong",
    "unanswered",
  ]);
  assert.deepEqual(outcomes(text, "typed", ["Because.", " "]), ["answered", "unanswered"]);
  assert.match(text.prompt, /<ol>/);
});

test("answers that were stored for format 1 still find their questions", () => {
  const [edge, , number] = questions(read(sample));
  assert.equal(number.id, '["number","**Question.** What is $2/L$?"]1');
  assert.equal(
    edge.id,
    '["task","**Task.** Find the edge.","#gradient-descent?preset=bowl&condition_number=20",["learning_rate"],["status = converged","learning_rate >= 0.9 * rate_limit"]]1',
  );
});

test("a file reads the same with a byte-order mark, in UTF-16, or with CRLF", async () => {
  const marked = `\ufeff${sample.replaceAll("\n", "\r\n")}`;
  const little = Buffer.from(marked, "utf16le");
  for (const bytes of [Buffer.from(marked), little, Buffer.from(little).swap16()]) {
    const file = new File([bytes], "a.md");
    assert.equal((await textOfFile(file)).text, sample);
    assert.ok(await looksLikeLesson(file));
  }
  assert.ok(!(await looksLikeLesson(new File(["# Data\n|x|y|\n|-|-|\n|1|2|\n"], "table.md"))));
});

test("a file that is too large, or in another encoding, is refused", async () => {
  await assert.rejects(textOfFile(new File([new Uint8Array(1_000_001)], "a.md")), /limit is 1 MB/);
  const latin = new File([Buffer.from("# A\n\n1 ± 2", "latin1")], "a.md");
  await assert.rejects(textOfFile(latin), /Line 3: This is not UTF-8/);
});

const start = "# T\n\n[a](#gradient-descent)\n\n";
const task = (...bullets) =>
  `${start}> **Task.** Go.\n${bullets.map((at) => `> - ${at}\n`).join("")}`;
const question = (...bullets) => task(...bullets).replace("Task", "Question");
const mistakes = [
  ["", /Line 1: A lesson begins with its title/],
  ["---\na: b\n---\n\nWords", /Line 5: A lesson begins/],
  ["\n<!-- converge-lab lesson 2 -->\n# T", /Line 2: .*format 2/],
  [`${start}Words\nand $\\nope{x}$`, /Line 6: A formula cannot be typeset/],
  [`${start}[r]: #pca\n[r]: #pca\n\n- a\n- [b](#pcb?x=1)`, /Line 9: There is no lab “pcb”/],
  [`${start}[b](#pca?preset=nope)`, /Line 5: .*nope/],
  [`${start}[b](#mcmc?temperature=-1)`, /Line 5: .*emperature/],
  [`${start}[b](#mcmc?heat=1)`, /Line 5: mcmc has no parameter “heat”/],
  ["# T\n> **Task.** Go.\n> - Check: step < 3", /Line 2: A task needs a link/],
  [task("Hint: none"), /Line 5: A task needs a bullet/],
  [task("Check: step < 3"), /Line 5: Say which settings/],
  [task("Vary: rate", "Check: step < 3"), /Line 6: .*no parameter “rate”/],
  [task("Vary while running: optimizer", "Check: step < 3"), /Line 6: .*during a run/],
  [task("Vary: nothing", "Chek: step < 3"), /Line 7: Each bullet/],
  [task("Check: it converges"), /Line 6: A check looks like/],
  [task("Check: status = done"), /Line 6: status is one of/],
  [task("Check: optimizer > adam"), /Line 6: .*only = or !=/],
  [task("Check: gap < 80%"), /Line 6: .*per cent/],
  [task("Check: gap < 1 ± 2"), /Line 6: A tolerance goes only/],
  [task("Check: `gap < 1` and `step < 9`"), /Line 6: Give each condition/],
  [question("Answer: many"), /Line 6: The answer must be a number/],
  [question("Answer: 1", "Answer: 2"), /Line 7: .*only one/],
  [question("[ ] a", "[ ] b"), /Line 5: A choice needs/],
  [`${start}> **Question.** A\n\n- Answer: 3`, /Line 7: This belongs in a quotation/],
  [`${start}> **Question.** A\n>\n> **Question.** B`, /Line 7: Leave an empty line/],
];
for (const [text, message] of mistakes) {
  test(`a mistake is named with its line: ${message.source}`, () => {
    assert.throws(() => read(text), { name: "InputError", message });
  });
}

test("the hosts from which a scene would fetch data are known beforehand", () => {
  const page = "https://course.example/labs/";
  const hosts = (query) => otherHosts(`#pca?${query}`, page);
  assert.deepEqual(hosts("data=a.csv&labels=inline:b.csv:AAAA"), []);
  assert.deepEqual(hosts("data=//a.example/x&labels=https%3A%2F%2Fb.example%2Fy"), [
    "a.example",
    "b.example",
  ]);
});

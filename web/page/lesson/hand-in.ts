import { type Child, element } from "../../dom.ts";
import { type Answer, type AnswerBook, isGiven, type KeptRun, outcomeOf } from "./answers.ts";
import { type Lesson, type Question, questionsOf } from "./lesson.ts";
import { renderPlain } from "./render.ts";

// The file that a student hands in: one page of HTML, with no script, that fetches nothing.

const head = `<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { max-width: 46em; margin: 2em auto; padding: 0 1em; font: 16px/1.5 system-ui, sans-serif }
section { margin: 1em 0; padding: 0 1em; border-left: 4px solid #999; break-inside: avoid }
.right { border-color: #00704f } .wrong { border-color: #b52d20 } .answered { border-color: #1565c0 }
blockquote { margin: 1em 0; padding: .5em 1em; background: #f4f5f7; white-space: pre-wrap }
blockquote, code { overflow-wrap: anywhere }
</style>`;

/** Such as "5 of 7 right or passed. 1 of 2 written answers given." */
function tally(lesson: Lesson, book: AnswerBook): string {
  const { answers } = book;
  const questions = lesson.steps.flatMap(questionsOf);
  const count = (written: boolean, wanted: string, words: string) => {
    const asked = questions.filter(({ kind }) => (kind === "text") === written);
    const done = asked.filter((question) => outcomeOf(question, answers[question.id]) === wanted);
    return asked.length > 0 ? `${done.length} of ${asked.length} ${words}.` : [];
  };
  return [
    count(false, "right", "right or passed"),
    count(true, "answered", "written answers given"),
  ]
    .flat()
    .join(" ");
}

function runOf({ link, readings, needsFile }: KeptRun, page: string): Child[] {
  return [
    element("blockquote", {}, readings.join("\n")),
    element(
      "p",
      {},
      element("a", { href: new URL(link, page).href }, "Open this run"),
      needsFile && `, after loading the student's file ${needsFile}`,
    ),
    element(
      "details",
      {},
      element("summary", {}, "For another copy of Converge Lab, add this to its address"),
      element("code", {}, link),
    ),
  ];
}

function given(question: Question | undefined, answer: Answer, page: string): Child[] {
  const { typed, chosen, run } = answer;
  if (run) return runOf(run, page);
  const options = question?.kind === "choice" ? question.options : [];
  const texts = chosen?.map((text) => {
    const label = options.find((option) => option.text === text)?.label;
    return label ? renderPlain(label) : text;
  });
  const unit = question?.kind === "number" && !typed?.includes(question.unit) ? question.unit : "";
  return (texts ?? [`${typed} ${unit}`.trim()]).map((text) => element("blockquote", {}, text));
}

function entry(question: Question, answer: Answer | undefined, page: string): HTMLElement {
  const outcome = outcomeOf(question, answer);
  const isTask = question.kind === "task";
  const verdicts = {
    unanswered: isTask ? "Not passed" : "Not answered",
    answered: "For the teacher to mark",
    right: isTask ? "Passed" : "Right",
    wrong: "Wrong",
  };
  const tries = question.kind !== "text" && answer?.tries && `. Times checked: ${answer.tries}`;
  return element(
    "section",
    { class: outcome },
    renderPlain(question.prompt),
    ...(answer && isGiven(answer) ? given(question, answer, page) : []),
    element("p", {}, element("strong", {}, verdicts[outcome]), tries || undefined),
  );
}

function earlierAnswers(lesson: Lesson, book: AnswerBook, page: string): Child[] {
  const asked = new Set(lesson.steps.flatMap(questionsOf).map(({ id }) => id));
  const entries = Object.entries(book.answers)
    .filter(([id, answer]) => !asked.has(id) && isGiven(answer))
    .map(([, answer]) =>
      element("section", {}, element("p", {}, answer.asked), ...given(undefined, answer, page)),
    );
  const heading = element("h2", {}, "Answers to questions that have since been changed");
  return entries.length > 0 ? [heading, ...entries] : [];
}

export function handIn(lesson: Lesson, book: AnswerBook, page: string): string {
  const { answers, student } = book;
  const saved = new Date().toLocaleString("en-GB", { dateStyle: "long", timeStyle: "long" });
  const steps = lesson.steps.flatMap((step) => {
    const entries = questionsOf(step).map((asked) => entry(asked, answers[asked.id], page));
    return entries.length > 0 ? [element("h2", {}, renderPlain(step.title)), ...entries] : [];
  });
  const title = element("title", {}, [lesson.title, student].filter(Boolean).join(": "));
  const content = element(
    "main",
    {},
    element("h1", {}, lesson.title),
    element("p", {}, element("strong", {}, student || "No name given"), `, ${saved}`),
    element("p", {}, tally(lesson, book)),
    ...steps,
    ...earlierAnswers(lesson, book, page),
  );
  return `<!doctype html>\n<html lang="en">\n${head}\n${title.outerHTML}\n${content.outerHTML}\n</html>\n`;
}

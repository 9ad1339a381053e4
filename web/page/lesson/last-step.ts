import { button, type Child, element } from "../../dom.ts";
import { download, offer } from "../hand-over.ts";
import type { Messages } from "../messages.ts";
import { type AnswerBook, outcomeOf } from "./answers.ts";
import { handIn } from "./hand-in.ts";
import { type Lesson, questionsOf } from "./lesson.ts";
import { plainText } from "./render.ts";

function fileName(lesson: Lesson, { student }: AnswerBook): string {
  const words = `${lesson.title} ${student || "answers"}`.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return `${words.join("-").slice(0, 120)}.html`;
}

/** The step after the teacher's last: what is still open, and the file to hand in. */
export function lastStep(
  lesson: Lesson,
  book: AnswerBook,
  { go, messages }: { go(step: number): void; messages: Messages },
): Child[] {
  const { answers } = book;
  const open = lesson.steps.flatMap((step, index) =>
    questionsOf(step).some((asked) => outcomeOf(asked, answers[asked.id]) === "unanswered")
      ? element(
          "li",
          {},
          button(plainText(step.title), () => go(index), "lesson-jump"),
        )
      : [],
  );
  const name = element("input", { type: "text", autocomplete: "name" });
  name.value = book.student;
  name.addEventListener("input", () => (book.student = name.value));
  const save = button("Save my answers", () =>
    download(fileName(lesson, book), handIn(lesson, book, location.href)),
  );
  const erase = async () => {
    book.clear();
    go(lesson.steps.length);
  };
  const clear = button("Erase my answers", () =>
    offer("Erase all your answers to this lesson?", clear, { Erase: erase }, messages),
  );
  return [
    element(
      "p",
      {},
      open.length > 0 ? "These steps are still open:" : "You have answered everything.",
    ),
    open.length > 0 && element("ul", {}, ...open),
    element("p", {}, "The file holds your answers, and a link to each run that passed."),
    element("label", { class: "lesson-name" }, "Your name", name),
    element("div", { class: "actions" }, save, clear),
  ];
}

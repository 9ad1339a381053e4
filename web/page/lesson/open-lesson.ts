import type { LessonText } from "./fetch-lesson.ts";

// Which lesson this tab has open. Without storage, a reload closes it.

const key = "converge-lab/open-lesson-1";

export interface OpenLesson {
  source: LessonText;
  step: number;
}

export function rememberOpenLesson(lesson: OpenLesson | undefined): void {
  try {
    sessionStorage.removeItem(key);
    if (lesson) sessionStorage.setItem(key, JSON.stringify(lesson));
  } catch {
    // The panel warns once there is an answer to lose.
  }
}

export function recallOpenLesson(): OpenLesson | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

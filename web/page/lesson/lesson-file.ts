import { linkedLab } from "../link.ts";

/** #lesson?name=pca opens a shipped lesson, and #lesson?url=… any other. */
export const lessonRoute = "lesson";
export const lessonIndex = "lessons/index.json";
export const lessonPath = (name: string) => `lessons/${name}.md`;

export interface ShippedLesson {
  name: string;
  title: string;
  summary: string;
}

export const isLessonLink = (hash: string) => linkedLab(hash) === lessonRoute;
export const isMarkdown = ({ name }: File) => /\.(md|markdown)$/i.test(name);

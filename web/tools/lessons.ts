import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Engine } from "../engine/engine.ts";
import { lessonIndex, lessonPath, type ShippedLesson } from "../page/lesson/lesson-file.ts";
import { readLesson } from "../page/lesson/read-lesson.ts";
import { root } from "./paths.ts";

/** Each lesson is named after its lab, and ships with it. A mistake in one fails the build. */
export function lessonFiles(engine: Engine): Map<string, string> {
  const engines = new Map(engine.labs.map(({ id }) => [id, engine]));
  const files = new Map<string, string>();
  const index: ShippedLesson[] = [];
  for (const name of engines.keys()) {
    const path = join(root, "web", lessonPath(name));
    if (!existsSync(path)) continue;
    const text = readFileSync(path, "utf8").replaceAll("\r\n", "\n");
    const { title, summary } = readLesson(engines, text);
    index.push({ name, title, summary });
    files.set(lessonPath(name), text);
  }
  return files.set(lessonIndex, JSON.stringify(index));
}

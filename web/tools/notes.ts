import { globSync, readFileSync } from "node:fs";
import { Marked } from "marked";
import markedKatex from "marked-katex-extension";
import { root } from "./paths.ts";

const markdown = new Marked(markedKatex({ throwOnError: true, nonStandard: true }));

/** A lab's notes as HTML, with the equations already typeset. */
export function notesOf(lab: string): string {
  const [path] = globSync(`${root}/src/labs/*/${lab}/notes.md`);
  if (!path) throw new Error(`The lab ${lab} has no notes.md.`);
  return markdown.parse(readFileSync(path, "utf8"), { async: false });
}

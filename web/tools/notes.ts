import { globSync, readFileSync } from "node:fs";
import { Marked } from "marked";
import markedKatex from "marked-katex-extension";
import { root } from "./paths.ts";

const markdown = new Marked(markedKatex({ throwOnError: true, nonStandard: true }));

export function notesPath(lab: string): string {
  const [path] = globSync(`${root}/src/labs/*/${lab}/notes.md`);
  if (!path) throw new Error(`The lab ${lab} has no notes.md.`);
  return path;
}

/**
 * A lab's notes as HTML, with the equations already typeset. A strict Content-Security-Policy
 * forbids style attributes, so the page applies these itself.
 */
export function notesOf(lab: string): string {
  const html = markdown.parse(readFileSync(notesPath(lab), "utf8"), { async: false });
  return html.replaceAll(' style="', ' data-style="');
}

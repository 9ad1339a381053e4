import { globSync, readFileSync } from "node:fs";
import { Marked } from "marked";
import markedKatex from "marked-katex-extension";
import type { LabInfo } from "../engine/types.ts";
import { folded } from "../page/lab-search.ts";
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

/** What the gallery searches last: the notes without equations or addresses, and the controls. */
export function proseOf({ id, params }: LabInfo): string {
  const notes = readFileSync(notesPath(id), "utf8").replace(/\$\$[^$]*\$\$|\]\([^)]*\)/g, " ");
  const controls = params.flatMap(({ label, options }) => [
    label,
    ...options.map(({ label }) => label),
  ]);
  return folded([notes, ...controls].join(" "));
}

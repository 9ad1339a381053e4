import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import type { LoadAsset } from "../../assets.ts";
import { checkFileSize } from "../../import/limits.ts";
import { InputError } from "../../input-error.ts";
import { download } from "../data/download.ts";
import { lessonIndex, lessonPath, type ShippedLesson } from "./lesson-file.ts";

const largestLesson = 1_000_000;

export interface LessonText {
  /** Of the file, for messages. */
  name: string;
  text: string;
  /** What its relative links start from, if it has an address. */
  base?: string;
}

export async function textOfFile(file: File): Promise<LessonText> {
  checkFileSize(file.name, file.size, largestLesson);
  const text = legacyHookDecode(new Uint8Array(await file.arrayBuffer())).replace(/\r\n?/g, "\n");
  const unreadable = text.indexOf("\ufffd");
  if (unreadable < 0) return { name: file.name, text };
  const line = text.slice(0, unreadable).split("\n").length;
  throw new InputError(`${file.name}. Line ${line}: This is not UTF-8. Save the file as UTF-8.`);
}

/** Any other Markdown file is taken for a table of data. */
export async function looksLikeLesson(file: File): Promise<boolean> {
  const start = legacyHookDecode(new Uint8Array(await file.slice(0, largestLesson).arrayBuffer()));
  return /<!--\s*converge-lab lesson|^>\s*(\*\*|__)(Task|Question)|^## |\]\(\S*#[a-z]/im.test(
    start,
  );
}

async function shipped(name: string, loadAsset: LoadAsset): Promise<LessonText> {
  const index: ShippedLesson[] = JSON.parse(new TextDecoder().decode(await loadAsset(lessonIndex)));
  const names = index.map((lesson) => lesson.name);
  if (!names.includes(name)) {
    throw new InputError(`There is no lesson “${name}”. The lessons are ${names.join(", ")}.`);
  }
  return textOfFile(new File([await loadAsset(lessonPath(name))], `${name}.md`));
}

async function hosted(address: string, page: string): Promise<LessonText> {
  const lesson = await textOfFile(await download(address, page, () => {}, largestLesson));
  if (/^\s*<(!doctype|html)/i.test(lesson.text)) {
    throw new InputError(`${address} is a web page. Link to the Markdown itself, the “raw” file.`);
  }
  return { ...lesson, base: new URL(address, page).href };
}

export function textOfLink(hash: string, page: string, loadAsset: LoadAsset): Promise<LessonText> {
  // All that follows "url=" is the address, so that one with a query can be pasted as it is.
  const [, key, value = ""] = /\?(name|url)=(.*)$/.exec(hash) ?? [];
  if (key === "name") return shipped(value, loadAsset);
  if (key === "url") {
    const escaped = /^https?%3A|^[^/?]*%2F/i.test(value);
    return hosted(escaped ? decodeURIComponent(value) : value, page);
  }
  throw new InputError("A link to a lesson looks like #lesson?name=pca or #lesson?url=ADDRESS.");
}

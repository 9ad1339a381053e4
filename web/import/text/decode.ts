import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { InputError } from "../../input-error.ts";
import type { Source } from "../source.ts";

// biome-ignore-start lint/suspicious/noControlCharactersInRegex: they are what is looked for
const controls = /[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]/g;
const invisibles = /\x1b\[[\d;]*m|[\u200b\u200e\u200f\ufeff]/g;
const binary = /[\x01-\x08\x0e-\x19\ufffd]|\x00+/g;
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: they are what is looked for

/** One pass over a large file shows that it has none of the above. */
const unusual = /[^ -~\n\t]/;

export function countLines(text: string, end = text.length): number {
  let lines = 1;
  for (let at = text.indexOf("\n"); at >= 0 && at < end; at = text.indexOf("\n", at + 1)) lines++;
  return lines;
}

function refuseBinary(text: string, name: string): void {
  const start = text.slice(0, 4096);
  const strange = start.match(binary) ?? [];
  if (strange.length <= Math.max(4, start.length / 5)) return;
  throw new InputError(
    `${name} is neither UTF-8 text nor a binary format that can be read here. If it is text, save it as UTF-8.`,
  );
}

/** The text of a file with \n for every line end, and without control characters or a code fence. */
export function decodeText(bytes: Uint8Array, { name, notices }: Source): string {
  let text = legacyHookDecode(bytes as Uint8Array<ArrayBuffer>);
  refuseBinary(text, name);
  if (text.includes("\r")) text = text.replace(/\r\r?\n|\r/g, "\n");
  if (unusual.test(text)) text = withoutOddCharacters(text, notices);
  return /^\s*```/.test(text) ? text.replace(/^```.*$/gm, "") : text;
}

function withoutOddCharacters(whole: string, notices: Source["notices"]): string {
  const text = whole.replace(invisibles, "");
  const invalid = text.indexOf("\ufffd");
  if (invalid >= 0) notices.add("invalid-text", () => `first on line ${countLines(text, invalid)}`);
  const control = text.search(controls);
  if (control < 0) return text;
  notices.add("control-characters", () => `first on line ${countLines(text, control)}`);
  // A space, so that the digits on either side do not join into another number.
  return text.replace(controls, " ");
}

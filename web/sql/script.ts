// A script as the student typed it, and as SQLite is given it.

const token =
  /--[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|'[^']*(?:''[^']*)*'?|"[^"]*(?:""[^"]*)*"?|`[^`]*`?|\[[^\]]*\]?|(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|[\p{L}\p{M}_][\p{L}\p{M}\d_$]*|->>?|[<>!=]=|<>|\|\||[\s\S]/giu;

/** Without comments and white space. */
export const tokensOf = (script: string): string[] =>
  (script.match(token) ?? []).filter((text) => !/^(?:--|\/\*|\s)/.test(text));

/** The name that a token stands for, if it can stand for one. */
export function nameOf(text: string): string | undefined {
  if (text.startsWith('"')) return text.slice(1, -1).replaceAll('""', '"');
  if (/^[`[]/.test(text)) return text.slice(1, -1);
  return /^[\p{L}_]/u.test(text) ? text : undefined;
}

// SQLite's 7 / 2 is 3, so a mean or a ratio of whole numbers would come out wrong, and plausibly.
// As * and / bind alike and from the left, 7 * 1.0 / 2 can stand wherever 7 / 2 can. The spelling
// is an unlikely one, so that it can be taken out of column names and messages again.
const exactDivision = "*1.0e00/";

/** With exact division, and plain spaces for the unbreakable ones that come with pasted text. */
export const prepared = (script: string) =>
  script.replace(token, (text) => {
    if (text === "/") return exactDivision;
    return /^[^\S\n]$|^\0$/.test(text) ? " " : text;
  });

export const asTyped = (text: string) => text.replaceAll(exactDivision, "/");

/** From a place in the prepared script to the same place in the typed one. */
export function typedOffset(script: string, offset: number): number {
  const before = prepared(script).slice(0, offset);
  return asTyped(before).length;
}

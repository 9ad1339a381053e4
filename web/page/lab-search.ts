import type { LabInfo, Preset } from "../engine/types.ts";

export type Searched = Pick<LabInfo, "id" | "title" | "summary"> & {
  part: string;
  presets: Preset[];
  /** Its notes and the words of its controls, folded. */
  prose?: string;
};

const spelled: Record<string, string> = {
  χ: " chi ",
  σ: " sigma ",
  λ: " lambda ",
  "²": " squared ",
};

/** Case, accents, apostrophes, hyphens and the choice of -ise or -ize do not count. */
export function folded(text: string): string {
  const letters = text
    .replace(/[χσλ²]/g, (sign) => spelled[sign] ?? sign)
    .normalize("NFKD")
    .replace(/\p{Mark}|['’]/gu, "");
  return letters
    .toLowerCase()
    .replace(/[^\p{Letter}\p{Number}]+/gu, " ")
    .replace(/([iy])z/g, "$1s")
    .replaceAll("our", "or")
    .replace(/\bchi ?2\b/g, "chi squared");
}

/** Each word of the query must begin a word, or a pair of words: "kmeans" finds "k-means". */
function holds(texts: string[], query: string): boolean {
  const words = folded(texts.join(" ")).split(" ");
  const pairs = words.map((word, index) => word + (words[index + 1] ?? ""));
  return folded(query)
    .split(" ")
    .every((wanted) => pairs.some((pair) => pair.startsWith(wanted)));
}

/**
 * Undefined if the lab does not match. Where only a scene of it does, that scene is given. Its prose
 * has too many words to take them in any order, and must hold the query as a phrase.
 */
export function search(
  lab: Searched,
  query: string,
): { preset?: Preset; inProse?: true } | undefined {
  const own = [lab.id, lab.title, lab.summary, lab.part];
  if (holds(own, query)) return {};
  const preset =
    lab.presets.find(({ id, title }) => holds([...own, id, title], query)) ??
    lab.presets.find(({ title, description }) => holds([...own, title, description], query));
  if (preset) return { preset };
  return ` ${lab.prose ?? ""}`.includes(` ${folded(query).trim()}`) ? { inProse: true } : undefined;
}

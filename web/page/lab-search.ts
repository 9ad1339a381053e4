import type { LabInfo, Preset } from "../engine/types.ts";

export type Searched = Pick<LabInfo, "id" | "title" | "summary"> & {
  part: string;
  presets: Preset[];
};

/** Case, accents, apostrophes, hyphens and the choice of -ise or -ize do not count. */
function folded(text: string): string {
  const letters = text.normalize("NFKD").replace(/\p{Mark}|['’]/gu, "");
  return letters
    .toLowerCase()
    .replace(/[^\p{Letter}\p{Number}]+/gu, " ")
    .replace(/([iy])z/g, "$1s")
    .replaceAll("our", "or");
}

/** Each word of the query must begin a word, or a pair of words: "kmeans" finds "k-means". */
function holds(texts: string[], query: string): boolean {
  const words = folded(texts.join(" ")).split(" ");
  const pairs = words.map((word, index) => word + (words[index + 1] ?? ""));
  return folded(query)
    .split(" ")
    .every((wanted) => pairs.some((pair) => pair.startsWith(wanted)));
}

/** Undefined if the lab does not match. Where only a scene of it does, that scene is given. */
export function search(lab: Searched, query: string): { preset?: Preset } | undefined {
  const own = [lab.id, lab.title, lab.summary, lab.part];
  if (holds(own, query)) return {};
  const preset =
    lab.presets.find(({ title }) => holds([...own, title], query)) ??
    lab.presets.find(({ title, description }) => holds([...own, title, description], query));
  return preset && { preset };
}

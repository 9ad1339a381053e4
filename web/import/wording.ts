import { formatCount } from "../format.ts";

export const counted = (count: number, noun: string) =>
  `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;

export function quoted(text: string): string {
  const longest = 40;
  return `“${text.length > longest ? `${text.slice(0, longest).toWellFormed()}…` : text}”`;
}

export function formatList(items: string[], total = items.length): string {
  const shown = items.slice(0, 8);
  const more = total - shown.length;
  return `${shown.join(", ")}${more > 0 ? ` and ${formatCount(more)} more` : ""}`;
}

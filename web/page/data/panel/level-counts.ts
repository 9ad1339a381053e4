const mostBars = 20;

export interface TextSummary {
  /** Of the cells that are neither missing nor left out. */
  count: number;
  distinct: number;
  /** The counts of the commonest levels, in falling order. */
  bins: number[];
  /** The code of the commonest level, or −1. */
  commonest: number;
}

/** Excluded rows count from 1. */
export function countLevels(codes: Int32Array, levels: number, excluded: number[]): TextSummary {
  const counts = new Uint32Array(levels);
  const add = (code: number, change: number) => {
    if (code >= 0) counts[code] = (counts[code] ?? 0) + change;
  };
  for (const code of codes) add(code, 1);
  for (const row of new Set(excluded)) add(codes[row - 1] ?? -1, -1);
  const present = counts.filter((count) => count > 0).sort();
  return {
    count: present.reduce((sum, count) => sum + count, 0),
    distinct: present.length,
    bins: [...present.subarray(-mostBars)].reverse(),
    commonest: counts.indexOf(present.at(-1) ?? -1),
  };
}

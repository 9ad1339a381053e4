/** Seeded numbers in [0, 1), from the linear congruential generator of Numerical Recipes. */
export function seededRandom(seed) {
  let state = Math.imul(seed, 0x9e3779b9);
  const next = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state >>> 6;
  };
  return () => (next() + next() / 2 ** 26) / 2 ** 26;
}

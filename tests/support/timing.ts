/** The processor time of this thread, in seconds. Unlike the clock, it ignores other programs. */
export function threadSeconds() {
  const { user, system } = process.threadCpuUsage();
  return (user + system) / 1e6;
}

/**
 * The least processor time that each piece of work takes, and what it last gave, as
 * {seconds, result}. They take turns, so that a busy machine slows them alike, and each is
 * handed the result of the one before.
 */
export async function bestOf(rounds, works) {
  const best = works.map(() => ({ seconds: Infinity }));
  for (let round = 0; round < rounds; round++) {
    for (const [index, work] of works.entries()) {
      const before = threadSeconds();
      const result = await work(best[index - 1]?.result);
      best[index] = { result, seconds: Math.min(best[index].seconds, threadSeconds() - before) };
    }
  }
  return best;
}

export const bestSeconds = async (rounds, works) =>
  (await bestOf(rounds, works)).map(({ seconds }) => seconds);

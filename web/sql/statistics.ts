import type { Connection } from "./connection.ts";
import { isNumber, type Value } from "./table.ts";

// The aggregates of standard SQL that SQLite lacks.

/** Means and sums of products of deviations, updated by Welford's method. */
class Moments {
  n = 0;
  xx = 0;
  xy = 0;
  yy = 0;
  #meanX = 0;
  #meanY = 0;

  add(x: number, y: number): void {
    const [dx, dy] = [x - this.#meanX, y - this.#meanY];
    this.n++;
    this.#meanX += dx / this.n;
    this.#meanY += dy / this.n;
    this.xx += dx * (x - this.#meanX);
    this.xy += dx * (y - this.#meanY);
    this.yy += dy * (y - this.#meanY);
  }
}

const sample = ({ xy, n }: Moments) => xy / (n - 1);
const population = ({ xy, n }: Moments) => xy / n;

const aggregates: Record<string, [arity: number, result: (moments: Moments) => number]> = {
  var_samp: [1, sample],
  var_pop: [1, population],
  stddev_samp: [1, (moments) => Math.sqrt(sample(moments))],
  stddev_pop: [1, (moments) => Math.sqrt(population(moments))],
  covar_samp: [2, sample],
  covar_pop: [2, population],
  corr: [2, ({ xx, xy, yy }) => Math.max(-1, Math.min(xy / Math.sqrt(xx) / Math.sqrt(yy), 1))],
};

export function addStatistics({ database, sqlite: { capi } }: Connection): void {
  /** By the address that SQLite keeps for each group. */
  const groups = new Map<number, Moments>();
  for (const [name, [arity, result]] of Object.entries(aggregates)) {
    database.createFunction(name, {
      arity,
      xStep(context: number, ...values: unknown[]) {
        const [x = null, y = x] = values as Value[];
        if (x === null || y === null) return;
        if (!isNumber(x) || !isNumber(y)) throw new Error(`${name}() takes numbers, and met text`);
        const group = capi.sqlite3_aggregate_context(context, 1);
        const moments = groups.get(group) ?? new Moments();
        groups.set(group, moments);
        moments.add(Number(x), Number(y));
      },
      xFinal(context: number) {
        const group = capi.sqlite3_aggregate_context(context, 0);
        const moments = groups.get(group);
        groups.delete(group);
        const value = moments ? result(moments) : Number.NaN;
        return Number.isNaN(value) ? null : value;
      },
    });
  }
}

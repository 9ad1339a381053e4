import type { CorrelationMatrix, MainModule } from "#engine";
import type { NumberColumn } from "../data/dataset.ts";

export interface NumberSummary {
  /** Of the values that are neither missing nor left out. */
  count: number;
  mean: number;
  /** Divides by n − 1. */
  sd: number;
  min: number;
  max: number;
  bins: number[];
}

export interface Correlation {
  r: number;
  pairs: number;
}

/** Descriptions of columns, without a lab. Excluded rows count from 1; NaN means undefined. */
export class Statistics {
  readonly #module: MainModule;
  #matrix: CorrelationMatrix | undefined;

  constructor(module: MainModule) {
    this.#module = module;
  }

  summarise(values: NumberColumn["values"], excluded: number[] = []): NumberSummary {
    return this.#module.summarise(values, excluded);
  }

  /** With each column given since the last `forgetColumns`, and then with itself. */
  correlate(values: NumberColumn["values"], excluded: number[] = []): Correlation[] {
    this.#matrix ??= new this.#module.CorrelationMatrix();
    return this.#matrix.addColumn(values, excluded);
  }

  forgetColumns(): void {
    this.#matrix?.delete();
    this.#matrix = undefined;
  }
}

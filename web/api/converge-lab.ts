import { assetsBeside, type LoadAsset } from "../assets.ts";
import { isBundled } from "../data/bundled.ts";
import type { Dataset } from "../data/dataset.ts";
import { pack } from "../data/packed.ts";
import { Engine, type Table } from "../engine/engine.ts";
import type { RunResult } from "../engine/result.ts";
import { defaultSeed, type LabInfo, type Parameter, type Values } from "../engine/types.ts";
import { loadBundled } from "../import/load-bundled.ts";
import type { ReadOptions, SourceFile } from "../import/read.ts";
import { InputError } from "../input-error.ts";
import { databaseReader } from "../sql/database-reader.ts";
import { mostWorkers, sweepInPool } from "../sweep/pool.ts";
import { runToEnd } from "../sweep/run-to-end.ts";
import { type Runner, shareOut } from "../sweep/share-out.ts";
import { checkCount, jobCount, plannedSweep, type SweepPlan } from "../sweep/sweep.ts";
import { type Inspection, inspect } from "./inspect.ts";
import { type DataSource, dataNotices, type LabRun, startRun, unusedNotices } from "./lab-run.ts";
import { readDataset } from "./read.ts";
import { checkMetric, type SweepResult, sweepResult } from "./sweep-result.ts";
import { sweepWorkers } from "./sweep-workers.ts";

export type { Dataset, Notice } from "../data/dataset.ts";
export type { Status, Value, Values } from "../engine/types.ts";
export { AmbiguousFileError, largestFile, readPasted } from "../import/read.ts";
export { readDatasets } from "./read.ts";
export {
  type ConvertOptions,
  convert,
  type QueryOptions,
  queryDataset,
  type TableFile,
} from "./sql.ts";
export type { Inspection, LabRun, ReadOptions, RunResult, SourceFile };
export { InputError, readDataset };

export interface LabListing extends Omit<LabInfo, "params"> {
  params: (Parameter & { choices: string[] | null })[];
}

export interface RunOptions {
  preset?: string;
  /** From `readDataset`. */
  data?: Dataset;
  params?: Values;
  seed?: number;
  /** Without it, a run goes to its own end. */
  steps?: number;
}

export interface SweepOptions
  extends Omit<RunOptions, "steps">,
    Pick<SweepPlan, "parameter" | "from" | "to">,
    Partial<Pick<SweepPlan, "points" | "repeats" | "log">> {
  /** Without it, every metric is given. */
  metric?: string;
  onProgress?: (done: number, total: number) => void;
  /** Once it fires, the sweep ends with the results so far. */
  signal?: AbortSignal;
  /** How many threads share the runs. With 1, the default, they stay on the calling thread. */
  workers?: number;
}

export type { SweepResult };

export interface ConvergeLab {
  list(): LabListing[];
  inspect(
    file: SourceFile | Dataset,
    options?: ReadOptions & { values?: boolean },
  ): Promise<Inspection>;
  run(lab: string, options?: RunOptions): Promise<RunResult>;
  sweep(lab: string, options: SweepOptions): Promise<SweepResult>;
  /** A run at step 0, to be stepped and changed. */
  start(lab: string, options?: Omit<RunOptions, "steps">): Promise<LabRun>;
}

/** Loads the engine from the folder that holds this module, unless told how to get its files. */
export async function openLab(
  loadAsset: LoadAsset = assetsBeside(import.meta.url),
): Promise<ConvergeLab> {
  const compiled = await WebAssembly.compile(await loadAsset("engine.wasm"));
  const engine = await Engine.create(compiled);
  const bundledTables = new Map<string, Table>();

  function dataSource(own: Dataset | undefined): DataSource {
    const ownTable = own && engine.makeTable(own);
    return {
      ownNotices: own?.notices,
      dispose: () => ownTable?.delete(),
      async table(id) {
        if (id === undefined) return undefined;
        if (!isBundled(id)) return ownTable;
        const table = bundledTables.get(id) ?? engine.makeTable(await loadBundled(id, loadAsset));
        bundledTables.set(id, table);
        return table;
      },
    };
  }

  async function datasetFor(id: string | undefined, own: Dataset | undefined) {
    if (id === undefined) return undefined;
    return isBundled(id) ? loadBundled(id, loadAsset) : own;
  }

  function valuesFor(lab: string, { preset, data, params = {}, steps }: RunOptions): Values {
    const base = engine.presetValues(lab, preset);
    const values = engine.changedValues(lab, data ? engine.ownDataValues(lab, base) : base, params);
    const { lengthKey, params: declared } = engine.lab(lab);
    const longest = declared.find(({ key }) => key === lengthKey)?.max;
    if (!longest || lengthKey in params || !steps || steps <= Number(values[lengthKey])) {
      return values;
    }
    return engine.changedValues(lab, values, { [lengthKey]: Math.min(Math.ceil(steps), longest) });
  }

  async function start(lab: string, options: RunOptions = {}): Promise<LabRun> {
    const scene = { lab, values: valuesFor(lab, options), seed: options.seed ?? defaultSeed };
    const data = dataSource(options.data);
    try {
      return await startRun(engine, scene, data, options.params ?? {});
    } catch (error) {
      data.dispose();
      throw error;
    }
  }

  async function sweep(lab: string, options: SweepOptions): Promise<SweepResult> {
    const { parameter, from, to, points = 11, repeats = 3, log = false, metric } = options;
    const scene = { lab, values: valuesFor(lab, options), seed: options.seed ?? defaultSeed };
    const plan = { parameter, from, to, points, repeats, log };
    const planned = plannedSweep(engine.lab(lab), scene, plan);
    if (!engine.shownKeys(lab, scene.values).includes(parameter)) {
      throw new InputError(`${parameter} has no effect with these settings.`);
    }
    const { workers = 1, signal = new AbortController().signal } = options;
    checkCount("The number of workers", workers, 1, mostWorkers);
    const needed = engine.neededData(lab, scene.values);
    const onRun = () => {
      checkMetric(planned, metric);
      options.onProgress?.(planned.runs.length, jobCount(planned));
    };
    onRun();
    if (workers > 1) {
      const dataset = await datasetFor(needed, options.data);
      const setup = { engine: compiled, dataset: dataset && pack(dataset), assets: new Map() };
      const start = sweepWorkers(new URL("sweep-worker.js", import.meta.url));
      await sweepInPool(planned, { start, setup, size: workers }, onRun, signal);
    } else {
      const data = dataSource(options.data);
      const table = await data.table(needed);
      const run: Runner = (next) => {
        const ending = runToEnd(engine, next, table);
        // The wait lets the host answer events, the signal's among them.
        return new Promise((resolve) => setTimeout(resolve, 0, ending));
      };
      await shareOut(planned, [run], onRun, signal).finally(data.dispose);
    }
    return sweepResult(planned, metric, [
      ...dataNotices(options.data?.notices, needed),
      ...unusedNotices(engine, scene, options.params ?? {}),
    ]);
  }

  return {
    start,
    sweep,
    list: () =>
      structuredClone(engine.labs).map((lab) => ({
        ...lab,
        params: lab.params.map((parameter) => ({
          ...parameter,
          choices: parameter.options.length > 0 ? parameter.options.map(({ id }) => id) : null,
        })),
      })),
    async inspect(file, { values = false, ...options } = {}) {
      const reading = { readDatabase: databaseReader(loadAsset), ...options };
      const dataset = "bytes" in file ? await readDataset(file, reading) : file;
      return inspect(dataset, engine.statistics, values);
    },
    async run(lab, options = {}) {
      const run = await start(lab, options);
      try {
        run.step(options.steps ?? Infinity);
        return run.result();
      } finally {
        run.dispose();
      }
    },
  };
}

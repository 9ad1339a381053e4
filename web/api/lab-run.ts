import type { Notice } from "../data/dataset.ts";
import type { Engine, Table } from "../engine/engine.ts";
import type { EngineRun } from "../engine/engine-run.ts";
import { type RunResult, resultOf } from "../engine/result.ts";
import { ownData, type Scene, type Status, type Values } from "../engine/types.ts";
import { InputError } from "../input-error.ts";

export interface DataSource {
  table(id: string | undefined): Promise<Table | undefined>;
  /** What the reader said of the student's data; absent if there is none. */
  ownNotices: Notice[] | undefined;
  dispose(): void;
}

export function dataNotices(
  ownNotices: Notice[] | undefined,
  needed: string | undefined,
): Notice[] {
  if (!ownNotices) return [];
  if (needed === ownData) return ownNotices;
  return [{ code: "data-unused", message: "With these settings the lab does not use your data." }];
}

/** A run that a program steps and changes. */
export interface LabRun {
  readonly status: Status;
  /** Takes up to so many steps, fewer if the run ends, and returns how many it took. */
  step(count?: number): number;
  /** A live parameter lets the run go on; others start it again. A bad change changes nothing. */
  set(changes: Values): Promise<void>;
  result(): RunResult;
  /** Frees the run's memory. */
  dispose(): void;
}

/** Of the settings that were given, those that others make pointless. */
export function unusedNotices(engine: Engine, { lab, values }: Scene, given: Values): Notice[] {
  const shown = engine.shownKeys(lab, values);
  const unused = engine
    .lab(lab)
    .params.filter(({ key }) => key in given && !shown.includes(key))
    .filter(({ key, default: initial }) => String(values[key]) !== String(initial))
    .map(({ key }) => key);
  const message = `With the other settings as they are, there is no use for ${unused.join(", ")}.`;
  return unused.length > 0 ? [{ code: "settings-unused", message }] : [];
}

export async function startRun(
  engine: Engine,
  first: Scene,
  data: DataSource,
  params: Values,
): Promise<LabRun> {
  const needed = ({ lab, values }: Scene) => engine.neededData(lab, values);
  const start = async (next: Scene) => {
    const started = engine.start(next, await data.table(needed(next)));
    try {
      started.advance(0);
      return started;
    } catch (error) {
      started.dispose();
      throw error;
    }
  };
  let scene = first;
  let given = params;
  let run: EngineRun = await start(scene);

  return {
    get status() {
      return run.status;
    },
    step(count = 1) {
      if (!(count >= 0) || Math.floor(count) !== count) {
        throw new InputError("The number of steps must be a whole number, 0 or more.");
      }
      return run.advance(count);
    },
    async set(changes) {
      const next = { ...scene, values: engine.changedValues(scene.lab, scene.values, changes) };
      const restarts = engine
        .lab(scene.lab)
        .params.filter(({ effect }) => effect === "restart")
        .some(({ key }) => JSON.stringify(next.values[key]) !== JSON.stringify(scene.values[key]));
      if (restarts) {
        const started = await start(next);
        run.dispose();
        run = started;
      } else {
        run.change(next.values);
        run.advance(0);
      }
      scene = next;
      given = { ...given, ...changes };
    },
    result() {
      const { step, status } = run;
      const whole = { step, status, report: run.report(), tables: run.tables() };
      return resultOf(scene, whole, [
        ...dataNotices(data.ownNotices, needed(scene)),
        ...unusedNotices(engine, scene, given),
      ]);
    },
    dispose() {
      run.dispose();
      data.dispose();
    },
  };
}

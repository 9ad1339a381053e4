import type { Scene } from "../engine/types.ts";
import { type Ending, jobCount, type Sweep, sweepJob } from "./sweep.ts";

/** Takes one scene at a time to its end. */
export type Runner = (scene: Scene) => Promise<Ending>;

/**
 * Fills in a sweep, handing each job to whichever runner is free. Runs are entered in the order of
 * the jobs, so a sweep that is stopped does not favour the runs that end sooner.
 */
export async function shareOut(
  sweep: Sweep,
  runners: Runner[],
  onRun: () => void,
  signal: AbortSignal,
): Promise<void> {
  const early = new Map<number, Ending>();
  let nextJob = 0;

  function enterDueRuns(): void {
    for (let job = sweep.runs.length; early.has(job) && !signal.aborted; job++) {
      const { labels, ...outcome } = early.get(job) as Ending;
      const { point, scene } = sweepJob(sweep, job);
      early.delete(job);
      sweep.runs.push({ point, seed: scene.seed, ...outcome });
      for (const [key, label] of Object.entries(labels)) sweep.labels[key] ??= label;
      onRun();
    }
  }

  async function keepBusy(run: Runner): Promise<void> {
    while (nextJob < jobCount(sweep) && !signal.aborted) {
      const job = nextJob++;
      early.set(job, await run(sweepJob(sweep, job).scene));
      enterDueRuns();
    }
  }

  const stopped = new Promise((resolve) => signal.addEventListener("abort", resolve));
  await Promise.race([Promise.all(runners.map(keepBusy)), stopped]);
}

import assert from "node:assert/strict";
import { pack } from "../../web/data/packed.ts";
import { Player } from "../../web/worker/player.ts";
import { engine, tables } from "../support/bare-engine.ts";
import { readMnist } from "../support/mnist.ts";
import { threadSeconds } from "../support/timing.ts";

const target = 10;

/** The page's worker, played flat out until the run ends. Gives the times of its pictures. */
async function pictureTimes(player, snapshots) {
  const start = threadSeconds();
  const times = { sketches: [], end: undefined };
  player.enqueue(2, { type: "open", lab: "pca", params: {}, seed: 1, ownData: "always" });
  player.enqueue(3, { type: "clock", playing: true, speed: Infinity });
  let last = null;
  while (times.end === undefined) {
    player.want();
    await player.work();
    for (const { sketch, run, problem } of snapshots.splice(0)) {
      assert.equal(problem, undefined);
      if (sketch && sketch !== last) times.sketches.push(threadSeconds() - start);
      if (run?.status === "converged") times.end = threadSeconds() - start;
      last = sketch;
    }
  }
  return times;
}

export default async function () {
  const snapshots = [];
  const player = new Player(engine, tables, ({ snapshot }) => snapshots.push(snapshot));
  player.enqueue(1, { type: "data", dataset: pack(await readMnist(60_000)) });
  await player.work();
  const { sketches, end } = await pictureTimes(player, snapshots);
  console.log("PCA of MNIST, 60000×784, in an engine that has run nothing yet");
  console.log(`  Pictures after ${sketches.map((time) => time.toFixed(3)).join(", ")} s`);
  console.log(`  Converged after ${end.toFixed(3)} s`);
  return { name: "first-picture", ratio: end / sketches[0], target };
}

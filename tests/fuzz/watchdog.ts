import { writeSync } from "node:fs";
import { parentPort } from "node:worker_threads";

// Hears of each case as it starts. A thread that hangs cannot say which input did it, but this can.

const patienceSeconds = 120;
let timer: NodeJS.Timeout | undefined;

parentPort.on("message", (running) => {
  clearTimeout(timer);
  if (running === undefined) return;
  timer = setTimeout(() => {
    writeSync(2, `No answer in ${patienceSeconds} s from ${running}\n`);
    process.kill(process.pid);
  }, 1000 * patienceSeconds);
});

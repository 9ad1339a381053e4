import { chromium } from "@playwright/test";
import { dist, launchOptions, serveSite } from "../support/browser.ts";
import { Monkey, smallWindow } from "./monkey/monkey.ts";

// monkey.ts [ACTIONS] [SEED] [SITE_FOLDER]: works the page at random, and prints each distinct fault.

const [actions = 10_000, seed = 1, folder = dist] = process.argv.slice(2);
const { url, close } = await serveSite({ folder });
const browser = await chromium.launch(launchOptions);
const context = await browser.newContext({ ...smallWindow, serviceWorkers: "block" });
const monkey = new Monkey(context, url, Number(seed));
monkey.onFault = (fault) => console.log(`\n${fault}\n`);
const progress = setInterval(() => console.log(`${monkey.count} actions`), 60_000);

await monkey.run(Number(actions));

clearInterval(progress);
await browser.close();
close();
const { count, visited, tally, figuresRead, faults } = monkey;
console.log([...tally].map(([name, times]) => `${name} ${times}`).join(", "));
console.log(
  `Seed ${seed}: ${count} actions in ${visited.size} labs, ${figuresRead} figures read, ${faults.size} faults.`,
);
process.exitCode = faults.size > 0 ? 1 : 0;

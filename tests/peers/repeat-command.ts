import { readFileSync } from "node:fs";
import { registerHooks, stripTypeScriptTypes } from "node:module";
import { createInterface } from "node:readline";

// Runs the command line's main module for each list of arguments on standard input, and prints what
// a process would have given. The runs share one engine, which takes far longer to start than to
// solve a problem.

const main = new URL("../../web/cli/main.ts", import.meta.url);
const source = stripTypeScriptTypes(readFileSync(main, "utf8"));
const sharedEngine = new URL("shared-engine.ts", import.meta.url).href;

registerHooks({
  resolve: (name, context, next) =>
    next(/\/(api\/converge-lab|input-error)\.ts$/.test(name) ? sharedEngine : name, context),
  load: (url, context, next) =>
    url.startsWith(main.href)
      ? { format: "module", source, shortCircuit: true }
      : next(url, context),
});

let runs = 0;
for await (const line of createInterface({ input: process.stdin })) {
  const ending = { status: 0, output: "", message: "" };
  console.log = (text) => {
    ending.output += `${text}\n`;
  };
  console.error = (text) => {
    ending.message += `${text}\n`;
  };
  process.argv.splice(2, Infinity, ...JSON.parse(line));
  await import(`${main}?run=${++runs}`).catch((error) => {
    ending.message += error.stack ?? error;
    process.exitCode = 1;
  });
  ending.status = process.exitCode ?? 0;
  process.exitCode = 0;
  process.stdout.write(`${JSON.stringify(ending)}\n`);
}

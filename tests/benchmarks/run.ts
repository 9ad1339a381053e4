import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";

// Each other file here is one benchmark. It prints its figures and returns {name, ratio, target}.

const known = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith(".ts") && file !== "run.ts")
  .map((file) => file.slice(0, -3));
const wanted = process.argv.length > 2 ? process.argv.slice(2) : known;

if (wanted.some((name) => !known.includes(name))) {
  console.error(`The benchmarks are ${known.join(", ")}.`);
  process.exit(2);
}
if (wanted.length === 1) {
  const [name] = wanted;
  const { default: benchmark } = await import(`./${name}.ts`);
  const { ratio, target } = await benchmark();
  console.log(JSON.stringify({ name, ratio: Number(ratio.toPrecision(3)), target }));
} else {
  // What one leaves in the heap and the compiler would slow the next.
  for (const name of wanted) {
    execFileSync(process.execPath, [import.meta.filename, name], { stdio: "inherit" });
  }
}

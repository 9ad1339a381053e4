import { type ParseArgsOptionsConfig, parseArgs } from "node:util";
import { type ConvergeLab, openLab, readDataset } from "../api/converge-lab.ts";
import type { LabInfo, Values } from "../engine/types.ts";
import { findParameter, parseNumber, parseValue } from "../engine/value-text.ts";
import { InputError } from "../input-error.ts";
import { fileFlags, openFile, readOptions } from "./files.ts";

const usage = `Usage:
  converge-lab list
  converge-lab inspect FILE [--values]
  converge-lab run LAB [--preset ID] [--data FILE] [--labels FILE] [--set KEY=VALUE]…
                       [--seed N] [--steps N]
--separator, --decimal, --header-row, --date-order and --sheet settle an ambiguous file.`;

function parse<Flags extends ParseArgsOptionsConfig>(
  args: string[],
  options: Flags,
  operands: number,
) {
  try {
    const parsed = parseArgs({ args, options, allowPositionals: true });
    if (parsed.positionals.length === operands) {
      return { flags: parsed.values, operand: parsed.positionals[0] ?? "" };
    }
  } catch (error) {
    throw new InputError(`${(error as Error).message}\n${usage}`);
  }
  throw new InputError(usage);
}

function parseSettings(lab: LabInfo, settings: string[]): Values {
  return Object.fromEntries(
    settings.map((setting) => {
      const split = setting.indexOf("=");
      if (split < 0) throw new InputError(`--set takes KEY=VALUE, not “${setting}”.`);
      const key = setting.slice(0, split);
      return [key, parseValue(findParameter(lab, key), setting.slice(split + 1))];
    }),
  );
}

async function inspect(lab: ConvergeLab, args: string[]) {
  const { flags, operand } = parse(args, { ...fileFlags, values: { type: "boolean" } }, 1);
  const options = { ...(await readOptions(flags)), values: flags.values };
  return lab.inspect(await openFile(operand), options);
}

async function run(lab: ConvergeLab, args: string[]) {
  const text = { type: "string" } as const;
  const set = { type: "string", multiple: true } as const;
  const options = { ...fileFlags, preset: text, data: text, seed: text, steps: text, set };
  const { flags, operand } = parse(args, options, 1);
  if (flags.labels !== undefined && flags.data === undefined) {
    throw new InputError("--labels goes with --data.");
  }
  const info = lab.list().find(({ id }) => id === operand);
  return lab.run(operand, {
    preset: flags.preset,
    params: info && parseSettings(info, flags.set ?? []),
    seed: flags.seed === undefined ? undefined : parseNumber("--seed", flags.seed),
    steps: flags.steps === undefined ? undefined : parseNumber("--steps", flags.steps),
    data:
      flags.data === undefined
        ? undefined
        : await readDataset(await openFile(flags.data), await readOptions(flags)),
  });
}

async function execute([command, ...args]: string[]): Promise<unknown> {
  if (command === "inspect") return inspect(await openLab(), args);
  if (command === "run") return run(await openLab(), args);
  if (command !== "list") throw new InputError(usage);
  parse(args, {}, 0);
  return (await openLab()).list();
}

const args = process.argv.slice(2);
try {
  if (args.includes("--help") || args[0] === "help") console.error(usage);
  else console.log(JSON.stringify(await execute(args)));
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}

#!/usr/bin/env node
import { availableParallelism } from "node:os";
import { type ParseArgsOptionsConfig, parseArgs } from "node:util";
import { type ConvergeLab, openLab, type RunOptions } from "../api/converge-lab.ts";
import type { LabInfo, Values } from "../engine/types.ts";
import { findParameter, parseNumber, parseSeed, parseValue } from "../engine/value-text.ts";
import { InputError } from "../input-error.ts";
import { mostWorkers } from "../sweep/pool.ts";
import { convertFile } from "./convert.ts";
import { type FileFlags, fileFlags, openData } from "./files.ts";
import { serve } from "./serve.ts";

const usage = `Usage:
  converge-lab list
  converge-lab inspect FILE [--values]
  converge-lab run LAB [--preset ID] [--data FILE] [--labels FILE] [--set KEY=VALUE]…
                       [--seed N] [--steps N]
  converge-lab sweep LAB --parameter KEY --from A --to B [--points N] [--repeats N] [--log]
                         [--metric NAME] [--workers N], and the options of run but --steps
  converge-lab convert FILE --to NEW.csv|NEW.json|NEW.sqlite [--force]
  converge-lab serve [--port N]
--separator, --decimal, --header-row, --date-order, --clock and --sheet settle an ambiguous file.
--sheet also picks the table of an SQLite database.
--query SQL takes the query's result as the data. Each --with FILE adds a table for it.`;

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
  return lab.inspect(await openData(operand, flags), { values: flags.values });
}

const text = { type: "string" } as const;
const sceneFlags = {
  ...fileFlags,
  preset: text,
  data: text,
  seed: text,
  set: { type: "string", multiple: true },
} as const;

type SceneFlags = FileFlags & { preset?: string; data?: string; seed?: string; set?: string[] };

const numberOf = (flag: string, given: string | undefined) =>
  given === undefined ? undefined : parseNumber(`--${flag}`, given);

async function sceneOptions(lab: ConvergeLab, id: string, flags: SceneFlags): Promise<RunOptions> {
  for (const flag of ["labels", "query", "with"] as const) {
    if (flags[flag] !== undefined && flags.data === undefined) {
      throw new InputError(`--${flag} goes with --data.`);
    }
  }
  const info = lab.list().find((known) => known.id === id);
  return {
    preset: flags.preset,
    params: info && parseSettings(info, flags.set ?? []),
    seed: flags.seed === undefined ? undefined : parseSeed(flags.seed),
    data: flags.data === undefined ? undefined : await openData(flags.data, flags),
  };
}

async function run(lab: ConvergeLab, args: string[]) {
  const { flags, operand } = parse(args, { ...sceneFlags, steps: text }, 1);
  const steps = numberOf("steps", flags.steps);
  return lab.run(operand, { ...(await sceneOptions(lab, operand, flags)), steps });
}

async function sweep(lab: ConvergeLab, args: string[]) {
  const planFlags = { parameter: text, from: text, to: text, points: text, repeats: text };
  const workFlags = { metric: text, workers: text, log: { type: "boolean" } } as const;
  const options = { ...sceneFlags, ...planFlags, ...workFlags };
  const { flags, operand } = parse(args, options, 1);
  const { parameter, metric, log } = flags;
  const [from, to] = [numberOf("from", flags.from), numberOf("to", flags.to)];
  if (parameter === undefined || from === undefined || to === undefined) {
    throw new InputError(`A sweep needs --parameter, --from and --to.\n${usage}`);
  }
  const scene = await sceneOptions(lab, operand, flags);
  const cancel = new AbortController();
  process.once("SIGINT", () => cancel.abort());
  return lab.sweep(operand, {
    ...scene,
    ...{ parameter, from, to, metric, log },
    points: numberOf("points", flags.points),
    repeats: numberOf("repeats", flags.repeats),
    workers: numberOf("workers", flags.workers) ?? Math.min(availableParallelism(), mostWorkers),
    signal: cancel.signal,
    onProgress(done, total) {
      if (process.stderr.isTTY)
        process.stderr.write(`\r${done} of ${total} runs${done === total ? "\n" : ""}`);
    },
  });
}

function convert(args: string[]) {
  const { flags, operand } = parse(args, { ...fileFlags, to: text, force: { type: "boolean" } }, 1);
  if (flags.to === undefined) throw new InputError(`convert needs --to.\n${usage}`);
  return convertFile(operand, flags.to, flags);
}

async function execute([command, ...args]: string[]): Promise<unknown> {
  if (command === "inspect") return inspect(await openLab(), args);
  if (command === "run") return run(await openLab(), args);
  if (command === "sweep") return sweep(await openLab(), args);
  if (command === "convert") return convert(args);
  if (command === "serve")
    return serve(numberOf("port", parse(args, { port: text }, 0).flags.port));
  if (command !== "list") throw new InputError(usage);
  parse(args, {}, 0);
  return (await openLab()).list();
}

/** A message may quote a file, whose control characters a terminal would obey. */
const printable = (text: string) => text.replace(/(?!\n)\p{Control}/gu, " ");

const args = process.argv.slice(2);
try {
  if (args.includes("--help") || args[0] === "help") console.error(usage);
  else console.log(JSON.stringify(await execute(args)));
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  console.error(printable(error.message));
  process.exitCode = 2;
}

import {
  type Change,
  datasetKey,
  defaultSeed,
  type LabInfo,
  ownData,
  type Parameter,
  type Scene,
  type Value,
  type Values,
} from "../engine/types.ts";
import {
  findParameter,
  isList,
  parseItems,
  parseNumber,
  parseSeed,
  parseValue,
} from "../engine/value-text.ts";
import { InputError } from "../input-error.ts";
import { type DataSource, pairsOfSource, sourceKeys, sourceOfPairs } from "./data/source.ts";

// #LAB?key=value&…  Unlike in a form's query, "+" is a plus. See docs/keeping-work.md.

export const linkVersion = 1;

export interface Link {
  preset?: string;
  seed: number;
  params: Values;
  changes: Change[];
  step?: number;
  /** A link to a step opens paused, unless it says otherwise. */
  playing: boolean;
  /** What could not be used, or should be known. */
  messages: string[];
}

/** A "%" that a person typed, and that escapes nothing, is a percent sign. */
function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

export function linkedLab(hash: string): string {
  return decode(hash.replace(/^#/, "").split("?")[0] ?? "");
}

function pairsOf(hash: string): [key: string, escaped: string][] {
  const query = hash.includes("?") ? hash.slice(hash.indexOf("?") + 1) : "";
  return query
    .split("&")
    .filter((pair) => pair !== "")
    .map((pair) => {
      const [key = "", ...rest] = pair.split("=");
      return [decode(key), rest.join("=")];
    });
}

export function linkedData(hash: string): DataSource | undefined {
  return sourceOfPairs(new Map(pairsOf(hash).map(([key, escaped]) => [key, decode(escaped)])));
}

export function usesOwnData(hash: string): boolean {
  return new Map(pairsOf(hash)).get(datasetKey) === ownData;
}

/** Undefined where the link leaves it as it is. */
export function linkedPresenting(hash: string): boolean | undefined {
  const present = new Map(pairsOf(hash)).get("present");
  return present === undefined ? undefined : present === "true";
}

function parseStep(text: string): number {
  const step = parseNumber("A step", text);
  if (Number.isSafeInteger(step) && step >= 0) return step;
  throw new InputError(`A step must be a whole number, 0 or more, not “${text}”.`);
}

function readValue(parameter: Parameter, escaped: string): Value {
  return isList(parameter)
    ? parseItems(parameter, escaped === "" ? [] : escaped.split(",").map(decode))
    : parseValue(parameter, decode(escaped));
}

/** KEY@STEP=VALUE */
function readChange({ changes }: Link, lab: LabInfo, keyAtStep: string, escaped: string): void {
  const [key = "", stepText = ""] = keyAtStep.split("@");
  const parameter = findParameter(lab, key);
  if (parameter.effect !== "live") throw new InputError(`${key} cannot change during a run.`);
  const step = parseStep(stepText);
  const values = { [key]: readValue(parameter, escaped) };
  const same = changes.find((change) => change.step === step);
  if (same) Object.assign(same.values, values);
  else changes.push({ step, values });
}

function readPair(link: Link, lab: LabInfo, key: string, escaped: string): void {
  const text = decode(escaped);
  if (key === "preset") {
    link.preset = text;
  } else if (key === "seed") {
    link.seed = parseSeed(text);
  } else if (key === "v") {
    const [format, revision = lab.revision] = text.split(".").map(Number);
    if (format !== linkVersion) {
      link.messages.push("This link comes from a newer release, and may not open as it was meant.");
    } else if (revision !== lab.revision) {
      link.messages.push(
        "This lab has changed since the link was made. The settings are the same, but the run may differ.",
      );
    }
  } else if (key === "step") {
    link.step = parseStep(text);
  } else if (key.includes("@")) {
    readChange(link, lab, key, escaped);
  } else if (key !== "play" && key !== "present" && !sourceKeys.includes(key)) {
    link.params[key] = readValue(findParameter(lab, key), escaped);
  }
}

export function readLink(lab: LabInfo, hash: string): Link {
  const link: Link = { seed: defaultSeed, params: {}, changes: [], playing: true, messages: [] };
  for (const [key, escaped] of pairsOf(hash)) {
    try {
      readPair(link, lab, key, escaped);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      link.messages.push(`Part of the link was left out. ${error.message}`);
    }
  }
  link.changes.sort((a, b) => a.step - b.step);
  const play = new Map(pairsOf(hash)).get("play");
  link.playing = play === undefined ? link.step === undefined : play === "true";
  return link;
}

function escapeValue(value: Value): string {
  // Brackets and the like would end a link in Markdown or in a mail.
  const escapeItem = (item: string | number | boolean) =>
    encodeURIComponent(String(item).toWellFormed()).replace(
      /[()'!*]/g,
      (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`,
    );
  return Array.isArray(value) ? value.map(escapeItem).join(",") : escapeItem(value);
}

export interface LinkContent {
  scene: Scene;
  preset: string;
  /** The keys to write, if not all. */
  shown?: string[];
  step?: number;
  playing?: boolean;
  presenting?: boolean;
  source?: DataSource;
}

/** Spells out every value that matters, so that a later change of default cannot alter the link. */
export function writeLink(lab: LabInfo, content: LinkContent): string {
  const { scene, preset, shown, step, playing, presenting, source } = content;
  const { values, seed, changes = [] } = scene;
  // A change during the run may bring a parameter into play that is hidden at this step.
  const matters = (key: string) => !shown || changes.length > 0 || shown.includes(key);
  const pairs: [string, Value | undefined][] = [
    ["v", `${linkVersion}.${lab.revision}`],
    ["preset", preset],
    ...lab.params
      .filter(({ key }) => matters(key))
      .map(({ key }): [string, Value | undefined] => [key, values[key]]),
    ["seed", seed],
    ...changes.flatMap((change) =>
      Object.entries(change.values).map(([key, value]): [string, Value] => [
        `${key}@${change.step}`,
        value,
      ]),
    ),
    ["step", step],
    ["play", step !== undefined && playing ? true : undefined],
    ["present", presenting || undefined],
    ...pairsOfSource(source),
  ];
  const written = pairs.flatMap(([key, value]) =>
    value === undefined ? [] : `${key}=${escapeValue(value)}`,
  );
  return `#${lab.id}?${written.join("&")}`;
}

import { defaultSeed, type LabInfo, type Scene, type Value, type Values } from "../engine/types.ts";
import { findParameter, isList, parseItems, parseSeed, parseValue } from "../engine/value-text.ts";
import { InputError } from "../input-error.ts";
import { type DataSource, pairsOfSource, sourceKeys, sourceOfPairs } from "./data/source.ts";

// #LAB?key=value&…  Unlike in a form's query, "+" is a plus. See docs/links.md.

export const linkVersion = 1;

export interface Link {
  preset?: string;
  seed: number;
  params: Values;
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
  } else if (!sourceKeys.includes(key)) {
    const parameter = findParameter(lab, key);
    link.params[key] = isList(parameter)
      ? parseItems(parameter, escaped === "" ? [] : escaped.split(",").map(decode))
      : parseValue(parameter, text);
  }
}

export function readLink(lab: LabInfo, hash: string): Link {
  const link: Link = { seed: defaultSeed, params: {}, messages: [] };
  for (const [key, escaped] of pairsOf(hash)) {
    try {
      readPair(link, lab, key, escaped);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      link.messages.push(`Part of the link was left out. ${error.message}`);
    }
  }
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

/** Spells out every value that matters, so that a later change of default cannot alter the link. */
export function writeLink(
  lab: LabInfo,
  scene: Scene,
  shown: string[],
  preset: string,
  source?: DataSource,
): string {
  const pairs = lab.params
    .filter(({ key }) => shown.includes(key))
    .map(({ key }) => `${key}=${escapeValue(scene.values[key] ?? "")}`);
  for (const [key, text] of pairsOfSource(source)) pairs.push(`${key}=${escapeValue(text)}`);
  const version = `${linkVersion}.${lab.revision}`;
  return `#${lab.id}?${[`preset=${preset}`, ...pairs, `seed=${scene.seed}`, `v=${version}`].join("&")}`;
}

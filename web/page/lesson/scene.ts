import type { Engine } from "../../engine/engine.ts";
import { datasetKey, ownData } from "../../engine/types.ts";
import { InputError } from "../../input-error.ts";
import { resolveOpening } from "../../worker/opening.ts";
import { isInline } from "../data/inline.ts";
import { linkedData, linkedLab, readLink } from "../link.ts";
import type { LessonScene } from "./lesson.ts";

const leftOut = "Part of the link was left out. ";

/** The settings that a link opens with. What the page would leave out of it is a mistake here. */
export function readScene(engine: Engine, link: string): LessonScene {
  const lab = engine.lab(linkedLab(link));
  const read = readLink(lab, link);
  const source = linkedData(link);
  const onLinkedData = source !== undefined && (read.params[datasetKey] ?? ownData) === ownData;
  const opening = { ...read, lab: lab.id, ownParams: read.params };
  const { values, changes, messages } = resolveOpening(engine, opening, onLinkedData, true);
  const mistake = [...read.messages, ...messages].find((text) => text.startsWith(leftOut));
  if (mistake) throw new InputError(mistake.slice(leftOut.length));
  return {
    link,
    lab,
    engine,
    values: Object.assign(values, ...changes.map((at) => at.step === 0 && at.values)),
    source: onLinkedData ? source : undefined,
    changesDuringRun: changes.some(({ step }) => step > 0),
  };
}

/** The hosts, besides the page's own, from which a link would fetch data. */
export function otherHosts(link: string, page: string): string[] {
  const { files = [], labels } = linkedData(link) ?? {};
  const hosts = [...files, labels]
    .flatMap((origin) => origin?.url ?? [])
    .filter((url) => !isInline(url) && URL.canParse(url, page))
    .map((url) => new URL(url, page))
    .filter(({ origin }) => origin !== new URL(page).origin)
    .map(({ host }) => host);
  return [...new Set(hosts)];
}

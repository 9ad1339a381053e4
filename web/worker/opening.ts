import type { Engine } from "../engine/engine.ts";
import { type Change, datasetKey, ownData, type Values } from "../engine/types.ts";
import { InputError } from "../input-error.ts";
import type { Opening } from "./protocol.ts";

/** The values that a link asks for, as far as they can be had, and what was left out. */
export function resolveOpening(
  engine: Engine,
  { lab, preset, params, ownParams = {}, changes = [] }: Opening,
  withOwnData: boolean,
  hasOwnData: boolean,
): { values: Values; changes: Change[]; messages: string[] } {
  const messages: string[] = [];
  const attempt = (work: () => Values): Values | undefined => {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      messages.push(`Part of the link was left out. ${error.message}`);
      return undefined;
    }
  };

  const preferred = attempt(() => engine.presetValues(lab, preset)) ?? engine.presetValues(lab);
  const withUsable = (base: Values, changes: Values): Values => {
    const usable = Object.entries(changes).filter(([key, value]) =>
      attempt(() => engine.changedValues(lab, base, { [key]: value })),
    );
    return engine.changedValues(lab, base, Object.fromEntries(usable));
  };
  const asked = withUsable(preferred, params);
  const values = withOwnData ? withUsable(engine.ownDataValues(lab, asked), ownParams) : asked;
  const possible = changes.filter((change) =>
    attempt(() => engine.changedValues(lab, values, change.values)),
  );
  if (values[datasetKey] !== ownData || hasOwnData) return { values, changes: possible, messages };

  if (engine.neededData(lab, values) === ownData) {
    messages.push("This link was made with a file that is not loaded. Built-in data stands in.");
  }
  const standIn = { [datasetKey]: preferred[datasetKey] ?? "" };
  return { values: engine.changedValues(lab, values, standIn), changes: possible, messages };
}

import {
  datasetKey,
  excludeKey,
  type LabInfo,
  type Parameter,
  type Values,
} from "../../engine/types.ts";
import type { AskFormula } from "../../worker/formula-questions.ts";
import type { Snapshot } from "../../worker/protocol.ts";
import { namesIn, roleParameters } from "./choices.ts";

/** The lab on the page, as far as the data panel has to do with it. */
export interface OpenLab {
  lab: LabInfo;
  snapshot: Snapshot;
  /** With changes that are still on their way. */
  values(): Values;
  change(changes: Values): void;
  useOwnData(): void;
  askFormula: AskFormula;
}

export interface RoleUse {
  parameter: Parameter;
  names: string[];
  /** Whether the lab picked these by itself. */
  automatic: boolean;
}

/** The id of the data that the scene works on, if it works on any. */
export function datasetOf({ shown, scene }: Snapshot): string | undefined {
  return shown.includes(datasetKey) ? String(scene.values[datasetKey]) : undefined;
}

export function rolesOf({ lab, snapshot, values }: OpenLab): RoleUse[] {
  const present = values();
  return roleParameters(lab)
    .filter(({ key }) => snapshot.shown.includes(key))
    .map((parameter) => {
      const chosen = namesIn(present[parameter.key]);
      const hint = snapshot.run?.report.hints.find(({ key }) => key === parameter.key);
      const automatic = chosen.length === 0;
      return { parameter, automatic, names: automatic ? namesIn(hint?.chosen) : chosen };
    });
}

/** Counted from 1. Undefined if the lab cannot leave rows out. */
export function excludedIn({ snapshot, values }: OpenLab): number[] | undefined {
  return snapshot.shown.includes(excludeKey) ? (values()[excludeKey] as number[]) : undefined;
}

export function toggled(excluded: number[], row: number): number[] {
  return excluded.includes(row)
    ? excluded.filter((other) => other !== row)
    : [...excluded, row].sort((a, b) => a - b);
}

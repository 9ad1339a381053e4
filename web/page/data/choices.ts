import type { PackedDataset } from "../../data/packed.ts";
import type { Value, Values } from "../../engine/types.ts";
import {
  computedKey,
  excludeKey,
  filterKey,
  type LabInfo,
  type Parameter,
  type Role,
} from "../../engine/types.ts";

const formulaKeys = [computedKey, filterKey];

export const namesIn = (value: Value | undefined): string[] =>
  [value ?? []].flat().map(String).filter(Boolean);

export const roleValue = ({ type }: Parameter, names: string[]): Value =>
  type === "columns" ? names : (names.length === 1 && names[0]) || "";

export const roleParameters = (lab: LabInfo): Parameter[] =>
  lab.params.filter(({ role }) => role !== "none");

/** The roles, formulas and excluded rows that go with the student's data from lab to lab. */
export class Choices {
  /** Counted from 1. */
  excluded: number[] = [];
  readonly roles = new Map<Role, string[]>();
  formulas: Values = {};

  /** As values of this lab's parameters. */
  valuesFor(lab: LabInfo): Values {
    const values: Values = {};
    for (const parameter of roleParameters(lab)) {
      const names = this.roles.get(parameter.role);
      if (names) values[parameter.key] = roleValue(parameter, names);
    }
    if (lab.params.some(({ key }) => key === excludeKey)) values[excludeKey] = this.excluded;
    if (lab.params.some(({ key }) => key === filterKey)) Object.assign(values, this.formulas);
    return values;
  }

  /** A lab that takes one x leaves a choice of several alone, until the student chooses there. */
  remember(lab: LabInfo, values: Values, shown: string[]): void {
    const carried = this.valuesFor(lab);
    for (const { key, role } of roleParameters(lab)) {
      const names = namesIn(values[key]);
      const same = names.join("\n") === namesIn(carried[key]).join("\n");
      if (!same && shown.includes(key)) this.roles.set(role, names);
    }
    if (excludeKey in carried) this.excluded = values[excludeKey] as number[];
    const typed = Object.entries(values).filter(([key, text]) => formulaKeys.includes(key) && text);
    this.formulas = Object.fromEntries(typed);
  }

  /** Those that still mean the same once the data has been corrected. */
  afterCorrection({ columns }: PackedDataset, sameRows: boolean): Choices {
    const kept = new Choices();
    const known = new Set(columns.map(({ name }) => name));
    // A formula that no longer suits the data says so, and is easier to mend than to retype.
    kept.formulas = this.formulas;
    const computed = String(this.formulas[computedKey] ?? "");
    for (const [role, names] of this.roles) {
      if (names.every((name) => known.has(name) || computed.includes(name)))
        kept.roles.set(role, names);
    }
    if (sameRows) kept.excluded = this.excluded;
    return kept;
  }
}

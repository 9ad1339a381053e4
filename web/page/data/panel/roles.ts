import type { PackedColumn } from "../../../data/packed.ts";
import type { Role, Values } from "../../../engine/types.ts";
import { roleValue } from "../choices.ts";
import type { RoleUse } from "../lab-data.ts";

export const roleNames: Record<Role, string> = {
  none: "no role",
  features: "feature",
  x: "x",
  y: "y",
  error: "error bar",
  label: "label",
  source: "source",
  target: "target",
  weight: "weight",
};

const takesSeveral = ({ parameter }: RoleUse) => parameter.type === "columns";

export function suits({ parameter }: RoleUse, { type }: PackedColumn): boolean {
  return type !== "text" || !["features", "x", "error", "weight"].includes(parameter.role);
}

/** Whether the role can do without the column. An empty choice would only be filled in again. */
export function canRelease(use: RoleUse): boolean {
  return !use.automatic || use.names.length > 1;
}

/** The changes that give a column the role with this key, or none, and take it out of any other. */
export function assignRole(uses: RoleUse[], name: string, key: string): Values {
  const changes: Values = {};
  for (const use of uses) {
    const { parameter, names, automatic } = use;
    const others = names.filter((other) => other !== name);
    if (parameter.key === key) {
      // A single column that the lab guessed is being corrected, not added to.
      const adds = takesSeveral(use) && !(automatic && names.length === 1);
      changes[key] = roleValue(parameter, adds ? [...others, name] : [name]);
    } else if (names.includes(name) && (!automatic || key === "")) {
      // A lab that picks for itself keeps clear of a column that has another role.
      changes[parameter.key] = roleValue(parameter, others);
    }
  }
  return changes;
}

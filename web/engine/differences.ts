import { formatSetting } from "../format.ts";
import type { LabInfo, Parameter, Value, Values } from "./types.ts";

export interface Difference {
  name: string;
  was: string;
  now: string;
}

const mostListed = 2;

function textOf({ options }: Parameter, value: Value | undefined): string {
  const items = [value ?? []].flat().map((item) => {
    if (typeof item === "boolean") return item ? "on" : "off";
    if (typeof item === "number") return formatSetting(item);
    return options.find(({ id }) => id === item)?.label ?? item;
  });
  return items.join(", ") || "none";
}

/** Among the given keys, the settings that would make two runs differ. */
export function differencesOf(
  lab: LabInfo,
  was: Values,
  now: Values,
  keys: string[],
): Difference[] {
  return lab.params
    .filter(({ key, effect }) => effect !== "view" && keys.includes(key))
    .filter(({ key }) => JSON.stringify(now[key]) !== JSON.stringify(was[key]))
    .map((parameter) => ({
      name: parameter.symbol || parameter.label,
      was: textOf(parameter, was[parameter.key]),
      now: textOf(parameter, now[parameter.key]),
    }));
}

/** Short enough for a legend. */
export function briefly(differences: Difference[]): string {
  const cut = (text: string) => text.replace(/^(.{15}).{2,}$/su, "$1…");
  const listed = differences
    .slice(0, mostListed)
    .map(({ name, was, now }) => `${name} = ${cut(was)} (now ${cut(now)})`);
  return [...listed, ...(differences.length > mostListed ? ["…"] : [])].join(", ");
}

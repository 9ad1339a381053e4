/** SQLite takes no notice of case in names, but only from A to Z. */
export const folded = (name: string) => name.replace(/[A-Z]/g, (letter) => letter.toLowerCase());

export const quotedName = (name: string) => `"${name.replaceAll('"', '""')}"`;
export const quotedText = (text: string) => `'${text.replaceAll("'", "''")}'`;

export type KeywordTest = (word: string) => boolean;

/** As a student has to type it. */
export function typedName(name: string, isKeyword: KeywordTest): string {
  return /^[\p{L}_][\p{L}\d_]*$/u.test(name) && !isKeyword(name) ? name : quotedName(name);
}

/** The name itself, or else with the lowest number that makes it new. `taken` is folded, and grows. */
export function claimName(name: string, taken: Set<string>): string {
  let free = name;
  for (let number = 2; taken.has(folded(free)); number++) free = `${name}_${number}`;
  taken.add(folded(free));
  return free;
}

export const stemOf = (file: string) => file.replace(/(?:\.[a-z][a-z\d]{0,7})?(?:\.gz)?$/i, "");

/** A name that needs no quotes: “Week 3 (final)” becomes Week_3_final. */
export function plainName(text: string, isKeyword: KeywordTest): string {
  const words = text.normalize().match(/[\p{L}\d]+/gu) ?? ["data"];
  const name = words.join("_");
  return /^(?:\d|sqlite_)/i.test(name) || isKeyword(name) ? `data_${name}` : name;
}

/**
 * Names that SQLite can tell apart. A repeated name gets a number from its second use. Of T and t
 * neither keeps its name, since a query for the one would be given the other.
 */
export function distinctNames(names: string[]): string[] {
  const spellings = new Map<string, Set<string>>();
  for (const name of names) {
    spellings.set(folded(name), (spellings.get(folded(name)) ?? new Set<string>()).add(name));
  }
  const taken = new Set(spellings.keys());
  const uses = new Map<string, number>();
  return names.map((name) => {
    const use = (uses.get(folded(name)) ?? 0) + 1;
    uses.set(folded(name), use);
    const keeps = use === 1 && spellings.get(folded(name))?.size === 1;
    return keeps ? name : claimName(`${name}_${use}`, taken);
  });
}

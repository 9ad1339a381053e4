// What a teacher chooses for an embed. It travels in the query: index.html?embed&notes=true#LAB?…

export interface EmbedOptions {
  /** Keys of parameters. All, where absent. */
  controls?: string[];
  /** Ids of figures, in order. All, where absent. */
  figures?: string[];
  notes: boolean;
  tables: boolean;
  /** Scenes, the toolbar and the way to other labs. */
  navigation: boolean;
  /** The system's, where absent. */
  theme?: "light" | "dark";
  /** The one origin that may command the lab and hear its results. */
  origin?: string;
}

export const defaultOptions = { notes: false, tables: true, navigation: false };

/** Attributes of the element as well. No lab may use them. */
export const optionKeys = ["controls", "figures", ...Object.keys(defaultOptions), "theme"];

function originOf(text: string | null): string | undefined {
  if (text === "null") return text;
  const origin = text && URL.canParse(text) ? new URL(text).origin : "null";
  return origin === "null" ? undefined : origin;
}

export function readOptions(search: string): EmbedOptions | undefined {
  const query = new URLSearchParams(search);
  if (!query.has("embed")) return undefined;
  const list = (key: string) =>
    query.has(key) ? (query.get(key)?.match(/[^,\s]+/g) ?? []) : undefined;
  const flag = (key: keyof typeof defaultOptions) =>
    query.has(key) ? query.get(key) !== "false" : defaultOptions[key];
  const theme = query.get("theme");
  return {
    controls: list("controls"),
    figures: list("figures"),
    notes: flag("notes"),
    tables: flag("tables"),
    navigation: flag("navigation"),
    theme: theme === "light" || theme === "dark" ? theme : undefined,
    origin: originOf(query.get("origin")),
  };
}

/** Commas stay as they are, since they part the items of a list. */
export const escapeKeepingCommas = (text: string) =>
  encodeURIComponent(text.toWellFormed()).replaceAll("%2C", ",");

export function embedQuery(pairs: [key: string, text: string][]): string {
  return `?${["embed", ...pairs.map(([key, text]) => `${key}=${escapeKeepingCommas(text)}`)].join("&")}`;
}

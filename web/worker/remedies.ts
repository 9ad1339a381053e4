import type { Journal } from "./journal.ts";
import type { Command } from "./protocol.ts";

export interface Remedy {
  /** For a new worker. Without them, none is started. */
  commands?: Command[];
  withData?: boolean;
  message?: string;
}

/** Each failure in a row brings back less, and the last nothing, so that no failure repeats for ever. */
export function remedyFor(
  failures: number,
  reason: string,
  journal: Journal,
  hasData: boolean,
): Remedy {
  const cause = reason.replace(/\.$/, "");
  if (failures <= 1) {
    const message = `The engine was restarted (${cause}). Your data and settings are kept.`;
    return { commands: journal.everything(), message };
  }
  const problem = `The engine fails on this scene (${cause}). Change a setting, or choose another scene.`;
  const withoutPin = journal.withoutRun(problem, false);
  const remedies: (Remedy | false)[] = [
    { commands: journal.withoutRun(problem, true) },
    journal.hasPin && { commands: withoutPin, message: "The pinned run had to be let go." },
    hasData && {
      commands: withoutPin,
      withData: false,
      message: "The engine cannot take your data. Use fewer rows or columns.",
    },
  ];
  return (
    remedies.filter((remedy) => remedy !== false)[failures - 2] ?? {
      message: `The engine cannot be started (${cause}). Close other tabs, and reload: your work is kept.`,
    }
  );
}

import { Session } from "../../web/worker/session.ts";
import { engine, tables } from "../support/bare-engine.ts";
import { assertWorded } from "./fuzz.ts";

/** What the page would show of the session, which must read well whether it runs or is refused. */
export function look(session, given = "", pinned = undefined) {
  const snapshot = session.snapshot(true, pinned, undefined);
  if (snapshot.problem !== undefined) assertWorded(snapshot.problem, given);
  if (snapshot.run) {
    const { sentence, notices } = snapshot.run.report;
    for (const text of [sentence, ...notices.map(({ message }) => message)]) {
      assertWorded(text, given);
    }
  }
  return snapshot;
}

/** Opens a scene as the page's worker does, for the length of the work. */
export async function inSession({ lab, values, seed = 1, changes = [] }, work) {
  const session = new Session(engine, tables, { lab, values, seed }, values);
  try {
    await session.restart(seed, changes);
    await work(session);
  } finally {
    session.dispose();
  }
}

export const runBriefly = (scene, given) =>
  inSession(scene, (session) => {
    session.advance(2);
    look(session, given);
  });

/** Each parameter of these types that the built labs have, with each preset that shows it. */
export function settingsOfType(types) {
  return engine.labs.flatMap((lab) =>
    lab.presets.flatMap(({ id }) => {
      const shown = engine.shownKeys(lab.id, engine.presetValues(lab.id, id));
      return lab.params
        .filter(({ key, type }) => types.includes(type) && shown.includes(key))
        .map(({ key }) => ({ lab: lab.id, preset: id, key }));
    }),
  );
}

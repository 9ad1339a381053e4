import { judge } from "../../../web/page/lesson/judge.ts";
import { questionsOf } from "../../../web/page/lesson/lesson.ts";
import { readLesson } from "../../../web/page/lesson/read-lesson.ts";
import { Session } from "../../../web/worker/session.ts";
import { engine, tables } from "../../support/engine.ts";

const engines = new Map(engine.labs.map(({ id }) => [id, engine]));

export const read = (text) => readLesson(engines, text);
export const questions = (lesson) => lesson.steps.flatMap(questionsOf);

/** A task's scene, worked as the page's worker would work it. */
export async function attempt(task, settings = {}) {
  const { lab, values } = task.scene;
  const scene = { lab: lab.id, values: engine.changedValues(lab.id, values, settings), seed: 1 };
  const session = new Session(engine, tables, scene, values);
  await session.restart();
  session.advance(0);
  return {
    session,
    verdict(playing = true, judged = task) {
      const snapshot = session.snapshot(false, undefined);
      return judge(judged, { lab, preset: lab.presets[0].id, snapshot, playing });
    },
  };
}

export async function verdictAtEnd(task, settings = {}) {
  const { session, verdict } = await attempt(task, settings);
  session.advance(Infinity);
  const reached = verdict();
  session.dispose();
  return reached;
}

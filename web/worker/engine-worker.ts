import { loaderOf } from "../assets.ts";
import { Engine } from "../engine/engine.ts";
import { answerFormula, type FormulaQuestion } from "./formula-questions.ts";
import { Player } from "./player.ts";
import type { Reply, Request } from "./protocol.ts";
import { Tables } from "./tables.ts";

const send = (reply: Reply, transfer: Transferable[] = []) => postMessage(reply, { transfer });

const inbox: Request[] = [];
let player: Player | undefined;
let answer: ((question: FormulaQuestion) => Promise<unknown>) | undefined;
let scheduled = false;
let timer: ReturnType<typeof setTimeout> | undefined;

// A message to itself lets the page's messages in between slices, without a timer's delay.
const { port1: wakeUp, port2: alarm } = new MessageChannel();

function schedule(delay: number): void {
  clearTimeout(timer);
  if (scheduled || delay === Infinity) return;
  if (delay > 0) {
    timer = setTimeout(schedule, delay, 0);
    return;
  }
  scheduled = true;
  wakeUp.postMessage(undefined);
}

async function takeTurn(): Promise<number> {
  for (let request = inbox.shift(); request; request = inbox.shift()) {
    if (request.type === "start") {
      const engine = await Engine.create(request.engine);
      const tables = new Tables(engine, loaderOf(request.assets));
      player = new Player(engine, tables, send);
      answer = (question) => answerFormula(engine, tables, question);
    } else if (request.type === "formula") {
      request.port.postMessage(await answer?.(request.question));
    } else if (request.type === "command") {
      player?.enqueue(request.serial, request.command);
    } else if (request.type === "view" && player) {
      player.view = request.view;
    } else if (request.type === "want") {
      player?.want();
    }
  }
  return player?.work() ?? Infinity;
}

alarm.onmessage = async () => {
  try {
    const delay = await takeTurn();
    scheduled = false;
    schedule(inbox.length > 0 ? 0 : delay);
  } catch (error) {
    send({ type: "fault", text: error instanceof Error ? error.message : String(error) });
  }
};

self.onmessage = ({ data }: MessageEvent<Request>) => {
  if (data.type === "ping") return send({ type: "pong" });
  inbox.push(data);
  schedule(0);
};

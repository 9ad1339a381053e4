import type { LoadAsset } from "../../assets.ts";
import type { Stage } from "../../stage/stage.ts";
import type { EngineClient } from "../../worker/engine-client.ts";
import type { DataTools } from "../data/data-tools.ts";
import type { OwnData } from "../data/own-data.ts";
import type { Lessons } from "../lesson/lessons.ts";
import type { Messages } from "../messages.ts";
import type { WorkKeeper } from "../work/work-keeper.ts";

/** What lasts from one lab to the next. */
export interface Services {
  stage: Stage;
  engine: EngineClient;
  ownData: OwnData;
  dataTools: DataTools;
  keeper: WorkKeeper;
  messages: Messages;
  loadAsset: LoadAsset;
  lessons?: Lessons;
}

import type { Column } from "../data/dataset.ts";
import type { PackedDataset } from "../data/packed.ts";
import type { Report, ResultTable, Scene, Status, Values } from "../engine/types.ts";

export interface Opening {
  lab: string;
  preset?: string;
  /** Those that cannot be used are left out, with a message. */
  params: Values;
  seed: number;
  /** Whether to put the student's data in place of the preset's. */
  ownData?: "always" | "if-usable";
  /** Set once the student's data is in place, which resets columns and excluded rows. */
  ownParams?: Values;
}

export type Command =
  | ({ type: "open" } & Opening)
  | { type: "close" }
  | { type: "change"; changes: Values }
  | { type: "act"; name: string; args: number[] }
  | { type: "restart"; seed: number }
  | { type: "step" }
  /** In steps a second; the lab's own pace where absent. */
  | { type: "clock"; playing: boolean; speed?: number }
  | { type: "data"; dataset: PackedDataset | undefined };

export type Request =
  | { type: "start"; engine: WebAssembly.Module; assets: string }
  | { type: "command"; serial: number; command: Command }
  /** Asks for one snapshot, as soon as there is something new. */
  | { type: "want" }
  | { type: "ping" };

export interface Snapshot {
  /** Of the last command that it reflects. */
  serial: number;
  scene: Scene;
  /** The keys of the parameters that apply to these values. */
  shown: string[];
  /** Whether the scene is still the one that its preset describes. */
  nearPreset: boolean;
  columns: Pick<Column, "name" | "type">[];
  /** Why the lab cannot run with these settings and data. */
  problem?: string;
  /** The share of the work before step 0 that is done, while that goes on. */
  preparing?: number;
  run?: {
    step: number;
    status: Status;
    pace: number;
    report: Report;
    /** Absent if they were sent a moment ago. */
    tables?: ResultTable[];
    figures: Uint8Array<ArrayBuffer>;
  };
}

export type Reply =
  | { type: "snapshot"; snapshot: Snapshot }
  | { type: "message"; text: string }
  | { type: "fault"; text: string }
  | { type: "pong" };

import type { Assets } from "../assets.ts";
import type { Column } from "../data/dataset.ts";
import type { PackedDataset } from "../data/packed.ts";
import type { Difference } from "../engine/differences.ts";
import type { WholeRun } from "../engine/result.ts";
import type {
  Change,
  Metric,
  Report,
  ResultTable,
  Scene,
  Status,
  Values,
} from "../engine/types.ts";
import type { FormulaQuestion } from "./formula-questions.ts";

export interface Opening {
  lab: string;
  preset?: string;
  /** Those that cannot be used are left out, with a message. */
  params: Values;
  seed: number;
  /** Made during the run; the params are those that it starts with. */
  changes?: Change[];
  /** To go to at once. */
  step?: number;
  /** Whether to put the student's data in place of the preset's. */
  ownData?: "always" | "if-usable";
  /** Set once the student's data is in place, which resets columns and excluded rows. */
  ownParams?: Values;
  /** Why no run is to start until the student asks for one. */
  problem?: string;
}

export type Command =
  | ({ type: "open" } & Opening)
  | { type: "close" }
  | { type: "change"; changes: Values }
  /** Waits until the run is ready. One that `replaces` makes the one before it pointless. */
  | { type: "act"; name: string; args: number[]; replaces: boolean }
  | { type: "restart"; seed: number }
  | { type: "step" }
  | { type: "seek"; step: number }
  /** Waits until the run has come to the step that was asked for. */
  | { type: "pin" }
  | { type: "unpin" }
  /** Answered with the run and its whole tables. */
  | { type: "whole" }
  /** In steps a second; the lab's own pace where absent. */
  | { type: "clock"; playing: boolean; speed?: number }
  | { type: "data"; dataset: PackedDataset | undefined };

/** How much of the lab can be seen. */
export interface View {
  /** Out of sight, a run takes no steps of its own accord. */
  resting: boolean;
  /** The ids of those to show, if not all. */
  figures?: string[];
}

export type Request =
  | { type: "start"; engine: WebAssembly.Module; assets: Assets }
  | { type: "command"; serial: number; command: Command }
  /** Asks for one snapshot, as soon as there is something new. */
  | { type: "want" }
  | { type: "formula"; question: FormulaQuestion; port: MessagePort }
  | { type: "view"; view: View }
  | { type: "ping" };

export interface PinnedView {
  record: Scene;
  step: number;
  metrics: Metric[];
  differences: Difference[];
}

export interface Snapshot {
  /** Of the last command that it reflects. */
  serial: number;
  /** As it is at the present step. */
  scene: Scene;
  /** As it started, with the changes made during the run. */
  record: Scene;
  pinned?: PinnedView;
  /** The step that the run is on its way to. */
  seeking?: number;
  /** The keys of the parameters that apply to these values. */
  shown: string[];
  /** Whether the scene is still the one that its preset describes. */
  nearPreset: boolean;
  columns: Pick<Column, "name" | "type">[];
  /** Why the lab cannot run with these settings and data. */
  problem?: string;
  /** The share of the work before step 0 that is done, while that goes on. */
  preparing?: number;
  /** Figures to show meanwhile. */
  sketch?: Uint8Array<ArrayBuffer>;
  run?: {
    step: number;
    furthestStep: number;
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
  | { type: "whole"; run: WholeRun | undefined }
  | { type: "message"; text: string }
  | { type: "fault"; text: string }
  | { type: "pong" };

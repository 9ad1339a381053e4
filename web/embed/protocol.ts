import type { RunResult } from "../engine/result.ts";
import type { Values } from "../engine/types.ts";
import type { Corrections } from "../import/options.ts";

// The messages between a host page and an embed. See docs/embedding.md.

export const protocolVersion = 1;

export type FileContent = string | Blob | ArrayBuffer | Uint8Array<ArrayBuffer>;

export type Command =
  | { command: "set"; params: Values }
  | { command: "load"; name: string; content: FileContent; options?: Corrections }
  | { command: "open"; link: string }
  | { command: "restart"; seed?: number }
  | { command: "play" | "pause" | "step" | "result" };

export interface LabState extends Omit<RunResult, "tables"> {
  playing: boolean;
}

export type LabResult = LabState & RunResult;

export type EmbedEvent =
  { event: "ready" } | { event: "resize"; height: number } | { event: "result"; result: LabState };

export type Answer = { id: unknown; result: LabState } | { id: unknown; error: string };

type Stamped<Message> = Message & { convergeLab: typeof protocolVersion };

export function isStamped(data: unknown): boolean {
  return (data as Partial<Stamped<object>> | null)?.convergeLab === protocolVersion;
}

import { exceptions, simd } from "wasm-feature-detect";
import { loadAsset } from "../site.ts";
import { BorrowedScreen, OwnScreen } from "../stage/screen.ts";
import { Stage } from "../stage/stage.ts";

const browsers = "Chrome, Edge, Firefox and Safari have it, in versions from 2024 on";

/** If the browser lacks something that labs run on, the error says what. */
export async function checkWebAssembly(): Promise<void> {
  if (typeof WebAssembly === "object" && (await simd()) && (await exceptions())) return;
  throw new Error(
    `The labs need WebAssembly with SIMD, which this browser lacks or has turned off. ${browsers}.`,
  );
}

export function startStage(framed: boolean): Promise<Stage> {
  const screen = (framed ? BorrowedScreen : OwnScreen).create();
  if (screen) return Stage.create(screen, loadAsset);
  throw new Error(
    `The labs need WebGL 2, which this browser lacks or has turned off. ${browsers}; check that graphics acceleration is on.`,
  );
}

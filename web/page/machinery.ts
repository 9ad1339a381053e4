import { exceptions, simd } from "wasm-feature-detect";
import type { LoadAsset } from "../assets.ts";
import { Stage } from "../stage/stage.ts";
import { EngineClient } from "../worker/engine-client.ts";

const browsers = "Chrome, Edge, Firefox and Safari have it, in versions from 2024 on";

/** Loads what labs run on. If the browser lacks something, the error says what. */
export async function startMachinery(assets: string, loadAsset: LoadAsset) {
  if (typeof WebAssembly !== "object" || !(await simd()) || !(await exceptions())) {
    throw new Error(
      `The labs need WebAssembly with SIMD, which this browser lacks or has turned off. ${browsers}.`,
    );
  }
  const gl = document
    .createElement("canvas")
    .getContext("webgl2", { alpha: false, antialias: false, depth: false });
  if (!gl) {
    throw new Error(
      `The labs need WebGL 2, which this browser lacks or has turned off. ${browsers}; check that graphics acceleration is on.`,
    );
  }
  const [stage, engine] = await Promise.all([
    Stage.create(gl, loadAsset),
    loadAsset("engine.wasm")
      .then(WebAssembly.compile)
      .then((compiled) => new EngineClient(compiled, assets)),
  ]);
  return { stage, engine };
}

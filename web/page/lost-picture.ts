import type { Messages } from "./messages.ts";

/** Browsers mostly give a WebGL context back within a moment. */
const patienceMs = 2000;

/** Says so if the canvas inside the element loses its context and stays without one. */
export function reportLostPicture(stage: HTMLElement, messages: Messages): void {
  const report = () =>
    messages.show(
      "The browser has stopped drawing the figures. If they do not come back, reload: your work is kept.",
    );
  let timer: ReturnType<typeof setTimeout> | undefined;
  stage.addEventListener("webglcontextlost", () => (timer = setTimeout(report, patienceMs)), true);
  stage.addEventListener("webglcontextrestored", () => clearTimeout(timer), true);
}

import type { Ui } from "#ui";

/** In the order of KeyCommand::Kind in src/plot/key_cursor.h. */
const commands = ["show", "move", "next", "previous", "hold", "click", "remove", "leave"] as const;
type CursorCommand = (typeof commands)[number];

const arrows: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const zooms: Record<string, number> = { "+": 1.25, "=": 1.25, "-": 0.8 };
const jumps: Record<string, CursorCommand> = { n: "next", p: "previous" };
/** These are the page's until the cursor is shown. */
const withCursor: Record<string, CursorCommand> = {
  " ": "hold",
  Enter: "click",
  Delete: "remove",
  Backspace: "remove",
  Escape: "leave",
};
const pixels = { pan: 24, step: 10, fineStep: 1 };

/** The keys of one figure: they pan and zoom it, or work a cursor that does all a pointer does. */
export class FigureKeys {
  readonly #ui: Ui;
  readonly #figure: string;
  #hasCursor = false;

  constructor(ui: Ui, figure: string) {
    this.#ui = ui;
    this.#figure = figure;
    // An earlier figure of this name may have gone with its cursor still up.
    this.#send("leave");
  }

  /** Returns whether the key was the figure's. */
  press({ key, shiftKey, ctrlKey, metaKey, altKey, repeat }: KeyboardEvent): boolean {
    if (ctrlKey || metaKey || altKey) return false;
    const [arrow, zoom] = [arrows[key], zooms[key]];
    const jump = jumps[key.toLowerCase()];
    const once = this.#hasCursor ? withCursor[key] : key === "Enter" ? "show" : undefined;
    if (arrow) this.#point(arrow, shiftKey);
    else if (zoom) this.#ui.zoom(this.#figure, zoom, undefined);
    else if (key === "0") this.#ui.resetView(this.#figure);
    else if (jump) this.#send(jump);
    else if (!once) return false;
    else if (!repeat) this.#send(once);
    return true;
  }

  leave(): void {
    if (this.#hasCursor) this.#send("leave");
  }

  #point([x, y]: [number, number], finely: boolean): void {
    const step = finely ? pixels.fineStep : pixels.step;
    if (this.#hasCursor) this.#send("move", x * step, y * step);
    else this.#ui.pan(this.#figure, -x * pixels.pan, -y * pixels.pan);
  }

  #send(command: CursorCommand, x = 0, y = 0): void {
    this.#hasCursor = command !== "leave";
    this.#ui.moveCursor(this.#figure, commands.indexOf(command), x, y);
  }
}

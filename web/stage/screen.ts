export interface Painter {
  /** Whatever was made in an earlier context is gone. */
  adopt(context: WebGL2RenderingContext): void;
  paint(): void;
  /** Asks for another frame. */
  again(): void;
}

/** The canvas that the student sees, and the WebGL context behind it. */
export interface Screen {
  readonly canvas: HTMLCanvasElement;
  readonly largestSide: number;
  show(painter: Painter): void;
}

function newContext(): WebGL2RenderingContext | null {
  return document
    .createElement("canvas")
    .getContext("webgl2", { alpha: false, antialias: false, depth: false });
}

/** Draws straight to the page. */
export class OwnScreen implements Screen {
  readonly canvas: HTMLCanvasElement;
  readonly largestSide: number;
  readonly #context: WebGL2RenderingContext;
  #painter: Painter | undefined;

  static create(): Screen | null {
    const context = newContext();
    return context && new OwnScreen(context);
  }

  private constructor(context: WebGL2RenderingContext) {
    this.#context = context;
    this.canvas = context.canvas as HTMLCanvasElement;
    this.largestSide = context.getParameter(context.MAX_RENDERBUFFER_SIZE);
    this.canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    this.canvas.addEventListener("webglcontextrestored", () => {
      this.#painter?.again();
      this.#painter = undefined;
    });
  }

  show(painter: Painter): void {
    if (!this.#painter) painter.adopt(this.#context);
    this.#painter = painter;
    if (!this.#context.isContextLost()) painter.paint();
  }
}

const idleMs = 2000;
const retryMs = 400;
/** What every WebGL 2 device in use allows, and Chromium's least. */
const safeSide = 4096;

/**
 * For one of many labs on a page, where a browser allows some sixteen contexts. It holds one only
 * while it draws, and copies each picture to a plain canvas, which outlasts the context.
 */
export class BorrowedScreen implements Screen {
  readonly canvas = document.createElement("canvas");
  readonly largestSide: number;
  #context: WebGL2RenderingContext | null;
  #adopted: WebGL2RenderingContext | undefined;
  #borrowedAt = performance.now();
  #timer: ReturnType<typeof setTimeout> | undefined;

  static create(): Screen | null {
    const context = newContext();
    return context && new BorrowedScreen(context);
  }

  private constructor(context: WebGL2RenderingContext) {
    this.#context = context;
    this.largestSide = context.getParameter(context.MAX_RENDERBUFFER_SIZE) ?? safeSide;
  }

  show(painter: Painter): void {
    clearTimeout(this.#timer);
    const context = this.#liveContext();
    if (context && this.#copy(context, painter)) {
      const giveBack = () => context.getExtension("WEBGL_lose_context")?.loseContext();
      this.#timer = setTimeout(giveBack, idleMs);
    } else {
      this.#timer = setTimeout(painter.again, retryMs);
    }
  }

  /** Where more labs draw than there are contexts, the wait lets them take turns. */
  #liveContext(): WebGL2RenderingContext | null {
    if (this.#context?.isContextLost() === false) return this.#context;
    if (performance.now() < this.#borrowedAt + retryMs) return null;
    this.#borrowedAt = performance.now();
    this.#context = newContext();
    return this.#context;
  }

  #copy(context: WebGL2RenderingContext, painter: Painter): boolean {
    const { width, height } = this.canvas;
    const drawn = context.canvas;
    if (context !== this.#adopted) painter.adopt(context);
    this.#adopted = context;
    if (drawn.width !== width || drawn.height !== height) Object.assign(drawn, { width, height });
    painter.paint();
    if (context.isContextLost()) return false;
    // An opaque canvas would be black from a change of its size until a context is free.
    if (width * height > 0) this.canvas.getContext("2d")?.drawImage(drawn, 0, 0);
    return true;
  }
}

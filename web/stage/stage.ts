import createUi, { type MainModule, type Ui } from "#ui";
import type { LoadAsset } from "../assets.ts";
import { element, setText, whenChanged } from "../dom.ts";
import { instantiate } from "../instantiate.ts";
import { rasterizeText } from "./browser-text.ts";
import { type Control, type SliderControl, widgetOf } from "./controls.ts";
import { cancelPress, type StageInput } from "./figure-twins.ts";
import type { Painter, Screen } from "./screen.ts";
import { TwinLayer } from "./twin-layer.ts";
import { type FrameOutput, fontFiles, type Gesture, type TwinPlace, type Widget } from "./types.ts";

/** Emscripten's table of WebGL contexts. */
interface GlRegistry {
  registerContext(context: WebGL2RenderingContext, attributes: object): number;
  makeContextCurrent(handle: number): void;
  deleteContext(handle: number): void;
}

export interface Transport {
  playing: boolean;
  position: string;
  timeline: SliderControl;
  speed: SliderControl;
  seed: string;
  /** Those that the bar draws by id: play, step, reset, seed and reseed. */
  others: Control[];
}

export interface StageListener {
  /** The moment to hand the stage anything new. Returns whether there is anything to draw. */
  beforeFrame(): boolean;
  gesture(gesture: Gesture): void;
  exportFigure(id: string, beside: Element): void;
  tabulateFigure(figure: TwinPlace): void;
}

const fingers = matchMedia("(pointer: coarse)");

/** On a projector, the stage is laid out as for a small laptop, and then enlarged to fill it. */
function projectorScale(width: number): number {
  return width < 600 ? 1 : Math.max(Math.round((4 * width) / 1250) / 4, 1.25);
}

/** The canvas on which the UI module draws, with its twins. It draws only when asked to. */
export class Stage {
  readonly element = element("div", { class: "stage" });
  readonly slots = { status: element("div"), results: element("div") };
  readonly ui: Ui;
  listener: StageListener | undefined;
  dark = false;
  /** Whether single steps can be followed. */
  slow = false;
  /** How long frames have lately taken, rests aside. */
  frameMs = 0;
  /** Whether the page's height follows the stage's, which then must not follow the page's. */
  compact = false;
  readonly #screen: Screen;
  readonly #painter: Painter;
  readonly #twins: TwinLayer;
  readonly #speech = element("div", { class: "unseen", "aria-live": "polite" });
  readonly #setWidgets = whenChanged((widgets: Widget[]) => this.ui.setWidgets(widgets));
  #size = { width: 0, viewHeight: 0, statusHeight: 0, resultsHeight: 0 };
  #presenting = false;
  /** The window's pixels for each of the stage's. */
  #scale = 1;
  #height = 1;
  #lastFrame = 0;
  #frameAsked = false;

  static async create(screen: Screen, loadAsset: LoadAsset): Promise<Stage> {
    const [module, regular, semibold] = await Promise.all([
      loadAsset("ui.wasm")
        .then(WebAssembly.compile)
        .then((compiled) => instantiate(createUi, compiled)),
      loadAsset(fontFiles.regular),
      loadAsset(fontFiles.semibold),
    ]);
    return new Stage(screen, module, new module.Ui(regular, semibold, rasterizeText));
  }

  private constructor(screen: Screen, module: MainModule, ui: Ui) {
    this.ui = ui;
    this.#screen = screen;
    screen.canvas.setAttribute("aria-hidden", "true");
    const registry = (module as unknown as { GL: GlRegistry }).GL;
    let handle: number | undefined;
    this.#painter = {
      adopt(context) {
        ui.forgetGraphics();
        if (handle !== undefined) registry.deleteContext(handle);
        handle = registry.registerContext(context, { majorVersion: 2 });
        registry.makeContextCurrent(handle);
      },
      paint: () => ui.render(),
      again: () => this.redraw(),
    };

    const input: StageInput = {
      ui,
      placeOf: (event) => this.#placeOf(event),
      redraw: () => this.redraw(),
      exportFigure: (id, beside) => this.listener?.exportFigure(id, beside),
      tabulateFigure: (figure) => this.listener?.tabulateFigure(figure),
    };
    this.#twins = new TwinLayer(input, this.slots);
    this.element.append(screen.canvas, this.#twins.element, this.#speech);
    this.#followPointer();
    this.#followSize();
    this.#putBackOnLeaving();
  }

  /** Large type and thick lines. */
  get presenting(): boolean {
    return this.#presenting;
  }

  set presenting(on: boolean) {
    this.#presenting = on;
    this.#measure();
  }

  setControls(panel: Control[], transport: Transport): void {
    const { playing, position, timeline, speed, seed, others } = transport;
    this.#setWidgets(panel.map(widgetOf));
    this.ui.setTransport(playing, position, widgetOf(timeline), widgetOf(speed), seed);
    this.#twins.setControls([...panel, timeline, speed, ...others]);
    this.#twins.refresh((id) => id !== timeline.id);
  }

  /** The timeline's twin would move with every step, unseen, at the cost of a layout each time. */
  syncTimeline(): void {
    this.#twins.refresh((id) => id === "timeline");
  }

  /** Drops the figures and twins of one lab before another is shown. */
  clear(): void {
    this.ui.clearFigures();
    this.ui.setSweep(undefined);
    this.#twins.clear();
    this.ui.forgetTwins();
    this.#sizeCanvas(0, 0, 1);
  }

  /** The point that was last clicked goes where the next click does. */
  liftPoint(): void {
    this.ui.liftOffered();
    this.redraw();
  }

  redraw(): void {
    if (this.#frameAsked) return;
    this.#frameAsked = true;
    requestAnimationFrame((time) => this.#frame(time));
  }

  #frame(time: number): void {
    this.#frameAsked = false;
    if (this.#size.width === 0 || !this.listener?.beforeFrame()) return;
    const { width } = this.#size;
    const mostPixels = Math.min(this.#screen.largestSide, 8192) / Math.max(this.#height, width);
    const pixelRatio = Math.min(devicePixelRatio * this.#scale, Math.floor(mostPixels * 4) / 4);
    const output: FrameOutput = this.ui.frame({
      ...this.#size,
      ...(this.compact && { viewHeight: 0 }),
      leastFigureHeight: this.#leastFigureHeight,
      pixelRatio,
      elapsedSeconds: (time - this.#lastFrame) / 1000,
      dark: this.dark,
      slow: this.slow,
      touch: fingers.matches,
      presenting: this.#presenting,
    });
    this.frameMs = time - this.#lastFrame < 250 ? time - this.#lastFrame : this.frameMs / 2;
    this.#lastFrame = time;
    if (output.unsettled || output.height !== this.#height) this.redraw();
    this.#height = output.height;
    this.#sizeCanvas(width, output.height, pixelRatio);
    this.#screen.show(this.#painter);
    if (output.twins) this.#twins.place(output.twins);
    this.element.style.cursor = output.cursor;
    if (output.spoken) setText(this.#speech, output.spoken);
    for (const gesture of output.gestures) this.listener.gesture(this.#inWindowPixels(gesture));
  }

  /** A zoomed window, or a phone on its side, must still hold the main figure whole. */
  get #leastFigureHeight(): number {
    if (this.#presenting) return 340;
    return this.compact ? 440 : Math.min(Math.max(this.#size.viewHeight + 130, 300), 470);
  }

  #inWindowPixels(gesture: Gesture): Gesture {
    if (gesture.kind !== "row") return gesture;
    const [row = 0, x = 0, y = 0, movable = 0] = gesture.args;
    return { ...gesture, args: [row, x * this.#scale, y * this.#scale, movable] };
  }

  #sizeCanvas(width: number, height: number, pixelRatio: number): void {
    const { canvas } = this.#screen;
    const pixels = {
      width: Math.round(width * pixelRatio),
      height: Math.round(height * pixelRatio),
    };
    if (canvas.width === pixels.width && canvas.height === pixels.height) return;
    Object.assign(canvas, pixels);
    canvas.style.width = `${(this.#scale * pixels.width) / pixelRatio}px`;
    canvas.style.height = `${(this.#scale * pixels.height) / pixelRatio}px`;
    this.element.style.height = `${this.#scale * height}px`;
  }

  #placeOf({ clientX, clientY }: { clientX: number; clientY: number }): { x: number; y: number } {
    const { left, top } = this.element.getBoundingClientRect();
    return { x: (clientX - left) / this.#scale, y: (clientY - top) / this.#scale };
  }

  #followPointer(): void {
    const on = (
      type: "pointermove" | "pointerleave" | "pointercancel",
      work: (event: PointerEvent) => void,
    ) =>
      this.element.addEventListener(type, (event) => {
        if (event.isPrimary) work(event);
        this.redraw();
      });
    on("pointermove", (event) => {
      const { x, y } = this.#placeOf(event);
      this.ui.movePointer(x, y);
    });
    // After a tap, the values under the finger stay up.
    on("pointerleave", ({ pointerType }) => pointerType === "touch" || this.ui.losePointer());
    on("pointercancel", () => cancelPress(this.ui));
  }

  /** A lifted mark must not lie in wait for a click that is meant for something else. */
  #putBackOnLeaving(): void {
    const follow = ({ target, key }: Partial<KeyboardEvent>) => {
      const inFigure = (target as Element).matches?.("[data-twin=figure], [data-twin=handle]");
      if (inFigure && key !== "Escape") return;
      this.ui.putBack();
      this.redraw();
    };
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, follow, true);
  }

  #measure(): void {
    const { width: room, top } = this.element.getBoundingClientRect();
    this.#scale = this.#presenting ? projectorScale(room) : 1;
    this.element.style.setProperty("--scale", String(this.#scale));
    const width = Math.floor(room / this.#scale);
    // A phone's address bar and keyboard come and go, and the figures should not follow them.
    const steady = width === this.#size.width && fingers.matches;
    this.#size = {
      width,
      viewHeight: steady ? this.#size.viewHeight : (innerHeight - top - scrollY) / this.#scale,
      statusHeight: this.slots.status.offsetHeight,
      resultsHeight: this.slots.results.offsetHeight,
    };
    this.redraw();
  }

  #followSize(): void {
    const measure = () => this.#measure();
    const observer = new ResizeObserver(measure);
    for (const watched of [this.element, ...Object.values(this.slots)]) observer.observe(watched);
    addEventListener("resize", measure);
    fingers.addEventListener("change", measure);
  }
}

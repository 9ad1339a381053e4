import type { Values } from "../engine/types.ts";
import type { Corrections } from "../import/options.ts";
import { frameAddress, linkKey, shapesFrame } from "./attributes.ts";
import {
  type Answer,
  type Command,
  type EmbedEvent,
  type FileContent,
  isStamped,
  type LabResult,
  type LabState,
  protocolVersion,
} from "./protocol.ts";

export type { LabResult, LabState };

const script = document.currentScript as HTMLScriptElement | null;
const site = new URL(".", script?.src || document.baseURI).href;
const styles = new CSSStyleSheet();
styles.replaceSync(`
  :host { display: block }
  :host([hidden]) { display: none }
  iframe { display: block; width: 100%; height: 720px; max-height: 100%; border: 0 }`);

/** Keys of a link that say where a run comes from, and cannot be set while it runs. */
const openingKeys =
  /^(preset|seed|step|play|present|data|labels|separator|decimal|header_row|date_order|clock|sheet)$/;

interface Call {
  message: object;
  resolve(result: LabState): void;
  reject(error: Error): void;
}

/**
 * A lab in a frame, which keeps its styles, its address and a student's data apart from the page.
 * Each method resolves once the lab has done it, and rejects with the lab's own message.
 */
export class ConvergeLabElement extends HTMLElement {
  readonly #root = this.attachShadow({ mode: "open" });
  readonly #calls = new Map<unknown, Call>();
  readonly #watcher = new MutationObserver((changes) => this.#follow(changes));
  #frame: HTMLIFrameElement | undefined;
  /** That of the frame, once it listens. */
  #origin: string | undefined;
  #lastId = 0;

  /** A live parameter lets the run go on; others start it again. */
  set(params: Values): Promise<LabState> {
    return this.#call({ command: "set", params });
  }

  /** Any file that the page can read. */
  load(name: string, content: FileContent, options?: Corrections): Promise<LabState> {
    return this.#call({ command: "load", name, content, options });
  }

  /** Another scene or lab: "#pca?preset=iris". */
  open(link: string): Promise<LabState> {
    return this.#call({ command: "open", link });
  }

  play(): Promise<LabState> {
    return this.#call({ command: "play" });
  }

  pause(): Promise<LabState> {
    return this.#call({ command: "pause" });
  }

  step(): Promise<LabState> {
    return this.#call({ command: "step" });
  }

  restart(seed?: number): Promise<LabState> {
    return this.#call({ command: "restart", seed });
  }

  /** The present state, with its whole tables. */
  result(): Promise<LabResult> {
    return this.#call({ command: "result" }) as Promise<LabResult>;
  }

  connectedCallback(): void {
    this.#root.adoptedStyleSheets = [styles];
    addEventListener("message", this.#receive);
    this.#watcher.observe(this, { attributes: true, attributeOldValue: true });
    this.#build();
  }

  disconnectedCallback(): void {
    removeEventListener("message", this.#receive);
    this.#watcher.disconnect();
    this.#dropCalls("The lab was taken off the page.");
  }

  #build(): void {
    const attributes = new Map([...this.attributes].map(({ name, value }) => [name, value]));
    const host = {
      base: document.baseURI,
      origin: location.protocol === "file:" ? "null" : origin,
    };
    const frame = document.createElement("iframe");
    frame.title = this.title || `Converge Lab: ${this.getAttribute("lab") ?? "interactive figure"}`;
    frame.loading = this.#calls.size > 0 ? "eager" : "lazy";
    frame.allow = "clipboard-write; fullscreen";
    frame.src = frameAddress(attributes, host, site).href;
    this.#frame = frame;
    this.#origin = undefined;
    this.#root.replaceChildren(frame);
  }

  #follow(changes: MutationRecord[]): void {
    const params: Values = {};
    let rebuild = false;
    for (const { attributeName, oldValue } of changes) {
      const name = attributeName ?? "";
      const [key, value] = [linkKey(name), this.getAttribute(name)];
      if (value === oldValue) continue;
      if (key && value !== null && !openingKeys.test(key)) params[key] = value;
      else rebuild ||= key !== undefined || shapesFrame(name);
    }
    if (rebuild) {
      if (this.#origin) this.#dropCalls("The lab was opened anew.");
      this.#build();
    } else if (Object.keys(params).length > 0) {
      this.set(params).catch(reportError);
    }
  }

  #call(command: Command): Promise<LabState> {
    // An attribute that was set a moment ago comes first.
    this.#follow(this.#watcher.takeRecords());
    const id = ++this.#lastId;
    const message = { convergeLab: protocolVersion, id, ...command };
    return new Promise((resolve, reject) => {
      if (this.#origin) this.#post(message);
      else if (this.#frame) this.#frame.loading = "eager";
      this.#calls.set(id, { message, resolve, reject });
    });
  }

  #post(message: object): void {
    // A frame without an origin can be addressed in no other way.
    const target = this.#origin === "null" ? "*" : (this.#origin ?? "");
    this.#frame?.contentWindow?.postMessage(message, target);
  }

  #dropCalls(reason: string): void {
    for (const { reject } of this.#calls.values()) reject(new Error(reason));
    this.#calls.clear();
    this.#origin = undefined;
  }

  readonly #receive = ({ source, origin, data }: MessageEvent<EmbedEvent | Answer>) => {
    const frame = this.#frame;
    if (!frame || source !== frame.contentWindow || !isStamped(data)) return;
    if (origin !== "null" && origin !== new URL(frame.src).origin) return;
    if ("id" in data) {
      const call = this.#calls.get(data.id);
      this.#calls.delete(data.id);
      if ("error" in data) call?.reject(new Error(data.error));
      else call?.resolve(data.result);
    } else if (data.event === "ready") {
      this.#origin = origin;
      this.#post({ convergeLab: protocolVersion });
      for (const { message } of this.#calls.values()) this.#post(message);
    } else if (data.event === "resize") {
      frame.style.height = `${data.height}px`;
    } else {
      this.dispatchEvent(new CustomEvent("result", { detail: data.result, bubbles: true }));
    }
  };
}

declare global {
  interface HTMLElementTagNameMap {
    "converge-lab": ConvergeLabElement;
  }
  interface GlobalEventHandlersEventMap {
    result: CustomEvent<LabState>;
  }
}

// A page that pastes several snippets loads this script several times.
if (!customElements.get("converge-lab")) customElements.define("converge-lab", ConvergeLabElement);

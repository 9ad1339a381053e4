import {
  type Answer,
  type Command,
  type EmbedEvent,
  isStamped,
  type LabState,
  protocolVersion,
} from "../../embed/protocol.ts";

/** Messages to and from the page that holds the embed, if it has the origin that was named. */
export class HostChannel {
  readonly #origin: string;
  /** An origin of "null" cannot be addressed, so such a host must first show what it is. */
  #target: string | undefined;
  #lastCall: Promise<unknown> = Promise.resolve();

  constructor(origin: string, obey: (command: Command) => Promise<LabState>) {
    this.#origin = origin;
    this.#target = origin === "null" ? undefined : origin;
    addEventListener("message", (event) => {
      if (event.source !== parent || event.origin !== this.#origin) return;
      if (!isStamped(event.data)) return;
      if (!this.#target) {
        this.#target = "*";
        this.#sendHeight();
      }
      const { id, ...command } = event.data;
      if (!("command" in command)) return;
      // One at a time, so that each sees the effect of those before it.
      this.#lastCall = this.#lastCall
        .then(() => obey(command))
        .then(
          (result) => this.send({ id, result }),
          (error: Error) => this.send({ id, error: error.message }),
        );
    });
    parent.postMessage({ convergeLab: protocolVersion, event: "ready" }, this.#target ?? "*");
    new ResizeObserver(() => this.#sendHeight()).observe(document.body);
  }

  send(message: EmbedEvent | Answer): void {
    if (!this.#target) return;
    parent.postMessage({ convergeLab: protocolVersion, ...message }, this.#target);
  }

  #sendHeight(): void {
    // While a lab loads, the frame keeps its height, and the host's text its place.
    if (document.querySelector("main.waiting, .lab:not([data-lagging])")) return;
    this.send({ event: "resize", height: Math.ceil(document.body.getBoundingClientRect().height) });
  }
}

import { button, element, setAttribute, setText } from "../../dom.ts";

export interface ToolbarActions {
  undo(): void;
  redo(): void;
  togglePin(): void;
  toggleSweep(): void;
  togglePresenting(): void;
  copyLink(beside: Element): void;
  save(): void;
  embed(): void;
}

export interface ToolbarState {
  canUndo: boolean;
  canRedo: boolean;
  pinned: boolean;
  sweeping: boolean;
  presenting: boolean;
}

/** What a student does with a run as a whole. */
export class Toolbar {
  readonly element: HTMLElement;
  /** On a narrow screen, where the toolbar is folded away until this is pressed. */
  readonly opener = button(
    "Tools",
    () => this.#unfold(this.opener.ariaExpanded !== "true"),
    "button tools-opener",
  );
  readonly #buttons: Record<"undo" | "redo" | "pin" | "sweep" | "present", HTMLButtonElement>;

  /** The keys for undo and redo work until the signal fires. */
  constructor(actions: ToolbarActions, signal: AbortSignal) {
    const tool = (label: string, help: string, press: () => void) =>
      Object.assign(button(label, press), { title: help });
    this.#buttons = {
      undo: tool("Undo", "Take back the last change of settings (Ctrl+Z)", actions.undo),
      redo: tool("Redo", "Make it again (Ctrl+Shift+Z)", actions.redo),
      pin: tool("Pin", "Keep this run on the axes, to compare with the next", actions.togglePin),
      sweep: tool("Sweep", "Plot a result against a parameter", actions.toggleSweep),
      present: tool(
        "Present",
        "Large type and thick lines, for a projector",
        actions.togglePresenting,
      ),
    };
    const link = tool("Copy link", "A link to this very step", () => actions.copyLink(link));
    const save = tool(
      "Save",
      "Save everything to a file; drop it on the page to go on",
      actions.save,
    );
    this.element = element(
      "div",
      { class: "toolbar" },
      ...Object.values(this.#buttons),
      link,
      save,
      tool("Embed", "Put this lab, as it is now, in a page of your own", actions.embed),
    );
    this.#unfold(false);

    const onKey = (event: KeyboardEvent) => {
      const key = event.key.toLowerCase();
      const typing = (event.target as Element).closest("input[type=text], textarea, dialog");
      if (typing || !(event.ctrlKey || event.metaKey) || event.altKey) return;
      if (key === "z" && !event.shiftKey) actions.undo();
      else if (key === "z" || (key === "y" && event.ctrlKey)) actions.redo();
      else return;
      event.preventDefault();
    };
    addEventListener("keydown", onKey, { signal });
  }

  show({ canUndo, canRedo, pinned, sweeping, presenting }: ToolbarState): void {
    const { undo, redo, pin, sweep, present } = this.#buttons;
    // Unlike `disabled`, this does not throw the keyboard's focus away.
    setAttribute(undo, "aria-disabled", String(!canUndo));
    setAttribute(redo, "aria-disabled", String(!canRedo));
    setText(pin, pinned ? "Unpin" : "Pin");
    setAttribute(sweep, "aria-expanded", String(sweeping));
    setAttribute(present, "aria-pressed", String(presenting));
  }

  #unfold(open: boolean): void {
    setAttribute(this.opener, "aria-expanded", String(open));
  }
}
